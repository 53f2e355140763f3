// The dialog in which a player starts a game.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { askForMatch } from "../invitations.js";
import { session } from "../net/session.js";
import { recall, remember } from "../storage.js";
import { field, numbers, select, setChoices } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { ENGINE, clockText, playerName } from "../wording.js";
import { createGamePicker } from "./game-picker.js";

/** @typedef {import("../widgets/controls.js").Choice} Choice */

export const FIRST_GAME = "elly:board=4x4";
const FIRST_LEVEL = 3;
const CLOCKS = [
  null,
  ...[10, 30, 60].map((seconds) => ({ per_move: seconds })),
  ...[
    [1, 1],
    [3, 2],
    [5, 3],
    [10, 5],
    [20, 0],
  ].map(([minutes, increment]) => ({ total: 60 * minutes, increment })),
];

/** @returns {number} The engine's level that this user chose last. */
export function preferredLevel() {
  return recall("level") ?? FIRST_LEVEL;
}

/** @returns {HTMLSelectElement} */
export function levelSelect() {
  const notes = { 1: t("beginner"), 5: t("fair"), 10: t("full strength") };
  /** @type {Choice[]} */
  const levels = numbers(1, 10).map(([n, text]) => [n, notes[n] ? `${n} · ${notes[n]}` : text]);
  return select(levels, preferredLevel(), (level) => remember("level", Number(level)));
}

/** @returns {{element: HTMLSelectElement, chosen: () => object | null}} */
export function createClockSelect() {
  const element = select(
    CLOCKS.map((clock, index) => [index, clockText(clock)]),
    0,
  );
  return { element, chosen: () => CLOCKS[element.value] };
}

/** @param {{game?: string, opponent?: string}} preset */
export function openPlayDialog({ game = FIRST_GAME, opponent: chosenOpponent }) {
  const others = (session.lobby?.players ?? []).map(({ name }) => name);
  const names = new Set([ENGINE, ...others.filter((name) => name !== session.name)]);
  /** @type {Choice[]} */
  const opponents = [...names].map((name) => [name, playerName(name)]);
  let isPuzzle = false;
  const opponent = select([], "", (chosen) => {
    chosenOpponent = chosen;
    showTerms();
  });
  const sides = { first: t("First (X)"), second: t("Second (O)"), random: t("Random") };
  const side = select(Object.entries(sides), "first");
  const level = levelSelect();
  const clock = createClockSelect();
  const modes = { practice: t("Practice"), counts: t("For points") };
  const isPractice = !chosenOpponent || chosenOpponent === ENGINE;
  const mode = select(Object.entries(modes), isPractice ? "practice" : "counts");
  const sideField = field(t("Side"), side);
  const levelField = field(t("Engine's level"), level);

  function showTerms() {
    sideField.hidden = isPuzzle;
    levelField.hidden = opponent.value !== ENGINE;
  }

  const picker = createGamePicker(game, (puzzle) => {
    isPuzzle = puzzle;
    const alone = isPuzzle ? [["", t("Nobody: solve it alone")]] : [];
    setChoices(opponent, [...alone, ...opponents], chosenOpponent);
    showTerms();
  });

  async function onConfirm() {
    const { game, definition } = await picker.chosen();
    await askForMatch("play", {
      game,
      definition,
      opponent: opponent.value || undefined,
      seat: side.value,
      level: Number(level.value),
      clock: clock.chosen(),
      practice: mode.value === "practice",
    });
  }

  const terms = [
    field(t("Opponent"), opponent, ".wide"),
    sideField,
    levelField,
    field(t("Clock"), clock.element),
    field(t("Mode"), mode),
  ];
  const choices = h("div.stack", {}, h("div.fields.terms", {}, terms), picker.fields);
  const body = h("div.setup", {}, picker.preview, choices);
  openDialog({ title: t("New game"), confirm: t("Play"), classes: ".roomy", body, onConfirm });
}
