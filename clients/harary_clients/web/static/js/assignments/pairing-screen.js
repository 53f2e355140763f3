// An assignment to find a pairing: the workbench's pairing tool, with nothing that gives the answer.

import { fill, h, refresh } from "../dom.js";
import { t } from "../i18n.js";
import { request, session } from "../net/session.js";
import { Bench } from "../screens/study/bench.js";
import { FIRST_PERIOD, isOnThePlane, pairingTool } from "../screens/study/pairing.js";
import { createDesk } from "../screens/study/screen.js";
import { aboutGame } from "../widgets/about.js";
import { createSignIn } from "../widgets/sign-in.js";
import { problemText } from "../wording.js";
import { findAssignment, followAssignments } from "./list.js";
import { homeLink, isOwn, standing } from "./student.js";
import { taskTitle } from "./words.js";

/** @type {import("../main.js").Screen} */
export function pairingScreen(id, signal) {
  if (session.role === "guest") return h("div.notice", {}, createSignIn().element);
  const element = h("div");
  const state = h("p.row.standing");
  let isOpened = false;

  /** @param {{code?: string, message?: string}} error */
  function fail(error) {
    fill(element, h("div.notice.card.stack", {}, h("p", {}, problemText(error)), homeLink("")));
  }

  followAssignments(() => {
    const assignment = findAssignment(id);
    if (!assignment || !isOwn(assignment) || assignment.task.mode !== "pairing") {
      return fail({ message: t("There is no such assignment for you.") });
    }
    refresh(state, standing(assignment));
    if (!isOpened) worksheet(assignment, state, signal).then((sheet) => fill(element, sheet), fail);
    isOpened = true;
  }, signal);
  return element;
}

/**
 * @param {import("./list.js").Assignment} assignment
 * @param {HTMLElement} state
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
async function worksheet({ assignment, task }, state, signal) {
  const period = isOnThePlane(task.game) ? FIRST_PERIOD : null;
  // The plane cannot be drawn, but the answer to an empty draft names a board that shows a part.
  const { board, against } = await request("hand_in", { assignment, period, draft: true });
  const position = await request("get_position", { game: board, moves: task.moves });
  // The next student at this computer must not find the last one's pairs.
  const bench = new Bench(position, `assignment ${assignment} ${session.name}`);
  Object.assign(bench.sheet, { against, period: bench.sheet.period ?? period });

  const { element, side, note, desk } = createDesk(bench, "pairing", signal);
  const tool = pairingTool({ ...desk, assignment });
  bench.onChange = () => {
    desk.say("");
    tool.show();
  };
  const summary = task.instructions || t("Pair up cells so that every placement holds a pair.");
  const about = aboutGame({ ...bench.info, title: task.title, summary });
  fill(
    side,
    h("div.card.heading", {}, about),
    h("div.card", {}, state),
    note,
    tool.panel,
    homeLink(""),
  );
  document.title = `${taskTitle(task)} · harary`;
  bench.changed();
  return element;
}
