// The view of a board game on any grid: stones, the last move, the winning shape, and the marks of
// the practice tools.

import { fill, svg } from "../dom.js";
import { t } from "../i18n.js";
import { createCellGrid } from "./cell-grid.js";
import { cellName, markedCells } from "./grids.js";
import { threatMark, valueMark, zoneMark } from "./marks.js";
import { shapePicture, stone } from "./stones.js";

// A finger cannot be sure of a cell under this many pixels, so the first tap only aims.
const SMALLEST_SURE_TAP = 24;

/** @type {import("./view.js").ViewFactory} */
export function createBoardView({ setup }, { onMove, onAdvice, labels = Boolean(onMove) } = {}) {
  /** @type {import("./view.js").Frame} */
  let frame;
  let aimedAt = null;
  const drawn = new Map();
  const { element, cells } = createCellGrid(setup, {
    labels,
    onPress: onMove && press,
  });

  function press(cell, byFinger) {
    if (!frame.active) return onMove(null);
    const tooSmall = cell.element.getBoundingClientRect().height < SMALLEST_SURE_TAP;
    aimedAt = byFinger && tooSmall && aimedAt !== cell.name ? cell.name : null;
    if (!aimedAt) return onMove(cell.name);
    show(frame);
    onAdvice(t("Tap {cell} again to play there.", { cell: cell.name }));
  }

  function show(next) {
    if (!next.active) aimedAt = null;
    frame = next;
    const { board, winning_set: winningSet } = frame.position;
    const owner = new Map();
    for (const cell of markedCells(board, "X")) owner.set(cellName(cell), "first");
    for (const cell of markedCells(board, "O")) owner.set(cellName(cell), "second");
    const lastTurn = stonesOfLastTurn(frame.moves ?? [], owner);
    element.classList.toggle("active", Boolean(frame.active));
    element.classList.toggle("won", Boolean(winningSet));
    for (const cell of cells) {
      const { name } = cell;
      const look = owner.has(name)
        ? {
            seat: owner.get(name),
            last: lastTurn.has(name),
            wins: winningSet?.includes(name),
            unused: owner.get(name) === "first" && frame.cardStones?.has(name) === false,
          }
        : {
            ghost: aimedAt === name && frame.turn,
            zone: frame.zone?.has(name),
            threat: frame.threats?.get(name),
            value: frame.values?.get(name),
            hint: frame.hint === name,
          };
      const key = JSON.stringify(look);
      if (drawn.get(cell) !== key) draw(cell, look);
      drawn.set(cell, key);
    }
  }

  function draw(cell, look) {
    // Tiles join up into an animal; round stones line up better in a row.
    const points = setup.k ? null : cell.points;
    const ring = (name) =>
      points ? svg(`polygon.${name}`, { points: cell.rim }) : svg(`circle.${name}`, { r: 0.43 });
    fill(
      cell.content,
      look.seat && stone(look.seat, points),
      look.zone && zoneMark(cell.points),
      look.value && valueMark(look.value, cell.points),
      look.threat && threatMark(look.threat, Boolean(look.value)),
      look.ghost && svg("g.ghost", {}, stone(look.ghost, points)),
      look.wins ? ring("winning") : look.last && ring("last"),
      look.hint && ring("hint"),
    );
    cell.element.classList.toggle("taken", Boolean(look.seat));
    cell.element.classList.toggle("unused", Boolean(look.unused));
    cell.element.classList.toggle("wins", Boolean(look.wins));
    if (onMove && !cell.isEcho) cell.element.setAttribute("aria-label", spoken(cell.name, look));
  }

  return { element, show };
}

/**
 * The animal, or a small board with a line on it.
 * @param {import("./view.js").GameInfo} info
 * @returns {SVGSVGElement}
 */
export function boardPicture(info) {
  const { k, grid, shapes } = info.setup;
  if (!k) return shapePicture(grid, shapes[0]);
  const mark = (x, y) => (x === k - 1 - y ? "X" : (2 * x + 3 * y) % 5 === 0 ? "O" : ".");
  const span = [...Array(k).keys()];
  const view = createBoardView({ ...info, setup: { k, grid, width: k, height: k } });
  view.show({ position: { board: span.map((y) => span.map((x) => mark(x, y)).join("")) } });
  return view.element;
}

/** The stones at the end of `moves` that one player placed in a row. */
function stonesOfLastTurn(moves, owner) {
  const seat = owner.get(moves.at(-1));
  return new Set(moves.slice(moves.findLastIndex((move) => owner.get(move) !== seat) + 1));
}

function spoken(name, look) {
  return [
    name,
    look.seat && (look.seat === "first" ? "X" : "O"),
    look.last && t("last move"),
    look.threat && (["win", "attack"].includes(look.threat) ? t("your chance") : t("danger")),
    look.zone && t("Zone"),
    look.hint && t("Hint"),
    look.value?.text,
  ]
    .filter(Boolean)
    .join(", ");
}
