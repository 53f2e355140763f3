// An empty grid of cells that answers to mouse, touch and keyboard. The board and the animal
// editor draw on it.

import { keyboardButton, svg } from "../dom.js";
import { GRIDS, boardCells, bounds, cellName, columnLetter, outline, placeAt } from "./grids.js";
import { TILE } from "./stones.js";

/** @typedef {import("./grids.js").Point} Point */
/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {SVGGElement} element
 * @property {SVGGElement} content Where to draw, about the cell's centre.
 * @property {string} points The outline of its tile.
 * @property {string} rim A line along the tile's edge.
 * @property {boolean} isEcho Whether it repeats a cell from the far edge of a torus.
 */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PADDING = 0.1;
const RIM = 0.9;
const wrapped = (value, size) => (value + size) % size;

/**
 * @param {{grid: import("./grids.js").GridName, width: number, height: number, wrap?: string}} layout
 * @param {{labels?: boolean, onPress?: (cell: Cell, byFinger: boolean) => void}} options
 * @returns {{element: SVGSVGElement, cells: Cell[]}}
 */
export function createCellGrid(layout, { labels = false, onPress }) {
  const { width, height } = layout;
  const grid = GRIDS[layout.grid];
  const margin = layout.wrap === "torus" ? 1 : 0;
  const points = boardCells(width, height, margin);
  const cursor = svg("polygon.cursor");
  let pointerType = "mouse";

  function createCell([x, y]) {
    const isEcho = x < 0 || y < 0 || x >= width || y >= height;
    const name = cellName([wrapped(x, width), wrapped(y, height)]);
    const tile = outline(grid, [x, y], TILE);
    const content = svg("g");
    const element = svg(
      isEcho ? "g.cell.echo" : "g.cell",
      {
        transform: placeAt(grid, [x, y]),
        "data-cell": !isEcho && name,
        onclick: onPress && (() => onPress(cell, pointerType === "touch")),
        ...(onPress && !isEcho && keyboardAttributes([x, y], () => onPress(cell, false))),
      },
      onPress && svg("polygon.reach", { points: outline(grid, [x, y]) }),
      svg("polygon.tile", { points: tile }),
      content,
    );
    const cell = { name, element, content, points: tile, rim: outline(grid, [x, y], RIM), isEcho };
    return cell;
  }

  /** One cell at a time is in the tab order, and the arrow keys move among them. */
  function keyboardAttributes(point, press) {
    const button = keyboardButton(press);
    return {
      ...button,
      tabindex: point[0] === width >> 1 && point[1] === height >> 1 ? 0 : -1,
      onkeydown(event) {
        if (!(event.key in ARROWS)) return button.onkeydown(event);
        event.preventDefault();
        const [dx, dy] = ARROWS[event.key];
        const next = cellName([wrapped(point[0] + dx, width), wrapped(point[1] + dy, height)]);
        element.querySelector(`[data-cell=${next}]`).focus();
      },
      onfocus({ target }) {
        element.querySelector("[tabindex='0']").setAttribute("tabindex", -1);
        target.setAttribute("tabindex", 0);
        cursor.setAttribute("points", outline(grid, point));
        cursor.setAttribute("transform", placeAt(grid, point));
      },
    };
  }

  const cells = points.map(createCell);
  const box = bounds(grid, points);
  // Labels keep roughly one size on the screen, whatever the size of the board.
  const labelSize = labels ? Math.min(0.62, 0.12 + Math.max(box.width, box.height) / 36) : 0;
  const room = PADDING + 1.4 * labelSize;
  const viewBox = [box.left - room, box.top - PADDING, box.width, box.height];
  viewBox[2] += room + PADDING;
  viewBox[3] += room + PADDING;
  const element = svg(
    "svg.board",
    { viewBox: viewBox.join(" "), onpointerdown: (event) => (pointerType = event.pointerType) },
    labels && coordinates(grid, layout, margin, labelSize, box),
    cells.map((cell) => cell.element),
    cursor,
  );
  return { element, cells };
}

function coordinates(grid, { width, height }, margin, size, box) {
  const letters = Array.from({ length: width }, (_, x) => {
    const [across] = grid.centre(x, -margin);
    return svg("text", { x: across, y: box.top + box.height + 0.75 * size }, columnLetter(x));
  });
  const numbers = Array.from({ length: height }, (_, y) => {
    const first = bounds(grid, [[-margin, y]]);
    return svg("text", { x: first.left - 0.8 * size, y: first.top + first.height / 2 }, y + 1);
  });
  return svg("g.coordinates", { "font-size": size, "aria-hidden": true }, letters, numbers);
}
