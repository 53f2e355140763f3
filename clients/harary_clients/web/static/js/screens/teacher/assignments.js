// The teacher's list of assignments, each with how far the class has got.

import { inWorkingOrder } from "../../assignments/list.js";
import { deadlineText, joined, taskText, taskTitle } from "../../assignments/words.js";
import { h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { button } from "../../widgets/controls.js";
import { icon } from "../../widgets/icons.js";
import { closeOrReopenButton, openAssignmentDetails } from "./assignment-details.js";
import { openSaveLessonDialog } from "./lessons.js";
import { columns, followMarks } from "./marks.js";

/** @typedef {import("./marks.js").Column} Column */

const MOST_ABOVE_THE_BOARDS = 2;

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function createAssignmentList(signal) {
  const element = h("div.stack");
  /** @type {Column[]} */
  let all = [];
  const save = () => openSaveLessonDialog(all);
  const group = (/** @type {string} */ heading, /** @type {Column[]} */ listed) =>
    listed.length > 0 && [h("h2", {}, heading), list(inWorkingOrder(listed))];

  followMarks((marks) => {
    all = columns(marks);
    const [open, closed] = [true, false].map((state) => all.filter(({ open }) => open === state));
    refresh(
      element,
      all.length
        ? button(".small.corner", [icon("save"), t("Save as a lesson")], save)
        : h("p.muted", {}, t("No assignments yet. Press New assignment, or take a ready lesson.")),
      group(t("Open assignments"), open),
      group(t("Closed assignments"), closed),
    );
  }, signal);
  return element;
}

/**
 * The newest open assignments, to stand above the live boards.
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function createProgress(signal) {
  const element = h("div");
  followMarks((marks) => {
    const open = columns(marks).filter((column) => column.open);
    const busy = open.filter(({ given }) => given.some(({ work }) => work.match));
    const shown = (busy.length ? busy : open).slice(-MOST_ABOVE_THE_BOARDS);
    refresh(element, shown.length > 0 && list(shown));
  }, signal);
  return element;
}

/** @param {Column[]} listed */
function list(listed) {
  return h("ul.list.assignments", {}, listed.map(item));
}

/** @param {Column} column */
function item(column) {
  const { assignment, task, puzzle, round, open, deadline, students, given } = column;
  const done = given.filter(({ work }) => work.mark !== null).length;
  const terms = joined([
    round,
    taskText(task, puzzle),
    students && t("Chosen students"),
    open && deadlineText(deadline),
  ]);
  const face = [
    h("span.grow", {}, h("bdi", {}, taskTitle(task)), h("span.muted", {}, terms)),
    h(
      "span.done",
      {},
      h("span.muted", {}, t("{done} of {n} done", { done, n: given.length })),
      h("progress", { value: done, max: given.length || 1, "aria-hidden": true }),
    ),
  ];
  return h(
    "li",
    { "data-assignment": assignment },
    button(".grow.entry", face, () => openAssignmentDetails(assignment)),
    closeOrReopenButton(column, t("Close it")),
  );
}
