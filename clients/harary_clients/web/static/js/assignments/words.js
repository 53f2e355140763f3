// Tasks, deadlines and marks as the page says them.

import { h } from "../dom.js";
import { language, t } from "../i18n.js";
import { clockText, rulesText } from "../wording.js";

/** @typedef {import("./list.js").Task} Task */
/** @typedef {import("./list.js").Score} Score */

// The browser's own region decides between "4 Jan" and "Jan 4".
const LOCALE = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
const MARK = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });
const MOMENT = new Intl.DateTimeFormat(LOCALE, {
  weekday: "short",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/**
 * The teacher's title, or the game's where the teacher gave none.
 * @param {Task} task
 */
export function taskTitle({ title }) {
  return rulesText(title);
}

/**
 * What is to be done, and against what clock.
 * @param {Task} task
 * @param {boolean} isPuzzle
 */
export function taskText(task, isPuzzle) {
  return joined([aimText(task, isPuzzle), task.clock && clockText(task.clock)]);
}

/** @type {(task: Task, isPuzzle: boolean) => string} */
function aimText({ mode, depth, level, goal }, isPuzzle) {
  if (mode === "pairing") return t("Find a pairing");
  if (mode === "solo") return depth ? t("Solve a scrambled puzzle") : t("Solve it alone");
  if (mode === "pairs") return isPuzzle ? t("Race a partner") : t("Play a partner");
  if (depth) return t("Win from here with {n} {n|stone|stones}", { n: depth });
  if (isPuzzle) return t("Race the engine");
  return goal === "draw"
    ? t("Hold the engine to a draw at level {level}", { level })
    : t("Beat the engine at level {level}", { level });
}

/** @param {number | null} deadline It is shown in the reader's own time zone. */
export function deadlineText(deadline) {
  return deadline ? t("Due {time}", { time: MOMENT.format(1000 * deadline) }) : "";
}

/** @param {number} n */
export function attemptsLeftText(n) {
  return t("{n} {n|attempt|attempts} left", { n });
}

/** @param {number} mark */
export function markText(mark) {
  return MARK.format(mark);
}

/** @param {Score} score */
export function costBesideOptimum({ cost, optimum }) {
  if (cost === null) return "";
  return optimum === null
    ? t("Took {cost}", { cost })
    : t("Took {cost}, optimum {optimum}", { cost, optimum });
}

/** @param {number} mark */
export function markClass(mark) {
  return mark === 1 ? "good" : mark === 0 ? "bad" : "partly";
}

/**
 * @param {number} mark
 * @returns {HTMLElement}
 */
export function markTag(mark) {
  return h(`span.tag.${markClass(mark)}`, {}, t("Mark: {mark} of 1", { mark: markText(mark) }));
}

/** @param {(string | false | null | undefined)[]} parts Those that are empty are left out. */
export function joined(parts) {
  return parts.filter(Boolean).join(" · ");
}
