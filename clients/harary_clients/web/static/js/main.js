// Starts the page, and shows the screen that the address names.

import { pairingScreen } from "./assignments/pairing-screen.js";
import { announceAssignments } from "./assignments/student.js";
import { fill, h } from "./dom.js";
import { createHeader } from "./header.js";
import { language } from "./i18n.js";
import { listenForInvitations } from "./invitations.js";
import { connect, maySeeLobby, on, session } from "./net/session.js";
import { currentRoute } from "./router.js";
import { galleryScreen } from "./screens/gallery.js";
import { ladderScreen } from "./screens/ladder/screen.js";
import { lobbyScreen } from "./screens/lobby.js";
import { matchScreen } from "./screens/match/screen.js";
import { studyScreen } from "./screens/study/screen.js";
import { teacherScreen } from "./screens/teacher/screen.js";
import { keepAboveDialogs } from "./widgets/on-top.js";
import { createSignIn } from "./widgets/sign-in.js";
import { toasts } from "./widgets/toasts.js";

/** @typedef {(argument: string, signal: AbortSignal) => import("./dom.js").Child} Screen */

/** @type {Map<string, Screen>} */
const SCREENS = new Map([
  ["ladder", ladderScreen],
  ["lobby", lobbyScreen],
  ["game", matchScreen],
  ["pairing", pairingScreen],
  ["study", studyScreen],
  ["teacher", teacherScreen],
]);

const main = h("main", { tabindex: -1 });
let leave = new AbortController();
let shownTo = null;

function showScreen() {
  leave.abort();
  leave = new AbortController();
  const { screen, argument } = currentRoute();
  document.title = "harary";
  main.dataset.screen = screen;
  const isStranger = !maySeeLobby() && screen !== "teacher";
  if (isStranger) fill(main, h("div.notice", {}, createSignIn().element));
  else fill(main, (SCREENS.get(screen) ?? galleryScreen)(argument, leave.signal));
}

document.documentElement.lang = language;
document.body.append(...createHeader(), main, keepAboveDialogs(toasts));
listenForInvitations();
announceAssignments();
addEventListener("hashchange", () => {
  if (shownTo === null) return;
  showScreen();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
// A screen is drawn for one user, so it waits for the server to say who that is.
on("status", () => {
  const user = `${session.role} ${session.name} ${maySeeLobby()}`;
  if (session.status !== "online" || user === shownTo) return;
  shownTo = user;
  showScreen();
});
connect();
