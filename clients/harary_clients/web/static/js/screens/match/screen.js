// One screen for playing a match, watching it and replaying it.

import { assignmentBrief } from "../../assignments/student.js";
import { fill, h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { followMatch } from "../../net/matches.js";
import { on, request } from "../../net/session.js";
import { createView } from "../../views/view.js";
import { aboutGame } from "../../widgets/about.js";
import { createPlayers } from "../../widgets/players.js";
import { clockText, problemText, rulesText } from "../../wording.js";
import { matchActions } from "./actions.js";
import { createHistory } from "./history.js";
import { createPracticeTools } from "./practice.js";
import { createReview } from "./review.js";
import { lookingBackText, statusText, undoQuestion } from "./status.js";

/** @type {import("../../main.js").Screen} */
export function matchScreen(id, signal) {
  const element = h("div", { "data-match": id });
  let table = null;
  function show(match) {
    if (!table) {
      table = createTable(match, signal);
      fill(element, table.element);
    }
    table.show(match);
  }
  function fail(error) {
    const home = h("a", { href: "#/" }, t("Choose a game"));
    fill(element, h("div.notice.card.stack", {}, h("p", {}, problemText(error)), home));
  }
  followMatch(id, { show, fail }, signal);
  return element;
}

/** @param {import("../../net/matches.js").Match} match */
function createTable(match, signal) {
  const { start, info } = match;
  const status = h("div.status", { role: "status" });
  const note = h("div", { role: "alert" });
  const actions = h("div.row.actions");
  const brief = h("div.brief");
  const view = createView(info, { onMove: move, onAdvice: (advice) => say(advice) });
  const players = createPlayers();
  const history = createHistory(info, { onChange: draw, onProblem: complain }, signal);
  const review = createReview(info, { history, onChange: draw }, signal);
  const tools = createPracticeTools(info, { onChange: draw, onProblem: complain }, signal);
  let isMoving = false;
  let shownMoment = null;
  let hasAskedToUndo = false;

  function say(text, isProblem = false) {
    fill(note, text && h(isProblem ? "p.note.problem" : "p.note", {}, text));
  }

  function complain(error) {
    if (!["cancelled", "stale_move"].includes(error.code)) say(problemText(error), true);
  }

  async function move(move) {
    const { state } = match;
    if (isMoving || !state.seat || state.result) return;
    if (!history.isAtEnd()) return history.goTo(Infinity);
    if (!state.your_turn) return complain({ code: "not_your_turn" });
    isMoving = true;
    say("");
    await request("move", { match: state.match, ply: state.ply, move }).catch(complain);
    isMoving = false;
  }

  function draw() {
    const { state } = match;
    const frame = history.frame();
    const active = state.your_turn && history.isAtEnd();
    view.show({ ...frame, active, ...(active ? tools.marks() : review.marks(frame)) });
    review.show();
    const isLookingBack = !state.result && !history.isAtEnd();
    refresh(
      status,
      isLookingBack
        ? lookingBackText(frame, state, () => history.goTo(Infinity))
        : statusText(match),
      undoQuestion(match),
    );
    status.classList.toggle("yours", active);
    status.classList.toggle("looking-back", isLookingBack);
    if (view.controls) view.controls.hidden = !state.seat || Boolean(state.result);
  }

  function show(latest) {
    match = latest;
    const { state } = match;
    const moment = state.result ? "over" : state.ply;
    if (moment !== shownMoment) say("");
    else if (hasAskedToUndo && !state.undo_asked) say(t("Your opponent refused the undo."));
    shownMoment = moment;
    hasAskedToUndo = Boolean(state.seat) && state.undo_asked === state.seat;
    players.show(match);
    const undo = () => request("undo", { match: state.match, ply: state.ply }).catch(complain);
    tools.follow({
      key: state.ply,
      subject: { match: state.match },
      turn: state.turn,
      active: state.your_turn,
      hidden: !start.practice || !state.seat || Boolean(state.result),
      undo: state.moves.length && !hasAskedToUndo ? undo : null,
    });
    refresh(brief, assignmentBrief(start.assignment));
    review.follow(match);
    history.follow(match);
    if (state.unready.includes(state.seat) && !document.hidden) {
      request("ready", { match: state.match }).catch(complain);
    }
    refresh(actions, matchActions(match, complain));
    document.title = `${state.your_turn ? "● " : ""}${rulesText(info.title)} · harary`;
  }

  // The lobby says who is connected, and whether analysis is allowed.
  on("lobby", () => show(match), signal);
  document.addEventListener("visibilitychange", () => show(match), { signal });
  on("assignments", () => show(match), signal);

  const tags = [
    start.practice ? t("Practice") : t("For points"),
    start.clock && clockText(start.clock),
    start.round,
  ];
  const element = h(
    `div.table.${info.family}-table`,
    {},
    h(
      "div.stage",
      { role: "group", "aria-label": rulesText(info.title) },
      view.element,
      view.controls,
    ),
    h(
      "div.side",
      {},
      h("div.card.heading", {}, aboutGame(info, tags), brief),
      players.element,
      h(
        "div.card.stack.panel",
        {},
        h("div.messages", {}, status, note),
        tools.element,
        actions,
        review.element,
      ),
      history.element,
    ),
  );
  const { width, height } = view.element.viewBox.baseVal;
  element.style.setProperty("--aspect", width / height);
  return { element, show };
}
