// The geometry of the three grids. A cell is (x, y), with a1 at (0, 0) and y growing upwards; in a
// drawing y grows downwards, and the circle inside any cell has a diameter of 1.
//
//   square      hex: each row lies half a cell     triangle: a cell points up where
//               right of the row below             x + y is even

/** @typedef {[number, number]} Point */
/** @typedef {"square" | "hex" | "triangle"} GridName */
/**
 * @typedef {object} Grid
 * @property {(x: number, y: number) => Point} centre
 * @property {(x: number, y: number) => Point[]} corners Measured from the centre.
 */

const ROOT_3 = Math.sqrt(3);
const pointsUp = (x, y) => (x + y) % 2 === 0;

function regularPolygon(sides, firstCornerDegrees) {
  const radius = 0.5 / Math.cos(Math.PI / sides);
  return Array.from({ length: sides }, (_, corner) => {
    const angle = ((firstCornerDegrees + (360 * corner) / sides) * Math.PI) / 180;
    return /** @type {Point} */ ([radius * Math.cos(angle), -radius * Math.sin(angle)]);
  });
}

/** @type {Record<GridName, Grid>} */
export const GRIDS = {
  square: { centre: (x, y) => [x, -y], corners: () => regularPolygon(4, 45) },
  hex: { centre: (x, y) => [x + y / 2, (-y * ROOT_3) / 2], corners: () => regularPolygon(6, 90) },
  triangle: {
    centre: (x, y) => [(x * ROOT_3) / 2, -1.5 * y - (pointsUp(x, y) ? 0.5 : 1)],
    corners: (x, y) => regularPolygon(3, pointsUp(x, y) ? 90 : 270),
  },
};

/**
 * A cell's outline about its centre, for a polygon's `points`.
 * @param {Grid} grid
 * @param {Point} cell
 * @param {number} [scale]
 */
export function outline(grid, cell, scale = 1) {
  return grid
    .corners(...cell)
    .map((corner) => corner.map((length) => (length * scale).toFixed(3)))
    .join(" ");
}

/**
 * The `transform` that puts a drawing at a cell's centre.
 * @param {Grid} grid
 * @param {Point} cell
 */
export function placeAt(grid, cell) {
  return `translate(${grid.centre(...cell).map((length) => length.toFixed(3))})`;
}

/**
 * The smallest rectangle around some cells.
 * @param {Grid} grid
 * @param {Point[]} cells
 */
export function bounds(grid, cells) {
  const corners = cells.flatMap((cell) => {
    const [x, y] = grid.centre(...cell);
    return grid.corners(...cell).map(([dx, dy]) => [x + dx, y + dy]);
  });
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/**
 * The cells of a board in reading order, with `margin` more on every side.
 * @param {number} width
 * @param {number} height
 * @returns {Point[]}
 */
export function boardCells(width, height, margin = 0) {
  const cells = [];
  for (let y = height - 1 + margin; y >= -margin; y--) {
    for (let x = -margin; x < width + margin; x++) cells.push(/** @type {Point} */ ([x, y]));
  }
  return cells;
}

/** @param {number} x */
export function columnLetter(x) {
  return String.fromCharCode("a".charCodeAt(0) + x);
}

/** @param {Point} cell */
export function cellName([x, y]) {
  return columnLetter(x) + (y + 1);
}

/**
 * The cells marked `mark` in rows of text that run from the top.
 * @param {string[]} rows
 * @returns {Point[]}
 */
export function markedCells(rows, mark = "X") {
  return rows.flatMap((row, fromTop) =>
    [...row].flatMap((seen, x) =>
      seen === mark ? [/** @type {Point} */ ([x, rows.length - 1 - fromTop])] : [],
    ),
  );
}

/**
 * @param {string} name
 * @returns {Point}
 */
export function cellPoint(name) {
  return [name.charCodeAt(0) - "a".charCodeAt(0), Number(name.slice(1)) - 1];
}
