// Playing the moves to the position at which an assignment begins.

import { fill, h } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { createView } from "../../views/view.js";
import { button } from "../../widgets/controls.js";
import { icon } from "../../widgets/icons.js";
import { moveText, problemText } from "../../wording.js";

/**
 * @param {import("../../views/view.js").GameInfo} info
 * @returns {{element: HTMLElement, moves: () => string[]}}
 */
export function createPositionEditor(info) {
  const { game, definition } = info;
  /** @type {string[]} */
  let moves = [];
  const note = h("p.muted.grow", { role: "status" });
  const view = createView(info, {
    onMove: (move) => move && goTo([...moves, move]),
    onAdvice: (advice) => fill(note, advice),
  });

  /** @param {string[]} wanted */
  async function goTo(wanted) {
    try {
      const answer = await request("get_position", { game, definition, moves: wanted });
      if (answer.result) return fill(note, t("That move would end the game."));
      moves = answer.moves;
      view.show({ position: answer.info.position, moves, turn: answer.turn, active: true });
      const played = moves.map((move) => moveText(info, move)).join(", ");
      fill(note, played || t("Make the moves that lead to the position."));
    } catch (error) {
      fill(note, problemText(/** @type {Error} */ (error)));
    }
  }

  goTo([]);
  const undo = button(".small", [icon("undo"), t("One move back")], () => goTo(moves.slice(0, -1)));
  const picture = h("div.picture", {}, view.element);
  const element = h("div.stack.preview", {}, picture, view.controls, h("div.row", {}, note, undo));
  return { element, moves: () => moves };
}
