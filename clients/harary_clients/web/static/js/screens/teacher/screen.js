// The teacher's view, behind the secret that `harary serve` prints.

import { fill, h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { on, request, session, signIn } from "../../net/session.js";
import { recall, remember } from "../../storage.js";
import { action, button, field } from "../../widgets/controls.js";
import { tournamentCards } from "../../widgets/tables.js";
import { toastProblem } from "../../widgets/toasts.js";
import { createWall } from "../../widgets/wall.js";
import { problemText } from "../../wording.js";
import { createAssignmentList, createProgress } from "./assignments.js";
import { classControls } from "./controls.js";
import { createGradebook } from "./gradebook.js";
import { joinCard } from "./join.js";
import { leaversCard } from "./leavers.js";
import { keepMarksFresh } from "./marks.js";
import { createResults } from "./results.js";
import { createRoster, presentCard } from "./students.js";

const MOST_BOARDS = 60;

/** @type {import("../../main.js").Screen} */
export function teacherScreen(secret, signal) {
  // The address bar may be on the projector.
  if (secret) history.replaceState(null, "", "#/teacher");
  return session.role === "teacher" ? classroomView(signal) : secretForm(secret);
}

function secretForm(secret) {
  const input = h("input", { type: "password", autocomplete: "current-password", maxlength: 128 });
  const problem = h("p.problem", { role: "alert" });
  const report = (error) => fill(problem, problemText(error));
  if (secret) signIn({ secret }).catch(report);
  return h(
    "form.notice.card.stack",
    { onsubmit: action(() => signIn({ secret: input.value.trim() }), report) },
    h("h1", {}, t("The teacher's view")),
    field(t("The secret that harary serve printed"), input),
    problem,
    h("button.primary", {}, t("Open")),
  );
}

function classroomView(signal) {
  const sidebar = h("div.stack.narrow");
  const present = h("div.stack");
  const tournaments = h("div.stack");
  const tabs = h("nav.row");
  const panel = h("section.card.stack");
  let results;
  const roster = createRoster();
  const element = h("div.columns.classroom", {}, tabs, sidebar, h("div.stack", {}, present, panel));
  /** Each is built when it is opened, and follows the server only until another is. */
  const panels = {
    live: [
      t("Live boards"),
      (open) => [createProgress(open), tournaments, createWall(MOST_BOARDS, open)],
    ],
    assignments: [t("Assignments"), createAssignmentList],
    marks: [t("Marks"), createGradebook],
    games: [t("All games"), () => (results = createResults()).element],
    roster: [t("Roster"), () => roster.element],
  };
  let classroom = null;
  let putAway = new AbortController();
  signal.addEventListener("abort", () => putAway.abort());

  function openTab(chosen) {
    putAway.abort();
    putAway = new AbortController();
    // The way back from a replay leads to the tab that it was opened from.
    remember("teacher's tab", chosen, "sessionStorage");
    element.dataset.tab = chosen;
    const tab = ([name, [label]]) =>
      button("", label, () => openTab(name), { "aria-pressed": name === chosen });
    refresh(tabs, Object.entries(panels).map(tab));
    fill(panel, panels[chosen][1](putAway.signal));
    show();
  }

  function show() {
    if (!classroom || !session.lobby) return;
    const { tab } = element.dataset;
    refresh(sidebar, joinCard(classroom), classControls(classroom));
    refresh(present, leaversCard(classroom), tab === "live" && presentCard());
    refresh(tournaments, tournamentCards());
    if (tab === "roster") roster.show(classroom);
    if (tab === "games") results.show(classroom);
  }

  const load = () => request("get_classroom").catch(toastProblem);
  on(
    "classroom",
    (latest) => {
      classroom = latest;
      show();
    },
    signal,
  );
  on("lobby", load, signal);
  keepMarksFresh(signal);
  load();
  openTab(recall("teacher's tab", "sessionStorage") ?? "live");
  return element;
}
