// The fields for a game's options. Each shows its value in the game, and reports a change of it.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { field, numbers, select } from "../widgets/controls.js";
import { parseGameName } from "./game-name.js";

const LONGEST_SIDE = 26;

/**
 * @param {import("../views/view.js").GameInfo} info
 * @param {(changes: Record<string, string>) => void} onChange An empty value means the default.
 * @returns {HTMLElement[]}
 */
export function optionFields(info, onChange) {
  /** @type {Option} */
  const option = (label, choices, value, change) => {
    const isListed = choices.some(([listed]) => String(listed) === String(value));
    const report = (chosen) =>
      onChange(typeof change === "string" ? { [change]: chosen } : change(chosen));
    return field(
      label,
      select(isListed ? choices : [...choices, [value, `${value}`]], value, report),
    );
  };
  const fields = { board: boardFields, hanoi: hanoiFields, river: riverFields }[info.family];
  return fields(info, option, onChange).filter(Boolean);
}

/**
 * @callback Option
 * @param {string} label
 * @param {import("../widgets/controls.js").Choice[]} choices
 * @param {string | number} value
 * @param {string | ((chosen: string) => Record<string, string>)} change A key, or all changes.
 * @returns {HTMLElement}
 */

function boardFields({ setup }, option) {
  const sides = numbers(1, LONGEST_SIDE);
  const rules = { strong: t("Both build"), weak: t("O only blocks") };
  const grids = { square: t("Squares"), hex: t("Hexagons"), triangle: t("Triangles") };
  const wraps = { none: t("Closed"), torus: t("Torus") };
  return [
    option(t("Width"), sides, setup.width, (width) => ({ width })),
    option(t("Height"), sides, setup.height, (height) => ({ height })),
    setup.k && option(t("In a row"), numbers(2, 10), setup.k, "k"),
    option(t("Grid"), Object.entries(grids), setup.grid, "grid"),
    option(t("Edges"), Object.entries(wraps), setup.wrap, "wrap"),
    option(t("Rules"), Object.entries(rules), setup.rules, "rules"),
    option(t("Handicap"), numbers(0, 6), setup.handicap, "handicap"),
    option(t("Stones on turn 1"), numbers(1, 4), setup.q, "q"),
    option(t("Stones a turn"), numbers(1, 4), setup.p, "p"),
  ];
}

function hanoiFields({ setup }, option) {
  const graphs = {
    free: t("Any peg"),
    cyclic: t("In a cycle"),
    linear: t("In a line"),
    star: t("Through A"),
  };
  const towers = { from: "", to: "" };
  const pegs = Object.keys(setup.goal).length;
  return [
    option(t("Disks"), numbers(1, 12), setup.disks, (disks) => ({ disks, ...towers })),
    option(t("Pegs"), numbers(3, 8), pegs, (pegs) => ({ pegs, ...towers })),
    option(t("Moves"), Object.entries(graphs), setup.graph, "graph"),
  ];
}

function riverFields({ game, setup }, option, onChange) {
  const { base, options } = parseGameName(game);
  const islands = { none: t("None"), optional: t("Optional"), required: t("Required") };
  const count = (label, n) => option(label, numbers(1, 10), options.n ?? n, "n");
  const seats = () => option(t("Cross at once"), numbers(1, 6), setup.seats, "boat");
  const times = () => {
    const value = setup.pieces.flatMap(({ time, count }) => Array(count).fill(time));
    const onchange = ({ target }) =>
      onChange({
        times: target.value
          .trim()
          .split(/[\s,+、]+/)
          .join("+"),
      });
    return field(
      t("Walkers' times"),
      h("input", { value: value.sort((a, b) => a - b).join(" "), onchange }),
    );
  };
  if (base === "missionaries") return [count(t("Missionaries"), 3), seats()];
  if (base === "soldiers") return [count(t("Soldiers"), 2)];
  if (base === "bridge") return [times(), seats()];
  if (base !== "jealous-husbands") return [];
  const island = option(t("Island"), Object.entries(islands), options.island ?? "none", "island");
  return [count(t("Couples"), 3), seats(), island];
}
