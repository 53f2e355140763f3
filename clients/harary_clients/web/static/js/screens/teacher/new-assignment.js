// The dialog that sets an assignment, or starts a practice game for the class.

import { taskTitle } from "../../assignments/words.js";
import { fill, h } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { createGamePicker } from "../../setup/game-picker.js";
import { FIRST_GAME, createClockSelect, levelSelect } from "../../setup/play-dialog.js";
import { checkbox, field, numbers, select, setChoices } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { toast } from "../../widgets/toasts.js";
import { rulesText } from "../../wording.js";
import { onThePlane } from "../study/pairing.js";
import { classNames, createAudience } from "./audience.js";
import { createPositionEditor } from "./position-editor.js";

/** @typedef {import("../../net/catalogue.js").GameInfo} GameInfo */
/**
 * @typedef {object} Kind One entry of the list of tasks.
 * @property {string} label
 * @property {import("../../assignments/list.js").Task["mode"]} mode
 * @property {string[]} terms The fields that apply to it.
 * @property {boolean} [onPlane]
 */

const FULL_STRENGTH = 10;

/** @type {Kind[]} */
const BOARD_KINDS = [
  {
    label: t("Each against the engine"),
    mode: "engine",
    terms: ["seat", "level", "goal", "clock", "position", "practice"],
  },
  {
    label: t("Win from here: a position each"),
    mode: "engine",
    terms: ["stones", "seat", "clock"],
  },
  { label: t("In pairs"), mode: "pairs", terms: ["level", "clock", "position", "practice"] },
  { label: t("Find a pairing on the board"), mode: "pairing", terms: ["position"] },
  { label: t("Find a pairing on the plane"), mode: "pairing", terms: [], onPlane: true },
];
/** @type {Kind[]} */
const PUZZLE_KINDS = [
  { label: t("Each alone"), mode: "solo", terms: ["clock", "position", "practice"] },
  { label: t("Scrambled: a position each"), mode: "solo", terms: ["optimum", "clock"] },
  { label: t("Race the engine"), mode: "engine", terms: ["level", "clock", "practice"] },
  { label: t("In pairs"), mode: "pairs", terms: ["clock", "position", "practice"] },
];

export async function openNewAssignment() {
  const audience = createAudience(await classNames(), t("Start it now on the students' screens"));
  const form = createTaskForm(audience);

  async function onConfirm() {
    const task = await form.task();
    const { students, deadline, start } = audience.chosen();
    if (form.isPractice()) {
      const { game, definition, mode: pairing, seat, level, clock } = task;
      const terms = { game, definition, pairing, seat, level, clock, players: students };
      const { matches } = await request("assign", { ...terms, practice: true });
      return toast(t("{n} {n|game|games} started.", { n: matches.length }));
    }
    const answer = await setAssignment({ task, students, deadline, start }, form.status);
    toast(t("{title} is set.", { title: taskTitle(answer.task) }));
  }

  const title = t("New assignment");
  openDialog({
    title,
    body: form.element,
    classes: ".roomy.wide",
    confirm: t("Set it"),
    onConfirm,
  });
}

/**
 * Send `set_assignment`. While the engine draws positions, `status` says so.
 * @param {{task: {depth?: number | null}} & Record<string, unknown>} fields
 * @param {HTMLElement} status
 * @returns {Promise<import("../../assignments/list.js").Assignment>}
 */
export async function setAssignment(fields, status) {
  if (fields.task.depth) fill(status, t("The engine is drawing a position for each student…"));
  try {
    return (await request("set_assignment", fields)).assignment;
  } finally {
    fill(status);
  }
}

/** @param {ReturnType<typeof createAudience>} audience */
function createTaskForm(audience) {
  let kinds = BOARD_KINDS;
  /** @type {ReturnType<typeof createPositionEditor> | null} */
  let editor = null;
  const title = h("input", { maxlength: 100, dir: "auto" });
  const instructions = h("input", { maxlength: 500, dir: "auto" });
  const kind = select([], 0, showTerms);
  const seat = select(Object.entries({ first: t("First (X)"), second: t("Second (O)") }), "first");
  const goal = select(Object.entries({ win: t("A win"), draw: t("A draw") }), "win");
  const level = levelSelect();
  const clock = createClockSelect();
  const stones = select(numbers(1, 8), 3);
  const optimum = select(numbers(1, 60), 10);
  const attempts = select([...numbers(1, 5), [10, "10"], [100, "100"]], 1);
  const position = checkbox(t("Start from a position"), false, showTerms);
  const practice = checkbox(t("Practice only: no marks"), false, showTerms);
  const board = h("div");
  const status = h("p.muted", { role: "status" });

  const terms = {
    stones: field(t("Stones to win"), stones),
    optimum: field(t("Optimum"), optimum),
    seat: field(t("Students' side"), seat),
    level: field(t("Engine's level"), level),
    goal: field(t("Full mark for"), goal),
    clock: field(t("Clock"), clock.element),
  };
  const forMarks = {
    title: field(t("Title"), title),
    instructions: field(t("Instructions, if any"), instructions),
    attempts: field(t("Attempts"), attempts),
  };
  const chosenKind = () => kinds[Number(kind.value)];
  const applies = (/** @type {string} */ term) => chosenKind().terms.includes(term);
  const isPractice = () => applies("practice") && practice.input.checked;
  const hasPosition = () => applies("position") && position.input.checked && !isPractice();

  function showTerms() {
    for (const [term, element] of Object.entries(terms)) element.hidden = !applies(term);
    for (const element of [...Object.values(forMarks), audience.deadline]) {
      element.hidden = isPractice();
    }
    terms.goal.hidden ||= isPractice();
    practice.element.hidden = !applies("practice");
    position.element.hidden = !applies("position") || isPractice();
    // Pairs are always formed at once, and a pairing has no game to start.
    audience.start.hidden = isPractice() || ["pairs", "pairing"].includes(chosenKind().mode);
    board.hidden = !hasPosition();
  }

  /** @param {GameInfo} info */
  function showGame(info) {
    const fitting = info.puzzle ? PUZZLE_KINDS : BOARD_KINDS;
    const kept = fitting === kinds ? kind.value : 0;
    kinds = fitting;
    setChoices(
      kind,
      kinds.map(({ label }, index) => [index, label]),
      kept,
    );
    title.placeholder = rulesText(info.title);
    editor = createPositionEditor(info);
    fill(board, editor.element);
    showTerms();
  }

  // The picker itself says why a game cannot be played.
  const picker = createGamePicker(FIRST_GAME, () => picker.chosen().then(showGame, () => {}));

  async function task() {
    const { game, definition } = await picker.chosen();
    const { mode, onPlane } = chosenKind();
    const depth = (applies("stones") && stones) || (applies("optimum") && optimum);
    return {
      title: title.value.trim(),
      instructions: instructions.value.trim(),
      game: onPlane ? onThePlane(game) : game,
      definition,
      moves: hasPosition() ? editor?.moves() : [],
      mode,
      seat: mode === "pairing" ? "second" : applies("seat") ? seat.value : "first",
      level: applies("level") ? Number(level.value) : FULL_STRENGTH,
      goal: applies("goal") ? goal.value : "win",
      clock: applies("clock") ? clock.chosen() : null,
      attempts: Number(attempts.value),
      depth: depth ? Number(depth.value) : null,
    };
  }

  const options = h("details", {}, h("summary", {}, t("The game's options")), picker.fields);
  const fields = [field(t("Task"), kind, ".wide"), forMarks.attempts, Object.values(terms)];
  const element = h(
    "div.setup",
    {},
    h("div.stack.chosen-game", {}, picker.preview, board, position.element, options),
    h(
      "div.stack",
      {},
      forMarks.title,
      h("div.fields", {}, fields),
      forMarks.instructions,
      audience.element,
      practice.element,
      status,
    ),
  );
  return { element, status, task, isPractice };
}
