// A section of a proof in words and as a diagram, for the proof browser and the handout alike.

import { t } from "../../i18n.js";
import { asPoints } from "../../views/diagram.js";
import { MARK, OTHER, whereText } from "./words.js";

const MOST_CELLS_NAMED = 4;
const TINTS = 6;

/** @param {any} proof The server's `proof`. */
export function theoremText({ moves, result, length: n }) {
  const claim =
    result === "draw"
      ? t("the game is a draw")
      : t("{side} wins with at most {n} {n|stone|stones}", { side: MARK[result], n });
  return t("{where}, {claim}.", { where: whereText(moves), claim });
}

/** @param {number[]} path */
export function caseNumber(path) {
  return path.map((index) => index + 1).join(".");
}

/**
 * The replies that a case answers.
 * @param {any} oneCase
 * @param {number} index Its place in the split, which marks its cells in the split's diagram.
 * @param {string} prover
 */
export function caseText({ reply, others }, index, prover) {
  const other = MARK[OTHER[prover]];
  const cells =
    others.length > MOST_CELLS_NAMED
      ? t("any cell marked {mark}", { mark: index + 1 })
      : others.join(", ");
  if (!reply) return t("{other} plays outside the zone: {cells}.", { other, cells });
  if (!cells) return t("{other} plays {reply}.", { other, reply });
  return t("{other} plays {reply}, or outside the zone: {cells}.", { other, reply, cells });
}

/**
 * @param {any} section
 * @param {string} prover
 * @returns {string} The argument.
 */
export function sectionText(section, prover) {
  const sentence = ({ seat, cell }) =>
    seat === prover
      ? t("{side} plays {cell}.", { side: MARK[seat], cell })
      : t("{side} must block at {cell}.", { side: MARK[seat], cell });
  return [...section.line.map(sentence), ...endingText(section, prover)].join(" ");
}

function endingText({ ending, threats, pairs, cases }, prover) {
  const [side, other] = [MARK[prover], MARK[OTHER[prover]]];
  const cells = threats.map((cells) => cells.join("+")).join(t(" and "));
  if (ending === "win") return [t("That completes the shape.")];
  if (ending === "threats") {
    return [t("{side} threatens {cells}; {other} cannot stop it.", { side, other, cells })];
  }
  if (ending === "potential") {
    return [t("{other} has too few shapes left to win, by Erdős and Selfridge.", { other })];
  }
  if (ending === "pairing" && !pairs.length) return [t("{other} has no shape left.", { other })];
  if (ending === "pairing") {
    return [t("Every shape left to {other} holds a pair; {side} answers in it.", { side, other })];
  }
  return [
    cells &&
      t("{side} threatens {cells}, and wins if {other} does not block.", { side, other, cells }),
    t("{other} has {n} {n|case|cases}.", { other, n: cases.length }),
  ].filter(Boolean);
}

/** How to read the diagrams. */
export function legendText() {
  return t(
    "Numbered stones are played in order. An empty cell shows the case of a reply there, and 2′ is a mirror image of case 2. A case's zone is the cells that its argument needs.",
  );
}

/**
 * @param {any} section
 * @returns {import("../../views/diagram.js").Figure}
 */
export function sectionFigure({ stones, line, sets, threats, pairs, cases }) {
  const marks = new Map(threats.flat().map((cell) => [cell, { kind: "offered", text: "!" }]));
  cases.forEach(({ reply, others, mirrors }, index) => {
    const kind = `case.tint-${index % TINTS}`;
    for (const cell of others) marks.set(cell, { kind, text: `${index + 1}` });
    for (const cell of mirrors) marks.set(cell, { kind: `${kind}.mirror`, text: `${index + 1}′` });
    if (reply) marks.set(reply, { kind: `${kind}.supposed`, text: `${index + 1}` });
  });
  return {
    stones: [...stones, ...line.map((stone, index) => ({ ...stone, number: index + 1 }))],
    shapes: asPoints(sets),
    pairs: asPoints(pairs),
    marks,
  };
}
