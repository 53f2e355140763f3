// What is on the workbench for one game: the variations, the position shown, and the work on them.
// The browser keeps it between visits.

import { request } from "../../net/session.js";
import { recall, remember } from "../../storage.js";

/**
 * @typedef {object} Node
 * @property {string[]} moves From the start of the game.
 * @property {Node | null} parent
 * @property {Node[]} children
 * @property {string[][]} pairs The pairing that is drawn in this position.
 * @property {any} [answer] The server's `position`, once it has been shown.
 */
/** @typedef {{moves: string, pairs?: string}} Line As in a saved case tree. */

export class Bench {
  /** @type {Node} */
  root = newNode(null, []);
  /** The position shown. */
  node = this.root;
  /** What the variations after `moves` are meant to prove. */
  claim = { moves: [], prover: "first", aim: "win" };
  /** The pairing tool's settings, and its pairs on the plane for each period. */
  sheet = { against: "first", period: null, pavings: {} };
  /** @type {any} The certificate that is open, with the place in it. */
  proof = null;
  /** @type {any} The fault that the check of a case tree has just found. */
  verdict = null;
  onChange = () => {};
  #key;
  #latest = Promise.resolve();

  /**
   * @param {any} answer The server's `position` for the position to show.
   * @param {string} [name] Work on the same game under another name is kept apart.
   */
  constructor(answer, name = "workbench") {
    this.info = answer.info;
    this.#key = `${name} ${this.info.game} ${JSON.stringify(this.info.definition)}`;
    const { lines = [], ...kept } = recall(this.#key) ?? {};
    Object.assign(this, kept);
    this.graft(this.root, lines);
    this.node = this.reach(answer.moves);
    this.node.answer = answer;
  }

  /** The fields of a request that name the position shown. */
  get subject() {
    return { game: this.info.game, definition: this.info.definition, moves: this.node.moves };
  }

  /** @param {number} index Of a move, counted from 0. */
  seatOf(index) {
    const { q, handicap, p } = this.info.setup;
    const later = index - q - handicap;
    return later >= 0 && Math.floor(later / p) % 2 === 0 ? "second" : "first";
  }

  /** @returns {import("../../views/diagram.js").Figure["stones"]} */
  stones(moves = this.node.moves) {
    return moves.map((cell, index) => ({ cell, seat: this.seatOf(index) }));
  }

  /** The node after some legal moves, added if it is new. */
  reach(moves, from = this.root) {
    return moves.reduce((node, move) => {
      const known = node.children.find((child) => child.moves.at(-1) === move);
      if (!known) node.children.push(newNode(node, [...node.moves, move]));
      return known ?? node.children.at(-1);
    }, from);
  }

  /**
   * @param {Node} from
   * @param {Line[]} lines
   */
  graft(from, lines) {
    const words = (text = "") => text.split(" ").filter(Boolean);
    for (const { moves, pairs } of lines) {
      const node = this.reach(words(moves), from);
      if (pairs) node.pairs = words(pairs).map((pair) => pair.split("-"));
    }
  }

  /** @returns {Line[]} Each line after `from` that ends, or has a pairing. */
  lines(from) {
    const lines = [];
    const waiting = [from];
    while (waiting.length) {
      const node = waiting.pop();
      const moves = node.moves.slice(from.moves.length).join(" ");
      const pairs = node.pairs.map((pair) => pair.join("-")).join(" ") || undefined;
      if (pairs || (moves && !node.children.length)) lines.push({ moves, pairs });
      waiting.push(...[...node.children].reverse());
    }
    return lines;
  }

  /** @param {string} move */
  play(move) {
    return this.#inTurn(async () => {
      const moves = [...this.node.moves, move];
      const answer = await request("get_position", { ...this.subject, moves });
      this.node = this.reach(answer.moves);
      this.node.answer = answer;
    });
  }

  /** @param {(shown: Node) => Node | null | undefined} choose With no node, nothing happens. */
  goTo(choose) {
    return this.#inTurn(async () => {
      const node = choose(this.node) ?? this.node;
      node.answer ??= await request("get_position", { ...this.subject, moves: node.moves });
      this.node = node;
    });
  }

  /** Drop the last move and all that follows it; at the start, every variation. */
  cut() {
    return this.goTo((node) => {
      const parent = node.parent ?? node;
      parent.children = node.parent ? parent.children.filter((child) => child !== node) : [];
      if (node.moves.every((move, index) => move === this.claim.moves[index])) {
        this.claim.moves = parent.moves;
      }
      return parent;
    });
  }

  changed() {
    remember(this.#key, { lines: this.lines(this.root), claim: this.claim, sheet: this.sheet });
    this.onChange();
  }

  /** The page knows no rules, so each step waits for the server, and quick presses for each other. */
  #inTurn(step) {
    this.#latest = this.#latest.catch(() => {}).then(step);
    return this.#latest.then(() => this.changed());
  }
}

/** @returns {Node} */
function newNode(parent, moves) {
  return { parent, moves, children: [], pairs: [] };
}
