// The list of moves, and stepping through them with buttons or the arrow keys.

import { h, refresh } from "../../dom.js";
import { request } from "../../net/session.js";
import { button } from "../../widgets/controls.js";
import { stepButtons } from "../../widgets/steps.js";
import { SEATS, moveText, playerName } from "../../wording.js";

/** @typedef {ReturnType<typeof createHistory>} History */

// A long puzzle lists only the moves within this many of the one shown.
const LISTED_AROUND = 150;

/**
 * @param {import("../../views/view.js").GameInfo} info
 * @param {{onChange: () => void, onProblem: (error: Error) => void}} listeners
 * @param {AbortSignal} signal
 */
export function createHistory(info, { onChange, onProblem }, signal) {
  /** @type {import("../../net/matches.js").Match} */
  let match;
  /** @type {import("../../views/view.js").Frame} */
  let frame;
  /** How many moves the user has chosen to see; Infinity keeps up with the match. */
  let cursor = Infinity;
  /** In a finished race, whose attempt is shown. */
  let attempt = null;
  let mistakes = new Set();
  let scrolledTo = null;
  let followedPly = null;
  let isFetching = false;

  const attempts = h("div.row");
  const list = h("ol.moves");
  const steps = stepButtons(
    {
      start: () => goTo(0),
      back: () => goTo(shownCount() - 1),
      forward: () => goTo(shownCount() + 1),
      end: () => goTo(Infinity),
    },
    signal,
  );
  const element = h("section.card.history", {}, attempts, steps, list);

  const isFinishedRace = () => match.state.result && match.state.runs?.length === 2;
  const line = () =>
    isFinishedRace() ? match.state.runs[SEATS.indexOf(attempt)].moves : match.state.moves;
  const shownCount = () => Math.min(cursor, line().length);
  const wantedMoves = () => line().slice(0, shownCount());
  const same = (a, b) => a.length === b.length && a.every((move, index) => move === b[index]);

  function goTo(count) {
    cursor = count >= line().length ? Infinity : Math.max(0, count);
    update();
  }

  function update() {
    const { state } = match;
    const moves = wantedMoves();
    const isPresent = same(moves, state.moves);
    if (isPresent || !frame) frame = { position: state, moves: state.moves, turn: state.turn };
    if (!isPresent) fetchPosition();
    showList();
    onChange();
  }

  /** The page knows no rules, so the server works out an earlier position; one at a time. */
  async function fetchPosition() {
    const moves = wantedMoves();
    if (isFetching || same(moves, frame.moves)) return;
    isFetching = true;
    const { game, definition } = info;
    const answer = await request("get_position", { game, definition, moves }).catch(onProblem);
    isFetching = false;
    if (!answer || signal.aborted) return;
    frame = { position: answer.info.position, moves, turn: answer.turn };
    update();
  }

  function showList() {
    const count = shownCount();
    const first = Math.max(0, count - LISTED_AROUND);
    const item = (move, index) => {
      const label = [
        h("span.number", {}, index + 1),
        moveText(info, move),
        mistakes.has(index) && h("b", {}, "?"),
      ];
      const attributes = { "aria-current": index === count - 1 || null, tabindex: -1 };
      return h(
        "li",
        {},
        button(".quiet", label, () => goTo(index + 1), attributes),
      );
    };
    refresh(
      list,
      line()
        .slice(first, count + LISTED_AROUND)
        .map((move, offset) => item(move, first + offset)),
    );
    const current = list.querySelector("[aria-current]");
    if (current !== scrolledTo)
      list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
    scrolledTo = current;
    refresh(attempts, isFinishedRace() && SEATS.map(attemptButton));
  }

  function attemptButton(seat, index) {
    const choose = () => {
      attempt = seat;
      mistakes = new Set();
      goTo(Infinity);
    };
    const name = playerName(match.start.players[index]);
    return button(".small.grow", name, choose, { "aria-pressed": seat === attempt });
  }

  return {
    element,
    goTo,
    frame: () => frame,
    isAtEnd: () => cursor === Infinity,
    attempt: () => (isFinishedRace() ? attempt : null),
    /** @param {number[]} indices Of the moves to mark as mistakes. */
    mark(indices) {
      mistakes = new Set(indices);
      showList();
    },
    /** @param {import("../../net/matches.js").Match} latest */
    follow(latest) {
      const isNewTurn = latest.state.your_turn && latest.state.ply !== followedPly;
      match = latest;
      followedPly = match.state.ply;
      attempt ??= match.state.seat ?? "first";
      // A player whose clock has just started must not be left looking at the past.
      goTo(isNewTurn ? Infinity : cursor);
    },
  };
}
