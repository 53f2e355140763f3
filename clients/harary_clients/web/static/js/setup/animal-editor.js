// A grid on which to draw an animal, cell by cell.

import { fill, svg } from "../dom.js";
import { createCellGrid } from "../views/cell-grid.js";
import { boardCells, cellName, markedCells } from "../views/grids.js";

const SIZES = { square: [6, 5], hex: [6, 5], triangle: [10, 4] };

/**
 * @param {import("../views/grids.js").GridName} grid
 * @param {string} drawing The animal to begin with, such as "XX./.XX".
 * @param {(drawing: string) => void} onChange
 * @returns {SVGSVGElement}
 */
export function createAnimalEditor(grid, drawing, onChange) {
  const rows = drawing.toUpperCase().split("/");
  const width = Math.max(SIZES[grid][0], rows[0].length + 1);
  const height = Math.max(SIZES[grid][1], rows.length + 1);
  // A shift along the diagonal keeps each triangle pointing the same way.
  const drawn = new Set(markedCells(rows).map(([x, y]) => cellName([x + 1, y + 1])));
  const { element, cells } = createCellGrid({ grid, width, height }, { onPress: toggle });

  function paint({ name, element, content, points }) {
    fill(content, drawn.has(name) && svg("polygon.drawn", { points }));
    element.setAttribute("aria-label", name);
    element.setAttribute("aria-pressed", drawn.has(name));
  }

  function toggle(cell) {
    if (!drawn.delete(cell.name)) drawn.add(cell.name);
    paint(cell);
    const marks = boardCells(width, height).map((at) => (drawn.has(cellName(at)) ? "X" : "."));
    onChange(
      marks
        .join("")
        .match(new RegExp(`.{${width}}`, "g"))
        .join("/"),
    );
  }

  cells.forEach(paint);
  element.classList.add("active", "editor");
  return element;
}
