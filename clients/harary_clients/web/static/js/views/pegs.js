// The view of the Tower of Hanoi. Press a peg to lift its disk and another to drop it, or drag.

import { fill, keyboardButton, svg } from "../dom.js";
import { t } from "../i18n.js";
import { glide } from "./motion.js";

const PEG_WIDTH = 120;
const PEGS_A_ROW = 6;
const TALLEST_STACK = 170;
const THICKEST_DISK = 24;
const ROOM_TO_LIFT = 56;
const ROOM_FOR_LABELS = 48;
// Only the top of a taller stack is drawn.
const MOST_SHOWN = 16;
const STEP_MS = 90;

/** @type {import("./view.js").ViewFactory} */
export function createPegsView({ setup }, { onMove, onAdvice } = {}) {
  const letters = Object.keys(setup.goal);
  const rows = Math.ceil(letters.length / PEGS_A_ROW);
  const columns = Math.ceil(letters.length / rows);
  const levels = Math.min(Math.max(setup.disks, 3), MOST_SHOWN);
  const diskHeight = Math.min(THICKEST_DISK, TALLEST_STACK / levels);
  const poleHeight = (levels + 0.7) * diskHeight;
  const rowHeight = ROOM_TO_LIFT + poleHeight + ROOM_FOR_LABELS;
  const goalPeg = letters.find((letter) => setup.goal[letter].length === setup.disks);
  /** @type {import("./view.js").Frame} */
  let frame;
  let lifted = null;
  let disks = new Map();

  const foot = (letter) => {
    const index = letters.indexOf(letter);
    const y = Math.floor(index / columns) * rowHeight + ROOM_TO_LIFT + poleHeight;
    return { x: ((index % columns) + 0.5) * PEG_WIDTH, y };
  };
  const above = (letter) => ({ x: foot(letter).x, y: foot(letter).y - poleHeight - 10 });

  const pegs = new Map(letters.map((letter) => [letter, createPeg(letter)]));
  const diskLayer = svg("g.disks");
  const markLayer = svg("g.marks");
  const element = svg(
    "svg.pegs",
    { viewBox: `0 0 ${columns * PEG_WIDTH} ${rows * rowHeight}`, onpointerup: endDrag },
    [...pegs.values()],
    markLayer,
    diskLayer,
  );

  function createPeg(letter) {
    const { x, y } = foot(letter);
    const top = -poleHeight - ROOM_TO_LIFT;
    return svg(
      "g.peg",
      {
        transform: `translate(${x} ${y})`,
        "data-peg": letter,
        ...(onMove && {
          ...keyboardButton(() => press(letter)),
          onpointerdown: () => press(letter),
        }),
      },
      svg("rect.reach", { x: -58, y: top + 2, width: 116, height: rowHeight - 4, rx: 10 }),
      svg("rect.wood", { x: -4, y: -poleHeight, width: 8, height: poleHeight + 4, rx: 4 }),
      svg("rect.wood", { x: -56, width: 112, height: 10, rx: 5 }),
      svg("text.letter", { y: 29 }, letter),
      letter === goalPeg && svg("path.flag", { d: "M15 37V20l13 5-13 5" }),
    );
  }

  function press(letter) {
    const from = lifted;
    lifted = null;
    if (!frame.active) onMove(null);
    else if (from && from !== letter) onMove(from + letter);
    else if (!from && frame.position.pegs[letter].length) lifted = letter;
    else if (!from) onAdvice(t("Peg {peg} is empty.", { peg: letter }));
    show(frame);
  }

  // A touch stays captured by the peg where it began, so the target is found by position.
  function endDrag({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY)?.closest("[data-peg]");
    const letter = under?.getAttribute("data-peg");
    if (lifted && letter && letter !== lifted) press(letter);
  }

  function show(next) {
    if (next.position !== frame?.position) lifted = null;
    frame = next;
    const before = disks;
    disks = new Map();
    for (const [letter, peg] of pegs) {
      const stack = frame.position.pegs[letter];
      stack.slice(-MOST_SHOWN).forEach((size, level) => {
        const isLifted = letter === lifted && size === stack.at(-1);
        const resting = { x: foot(letter).x, y: foot(letter).y - level * diskHeight };
        const disk = before.get(size) ?? { element: createDisk(size), letter };
        const overTheTop = disk.letter === letter ? [] : [above(disk.letter), above(letter)];
        const path = [...overTheTop, isLifted ? above(letter) : resting];
        glide(disk.element, path, STEP_MS * path.length);
        disks.set(size, { element: disk.element, letter });
      });
      peg.classList.toggle("reachable", setup.routes.includes(lifted + letter));
      if (onMove) {
        const contents = stack.slice(-MOST_SHOWN).join(" ") || t("empty");
        peg.setAttribute("aria-label", `${t("Peg {peg}", { peg: letter })}: ${contents}`);
        peg.setAttribute("aria-pressed", letter === lifted);
      }
    }
    for (const [size, disk] of before) if (!disks.has(size)) disk.element.remove();
    element.classList.toggle("active", Boolean(frame.active));
    const lastMove = frame.moves?.at(-1);
    fill(
      markLayer,
      letters.map(hiddenCount),
      frame.hint ? arrow(frame.hint, "hint") : lastMove && !lifted && arrow(lastMove, "last"),
    );
  }

  function createDisk(size) {
    const share = setup.disks > 1 ? (size - 1) / (setup.disks - 1) : 0.5;
    const width = 36 + 74 * share;
    const height = diskHeight - 1;
    const colour = `hsl(${Math.round(18 + 215 * share)} 68% 68%)`;
    const disk = svg(
      "g.disk",
      {},
      svg("rect", { x: -width / 2, y: -diskHeight, width, height, rx: height / 2.4, fill: colour }),
      svg("text", { y: -diskHeight / 2, "font-size": Math.min(14, 0.8 * diskHeight) }, size),
    );
    diskLayer.append(disk);
    return disk;
  }

  function hiddenCount(letter) {
    const hidden = frame.position.pegs[letter].length - MOST_SHOWN;
    const { x, y } = foot(letter);
    return hidden > 0 && svg("text.hidden-count", { x: x - 34, y: y + 29 }, `+${hidden}`);
  }

  function arrow(move, kind) {
    const [start, end] = [...move].map(above);
    const curve = `M${start.x} ${start.y}C${start.x} ${start.y - 44} ${end.x} ${end.y - 44}`;
    const head = `m-7 -9 7 9 7 -9`;
    return svg(`path.arrow.${kind}`, { d: `${curve} ${end.x} ${end.y}${head}` });
  }

  return { element, show };
}
