// What a match is waiting for, or how it ended.

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { request, session } from "../../net/session.js";
import { button } from "../../widgets/controls.js";
import { costText } from "../../widgets/players.js";
import { ENGINE, SEATS, playerName, reasonText, verdictText } from "../../wording.js";

/**
 * @param {import("../../net/matches.js").Match} match
 * @returns {import("../../dom.js").Child} A headline, and lines of detail.
 */
export function statusText({ start, state }) {
  const me = start.players[SEATS.indexOf(state.seat)];
  const [headline, detail] = state.result
    ? [verdictText(start, state.result, me), reasonText(state.result)]
    : progress(start, state);
  return [
    h("strong", {}, headline),
    [detail, optimumText(start, state)].map((line) => line && h("span.muted", {}, line)),
  ];
}

/**
 * In place of the status, while an unfinished game is shown as it was earlier.
 * @param {{moves: string[]}} shown
 * @param {{moves: string[]}} present
 * @param {() => void} goBack
 */
export function lookingBackText(shown, present, goBack) {
  const counts = { n: shown.moves.length, total: present.moves.length };
  return h(
    "div.row",
    {},
    h("strong", {}, t("Looking back: move {n} of {total}", counts)),
    button(".small.primary", t("Back to the game"), goBack),
  );
}

/** @param {import("../../net/matches.js").Match} match */
export function undoQuestion({ state: { match, ply, seat, undo_asked: asker } }) {
  if (!asker || !seat) return null;
  if (asker === seat) return h("p.muted", {}, t("You have asked your opponent to allow the undo."));
  const answer = (allow) => () => request("answer_undo", { match, ply, allow });
  // The ply makes a later question differ from this one, so that its buttons are replaced.
  return h(
    "div.note.question.row",
    { "data-ply": ply },
    t("Your opponent asks to take back their last move."),
    button(".small.primary", t("Allow"), answer(true)),
    button(".small", t("Refuse"), answer(false)),
  );
}

function progress(start, state) {
  if (state.runs && state.your_turn) {
    const advice = {
      hanoi: t("Lift a disk from one peg, then choose another."),
      river: t("Choose who goes, then cross."),
    };
    return [t("Your move"), state.moves.length ? "" : advice[start.family]];
  }
  if (state.runs && start.players.length > 1) {
    return [
      state.seat ? t("Waiting for the other player") : t("A race"),
      t("The moves are hidden until both finish."),
    ];
  }
  const stones = state.stones_left > 1 ? t("{n} stones to place.", { n: state.stones_left }) : "";
  if (state.your_turn) return [t("Your move"), stones];
  const mover = start.players[SEATS.indexOf(state.turn)] ?? start.players[0];
  return [
    t("{name} to move", { name: playerName(mover) }),
    (state.seat && absence(mover)) ||
      (state.unready.includes(state.turn) && t("Their clock starts when they open the game.")) ||
      stones,
  ];
}

function absence(mover) {
  if (session.lobby?.players.some(({ name }) => name === mover) !== false) return "";
  return mover === ENGINE
    ? t("The engine is starting. The first time, that takes a minute.")
    : t("Your opponent is not connected.");
}

function optimumText(start, { runs, seat, result, optimum, optimum_proved: isProved }) {
  if (!runs || optimum === null) return runs && isProved ? t("This puzzle has no solution.") : "";
  const best = costText(start, optimum);
  const run = runs[Math.max(0, SEATS.indexOf(seat))];
  if (result && run.status === "solved" && (seat || runs.length === 1)) {
    if (isProved && run.cost === optimum) return t("{best}: that is the optimum!", { best });
    const taken = costText(start, run.cost);
    if (isProved) return t("{taken}, against the optimum of {best}.", { taken, best });
    return t("{taken}, against the best known of {best}.", { taken, best });
  }
  return isProved ? t("Optimum: {best}.", { best }) : t("Best known: {best}.", { best });
}
