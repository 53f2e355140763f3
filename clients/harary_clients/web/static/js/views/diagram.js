// A board as a proof draws it: numbered stones, dominoes, shapes and labelled cells.

import { fill, svg } from "../dom.js";
import { createCellGrid } from "./cell-grid.js";
import { GRIDS, cellName, cellPoint } from "./grids.js";
import { stone } from "./stones.js";

/** @typedef {import("./grids.js").Point} Point */
/**
 * @typedef {object} Figure
 * @property {{seat: import("./stones.js").Seat, cell: string, number?: number}[]} stones
 * @property {Point[][]} [pairs] A cell may lie off the board.
 * @property {Point[][]} [shapes] Winning sets, drawn as their skeletons.
 * @property {"threat" | "gap"} [tone] Whether the shapes are threatened, or left uncovered.
 * @property {Map<string, {kind: string, text?: string}>} [marks] By cell; `kind` is a class.
 * @property {boolean} [active] Whether a press does something.
 */

// Centres are 1 apart on every grid; the cells of a diagonal line are a little farther.
const NEIGHBOURS = 1.05;
const DIAGONAL_NEIGHBOURS = 1.45;
const MOST_SHAPES_DRAWN = 150;
const SPREAD = 0.2;
const GOLDEN_ANGLE = 2.4;

/**
 * @param {any} setup A board game's, as the protocol describes it.
 * @param {(cell: string) => void} [onPress]
 * @returns {{element: SVGSVGElement, show: (figure: Figure) => void}}
 */
export function createDiagram(setup, onPress) {
  const grid = GRIDS[setup.grid];
  const press = onPress && ((cell) => onPress(cell.name));
  const { element, cells } = createCellGrid(setup, { labels: true, onPress: press });
  const overlay = svg("g.overlay");
  element.classList.add("diagram");
  element.append(overlay);
  const centre = ([x, y]) => grid.centre(x, y);
  const isOnBoard = ([x, y]) => x >= 0 && y >= 0 && x < setup.width && y < setup.height;

  /** A domino, or a bow over the cells between. Off the board it is cut short. */
  function link(pair) {
    const [near, far] = isOnBoard(pair[0]) ? pair : [pair[1], pair[0]];
    const [[x, y], [farX, farY]] = [centre(near), centre(far)];
    const [dx, dy] = [farX - x, farY - y];
    const length = Math.hypot(dx, dy);
    const share = isOnBoard(far) ? 1 : 0.3 / length;
    const bend = length < DIAGONAL_NEIGHBOURS || share < 1 ? 0 : 0.9 / length;
    const middle = [(share * dx) / 2 - dy * bend, (share * dy) / 2 + dx * bend];
    const d = `M${x} ${y}q${middle} ${share * dx} ${share * dy}`;
    const ends = (share < 1 ? [near] : pair).map(centre);
    return svg(
      length < NEIGHBOURS ? "g.pair.domino" : "g.pair",
      { "data-pair": share === 1 && pair.map(cellName).sort().join("-") },
      svg("path.casing", { d }),
      svg("path.bond", { d }),
      ends.map(([cx, cy]) => svg("circle", { cx, cy, r: 0.1 })),
    );
  }

  /** Each of several is shifted a little, so that those that overlap can be told apart. */
  function skeleton(shape, index, all) {
    const spread = all.length > 1 ? SPREAD : 0;
    const [dx, dy] = [Math.cos, Math.sin].map((wave) => spread * wave(1 + GOLDEN_ANGLE * index));
    const points = shape.filter(isOnBoard).map(centre);
    const reach = setup.k ? DIAGONAL_NEIGHBOURS : NEIGHBOURS;
    const bones = points.flatMap(([x, y], first) =>
      points
        .slice(first)
        .filter(([farX, farY]) => Math.hypot(farX - x, farY - y) < reach)
        .map(([farX, farY]) => `M${x} ${y}L${farX} ${farY}`),
    );
    return svg("path.skeleton", { d: bones.join(""), transform: `translate(${dx} ${dy})` });
  }

  /** @param {Figure} figure */
  function show({ stones, pairs = [], shapes = [], tone = "threat", marks = new Map(), active }) {
    const placed = new Map(stones.map((one) => [one.cell, one]));
    for (const { name, content, points, element: cell, isEcho } of cells) {
      const [one, mark] = [placed.get(name), marks.get(name)];
      fill(
        content,
        one && numbered(stone(one.seat, setup.k ? null : points), one.number),
        mark &&
          svg(
            `g.mark.${mark.kind}`,
            {},
            svg("polygon", { points }),
            mark.text && svg("text", {}, mark.text),
          ),
      );
      const spoken = [name, one && (one.seat === "first" ? "X" : "O"), mark?.text];
      if (onPress && !isEcho) cell.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
    }
    element.classList.toggle("active", Boolean(active));
    fill(
      overlay,
      pairs.map(link),
      svg(`g.shapes.of-${tone}`, {}, shapes.slice(0, MOST_SHAPES_DRAWN).map(skeleton)),
    );
  }

  return { element, show };
}

/**
 * @param {string[][]} groups Of cells' names.
 * @returns {Point[][]}
 */
export function asPoints(groups) {
  return groups.map((cells) => cells.map(cellPoint));
}

/** The cross or ring makes room for the number, and stays in the corner. */
function numbered(drawing, number) {
  if (!number) return drawing;
  drawing.classList.add("numbered");
  drawing.append(svg("text", {}, number));
  return drawing;
}
