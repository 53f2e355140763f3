// The teacher's view, behind the secret that `harary serve` prints.

import { fill, h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { on, request, session, signIn } from "../../net/session.js";
import { action, button, field } from "../../widgets/controls.js";
import { tournamentCards } from "../../widgets/tables.js";
import { toastProblem } from "../../widgets/toasts.js";
import { createWall } from "../../widgets/wall.js";
import { problemText } from "../../wording.js";
import { classControls } from "./controls.js";
import { joinCard } from "./join.js";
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
  const present = h("div");
  const tournaments = h("div.stack");
  const results = createResults();
  const roster = createRoster();
  const panels = new Map([
    [t("Live boards"), h("div.stack", {}, tournaments, createWall(MOST_BOARDS, signal))],
    [t("Results"), results.element],
    [t("Roster"), roster.element],
  ]);
  const tabs = h("nav.row");
  let classroom = null;

  function openTab(chosen) {
    for (const [label, panel] of panels) panel.hidden = label !== chosen;
    const tab = (label) =>
      button("", label, () => openTab(label), { "aria-pressed": label === chosen });
    refresh(tabs, [...panels.keys()].map(tab));
    show();
  }

  function show() {
    if (!classroom || !session.lobby) return;
    refresh(sidebar, joinCard(classroom), classControls(classroom));
    refresh(present, presentCard());
    refresh(tournaments, tournamentCards());
    roster.show(classroom);
    if (!results.element.hidden) results.show(classroom);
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
  load();
  openTab(t("Live boards"));
  return h(
    "div.columns.classroom",
    {},
    sidebar,
    h("div.stack", {}, present, h("section.card.stack", {}, tabs, [...panels.values()])),
  );
}
