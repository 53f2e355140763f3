// The engine's findings as marks for a view, seen from the side of the player to move.

import { t } from "../../i18n.js";
import { costText } from "../../widgets/players.js";

// A threat to complete a shape is too common to mark: nearly every cell near a stone is one.
const THREAT_KINDS = { forced_win: ["attack", "warning"], win: ["win", "danger"] };
const LEAST_URGENT_FIRST = ["warning", "attack", "danger", "win"];

/**
 * @param {{cell: string, seat: string, kind: string}[]} threats
 * @param {string} turn
 * @returns {Map<string, import("../../views/marks.js").ThreatKind>} The most urgent for each cell.
 */
export function threatsByCell(threats, turn) {
  const marks = threats
    .filter(({ kind }) => Object.hasOwn(THREAT_KINDS, kind))
    .map(({ cell, seat, kind }) => ({ cell, mark: THREAT_KINDS[kind][seat === turn ? 0 : 1] }))
    .sort((a, b) => LEAST_URGENT_FIRST.indexOf(a.mark) - LEAST_URGENT_FIRST.indexOf(b.mark));
  return new Map(marks.map(({ cell, mark }) => [cell, mark]));
}

/**
 * @param {any[]} values As in `findings`.
 * @param {string} turn
 * @param {object} setup
 * @returns {Map<string, import("../../views/marks.js").MoveValue>}
 */
export function valuesByMove(values, turn, setup) {
  // A score has no unit that a student could read, so unproved moves are ranked.
  const scores = values
    .filter((v) => v.result === "unknown" && v.score !== null)
    .map((v) => v.score);
  const ranking = [...new Set(scores)].sort((a, b) => b - a);
  /** @returns {import("../../views/marks.js").MoveValue} */
  function describe({ result, length, optimal, score }) {
    const n = length ?? "";
    if (result === turn) return { kind: "win", label: t("W{n}", { n }), text: t("wins") };
    if (result === "draw") return { kind: "draw", label: "=", text: t("draws") };
    if (result === "solved") {
      return { kind: "win", label: (optimal ? "" : "≤ ") + costText(setup, n), text: "" };
    }
    if (result === "unsolvable") return { kind: "loss", label: t("no solution"), text: "" };
    if (result !== "unknown") return { kind: "loss", label: t("L{n}", { n }), text: t("loses") };
    const label = score === null ? "" : `#${ranking.indexOf(score) + 1}`;
    return { kind: "guess", label, text: label };
  }
  return new Map(values.map((value) => [value.move, describe(value)]));
}
