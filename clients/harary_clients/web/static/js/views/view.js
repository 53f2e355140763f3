// One way to draw any game. A view knows no rules and no server: it draws the frame that it is
// given, and reports the move that the user makes.

import { boardPicture, createBoardView } from "./board.js";
import { createPegsView } from "./pegs.js";
import { createRiverView, riverPicture } from "./river.js";

/**
 * @typedef {object} GameInfo A game as the protocol describes it.
 * @property {string} game
 * @property {object | null} [definition]
 * @property {"board" | "hanoi" | "river"} family
 * @property {string} title
 * @property {string} summary
 * @property {any} setup
 * @property {any} [position] The start.
 */
/**
 * @typedef {object} Frame
 * @property {any} position The family's fields of `state`.
 * @property {string[]} [moves] The moves that led here.
 * @property {import("./stones.js").Seat | null} [turn]
 * @property {boolean} [active] Whether the user may move now.
 * @property {string | null} [hint] A move to point out.
 * @property {Map<string, import("./marks.js").ThreatKind>} [threats] By cell.
 * @property {Map<string, import("./marks.js").MoveValue>} [values] By move.
 * @property {Set<string>} [zone] The cells that a card needs.
 * @property {Set<string>} [cardStones] The first player's stones that it uses.
 */
/**
 * @typedef {object} Handlers Without them, a view is only a picture.
 * @property {(move: string | null) => void} [onMove] Null for a press while the frame is inactive.
 * @property {(advice: string) => void} [onAdvice] For a press that is not yet a move.
 * @property {boolean} [labels] Whether a board names its rows and columns; by default, with `onMove`.
 */
/** @typedef {{element: SVGSVGElement, controls?: HTMLElement, show: (frame: Frame) => void}} View */
/** @typedef {(info: GameInfo, handlers?: Handlers) => View} ViewFactory */

const VIEWS = { board: createBoardView, hanoi: createPegsView, river: createRiverView };
const PICTURES = { board: boardPicture, hanoi: positionPicture, river: riverPicture };

/** @type {ViewFactory} */
export function createView(info, handlers) {
  return VIEWS[info.family](info, handlers);
}

/**
 * A still picture of a position.
 * @param {GameInfo} info
 * @returns {SVGSVGElement}
 */
export function positionPicture(info, position = info.position) {
  const view = createView(info);
  view.show({ position });
  return view.element;
}

/**
 * An emblem of the game, for the gallery.
 * @param {GameInfo} info
 * @returns {SVGSVGElement}
 */
export function gamePicture(info) {
  return PICTURES[info.family](info);
}
