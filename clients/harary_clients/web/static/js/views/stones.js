// Stones and animals. A stone always carries its cross or ring, so colour is never the only signal.

import { svg } from "../dom.js";
import { GRIDS, bounds, markedCells, outline, placeAt } from "./grids.js";

/** @typedef {"first" | "second"} Seat */

/** The scale of a tile inside its cell; its rounded stroke fills most of the gap. */
export const TILE = 0.8;

/**
 * @param {Seat} seat
 * @param {string | null} points The tile's outline, or null for a round stone.
 * @returns {SVGGElement}
 */
export function stone(seat, points) {
  return svg(
    `g.stone.${seat}`,
    {},
    points ? svg("polygon.body", { points }) : svg("circle.body", { r: TILE / 2 - 0.04 }),
    seat === "first"
      ? svg("path.glyph", { d: "M-.17-.17 .17.17M-.17.17 .17-.17" })
      : svg("circle.glyph", { r: 0.19 }),
  );
}

/**
 * A side's stone as an icon beside text.
 * @param {Seat} seat
 * @returns {SVGSVGElement}
 */
export function seatIcon(seat) {
  const points = outline(GRIDS.square, [0, 0], TILE);
  const attributes = { viewBox: "-.5 -.5 1 1", "aria-hidden": true };
  return svg("svg.seat-icon", attributes, stone(seat, points));
}

/**
 * A picture of one shape, such as "XX./.XX". Small shapes are not blown up to fill it.
 * @param {import("./grids.js").GridName} gridName
 * @param {string} drawing
 * @returns {SVGSVGElement}
 */
export function shapePicture(gridName, drawing) {
  const grid = GRIDS[gridName];
  const cells = markedCells(drawing.split("/"));
  const box = bounds(grid, cells);
  const [width, height] = [Math.max(box.width, 4), Math.max(box.height, 2.6)];
  const corner = [box.left + (box.width - width) / 2, box.top + (box.height - height) / 2];
  return svg(
    "svg.shape",
    { viewBox: [...corner, width, height].join(" "), role: "img", "aria-label": drawing },
    cells.map((cell) =>
      svg("polygon", { points: outline(grid, cell, TILE), transform: placeAt(grid, cell) }),
    ),
  );
}
