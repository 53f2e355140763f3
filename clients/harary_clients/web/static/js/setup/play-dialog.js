// The dialogs that start games: a player's own, and the teacher's for everybody.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { askForMatch } from "../invitations.js";
import { request, session } from "../net/session.js";
import { recall, remember } from "../storage.js";
import { field, numbers, select, setChoices } from "../widgets/controls.js";
import { openDialog } from "../widgets/dialog.js";
import { toast } from "../widgets/toasts.js";
import { ENGINE, clockText, playerName } from "../wording.js";
import { createGamePicker } from "./game-picker.js";

/** @typedef {import("../widgets/controls.js").Choice} Choice */

const FIRST_GAME = "elly:board=4x4";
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

/** @param {{game?: string, opponent?: string}} preset */
export function openPlayDialog({ game = FIRST_GAME, opponent }) {
  const others = (session.lobby?.players ?? []).map(({ name }) => name);
  const names = new Set([ENGINE, ...others.filter((name) => name !== session.name)]);
  /** @type {Choice[]} */
  const opponents = [...names].map((name) => [name, playerName(name)]);
  openSetup({
    title: t("New game"),
    confirm: t("Play"),
    game,
    opponent,
    practice: !opponent || opponent === ENGINE,
    opponents: (isPuzzle) =>
      isPuzzle ? [["", t("Nobody: solve it alone")], ...opponents] : opponents,
    sides: { first: t("First (X)"), second: t("Second (O)"), random: t("Random") },
    meetsEngine: (opponent) => opponent === ENGINE,
    start: (terms, opponent) => askForMatch("play", { ...terms, opponent: opponent || undefined }),
  });
}

export function openAssignDialog() {
  const pairings = { engine: t("Each against the engine"), pairs: t("In pairs") };
  async function start(terms, pairing) {
    const { matches } = await request("assign", { ...terms, pairing });
    toast(t("{n} {n|game|games} started.", { n: matches.length }));
  }
  openSetup({
    title: t("Set a game for everybody"),
    confirm: t("Start"),
    game: FIRST_GAME,
    practice: false,
    opponents: (isPuzzle) =>
      Object.entries(isPuzzle ? { solo: t("Each alone"), ...pairings } : pairings),
    sides: { first: t("First (X)"), second: t("Second (O)") },
    meetsEngine: (pairing) => pairing !== "solo",
    start,
  });
}

function openSetup(kind) {
  let chosenOpponent = kind.opponent;
  let isPuzzle = false;
  const opponent = select([], "", (chosen) => {
    chosenOpponent = chosen;
    showTerms();
  });
  const side = select(Object.entries(kind.sides), "first");
  const level = levelSelect();
  const clock = select(
    CLOCKS.map((clock, index) => [index, clockText(clock)]),
    0,
  );
  const modes = { practice: t("Practice"), counts: t("For points") };
  const mode = select(Object.entries(modes), kind.practice ? "practice" : "counts");
  const sideField = field(t("Side"), side);
  const levelField = field(t("Engine's level"), level);

  function showTerms() {
    // Pairs play both sides.
    sideField.hidden = isPuzzle || opponent.value === "pairs";
    levelField.hidden = !kind.meetsEngine(opponent.value);
  }

  const picker = createGamePicker(kind.game, (puzzle) => {
    isPuzzle = puzzle;
    setChoices(opponent, kind.opponents(isPuzzle), chosenOpponent);
    showTerms();
  });

  async function onConfirm() {
    const { game, definition } = await picker.chosen();
    const terms = {
      game,
      definition,
      seat: side.value,
      level: Number(level.value),
      clock: CLOCKS[clock.value],
      practice: mode.value === "practice",
    };
    await kind.start(terms, opponent.value);
  }

  const terms = [
    field(t("Opponent"), opponent, ".wide"),
    sideField,
    levelField,
    field(t("Clock"), clock),
    field(t("Mode"), mode),
  ];
  const choices = h("div.stack", {}, h("div.fields.terms", {}, terms), picker.fields);
  const body = h("div.setup", {}, picker.preview, choices);
  openDialog({ title: kind.title, confirm: kind.confirm, classes: ".roomy", body, onConfirm });
}
