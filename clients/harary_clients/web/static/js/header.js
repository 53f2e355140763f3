// The bar above every screen, and the banners under it.

import { h, refresh } from "./dom.js";
import { language, switchLanguage, t } from "./i18n.js";
import { canWait, myMatches } from "./net/matches.js";
import { connect, on, session, signOut } from "./net/session.js";
import { currentRoute, shownMatch } from "./router.js";
import { button } from "./widgets/controls.js";
import { clockFace } from "./widgets/clock.js";
import { openDialog } from "./widgets/dialog.js";
import { keepAboveDialogs } from "./widgets/on-top.js";
import { problemText, rulesText } from "./wording.js";

/** @returns {HTMLElement[]} */
export function createHeader() {
  const bar = h("header.top");
  const banners = h("div.banners", { role: "status" });
  function update() {
    refresh(bar, links());
    refresh(
      banners,
      notices().map((notice) => h("div.banner", {}, notice)),
    );
  }
  for (const type of ["status", "lobby", "state"]) on(type, update);
  addEventListener("hashchange", update);
  update();
  return [bar, keepAboveDialogs(banners)];
}

function links() {
  const link = (screen, label) => {
    const current = currentRoute().screen === screen ? "page" : null;
    return h("a", { href: `#/${screen}`, "aria-current": current }, label);
  };
  const other =
    language === "ja" ? { lang: "en", name: "English" } : { lang: "ja", name: "日本語" };
  return [
    h(
      "a.brand",
      { href: "#/" },
      h("img", { src: "icon.svg", alt: "harary" }),
      h("span", {}, "harary"),
    ),
    link("", t("Play")),
    link("lobby", t("Lobby")),
    link("study", t("Study")),
    Boolean(session.lobby?.ladder) && link("ladder", t("Ladder")),
    session.role === "teacher" && link("teacher", t("Class")),
    h("span.grow"),
    session.role !== "guest" &&
      button(".quiet.small.me", h("bdi", {}, session.name ?? t("Teacher")), confirmSignOut),
    button(".quiet.small", other.name, switchLanguage, { lang: other.lang }),
  ];
}

function notices() {
  if (session.status === "offline") return [t("The connection is lost. Reconnecting…")];
  if (session.status === "replaced") {
    return [[t("You are playing in another window."), button(".small", t("Play here"), connect)]];
  }
  return [
    // The other screens have a form that says why.
    session.dismissal &&
      shownMatch() && [
        problemText(session.dismissal),
        h("a.button.small", { href: "#/" }, t("Join")),
      ],
    session.lobby?.paused && t("The teacher has paused the clocks."),
    ...waitingMatches().map((match) => [
      t("Your game is waiting: {title}", { title: rulesText(match.start.title) }),
      isTicking(match) && clockFace(match, match.state.seat),
      h("a.button.small.primary", { href: `#/game/${match.start.match}` }, t("Continue")),
    ]),
  ].filter(Boolean);
}

const isTicking = ({ state }) => Boolean(state.clocks?.running.includes(state.seat));

/** Of the games that are not on the screen: each whose clock runs, or else one that matters. */
function waitingMatches() {
  const others = myMatches().filter(({ start }) => start.match !== shownMatch());
  if (others.some(isTicking)) return others.filter(isTicking);
  return others.filter(({ start }) => !canWait(start)).slice(0, 1);
}

function confirmSignOut() {
  const warning =
    session.needs === "code"
      ? t("Your practice games will end. Games for points go on, and so do their clocks.")
      : t("You will resign your unfinished games.");
  openDialog({
    title: t("Sign out?"),
    body: myMatches().length > 0 && h("p", {}, warning),
    confirm: t("Sign out"),
    onConfirm: signOut,
  });
}
