// The gradebook: a row for each student and a column for each assignment.

import {
  costBesideOptimum,
  joined,
  markClass,
  markText,
  taskTitle,
} from "../../assignments/words.js";
import { h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { button, field, select, setChoices } from "../../widgets/controls.js";
import { openAssignmentDetails } from "./assignment-details.js";
import { columns, followMarks } from "./marks.js";
import { openResult } from "./result.js";
import { csvButton } from "./results.js";

/** @typedef {import("./marks.js").Marks} Marks */
/** @typedef {import("./marks.js").Column} Column */

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function createGradebook(signal) {
  /** @type {Marks} */
  let marks;
  const rounds = select([], "", show);
  const round = () => rounds.value || undefined;
  const sheet = h("table");

  function show() {
    const shown = ofRound(marks, round());
    const none = h("caption.muted", {}, t("Only assignments give marks, and there are none yet."));
    refresh(sheet, shown.assignments.length ? tableParts(shown) : none);
  }

  followMarks((latest) => {
    marks = latest;
    const names = new Set(marks.assignments.flatMap(({ round }) => round ?? []));
    /** @type {import("../../widgets/controls.js").Choice[]} */
    const choices = [["", t("The whole term")]];
    for (const name of names) choices.push([name, name]);
    if (choices.length !== rounds.length) setChoices(rounds, choices, rounds.value);
    show();
  }, signal);

  const legend = t("Under a mark: moves taken / optimum. Press a mark to strike or reopen it.");
  const frame = h("div.gradebook", {}, sheet);
  // The newest assignments are on the right.
  requestAnimationFrame(() => (frame.scrollLeft = frame.scrollWidth));
  return h(
    "div.stack",
    {},
    h(
      "div.row.level",
      {},
      field(t("Marks for"), rounds),
      csvButton(t("Marks"), "marks", round),
      h("p.muted.grow", {}, legend),
    ),
    frame,
  );
}

/**
 * @param {Marks} marks
 * @param {string | undefined} round
 * @returns {Marks}
 */
function ofRound(marks, round) {
  if (!round) return marks;
  const isShown = marks.assignments.map((assignment) => assignment.round === round);
  const rows = marks.rows.map((row) => {
    const work = row.work.filter((_, index) => isShown[index]);
    return { ...row, work, total: sum(work.map((one) => one?.mark ?? 0)) };
  });
  return { assignments: marks.assignments.filter((_, index) => isShown[index]), rows };
}

/** @param {Marks} marks */
function tableParts(marks) {
  const listed = columns(marks);
  const hasNumbers = marks.rows.some(({ number }) => number);
  /** @type {(number: string | null, name: string) => HTMLElement} */
  const who = (number, name) =>
    h("th.who", { scope: "row" }, hasNumbers && h("span.muted", {}, number), h("bdi", {}, name));
  const line = (/** @type {import("./marks.js").Row} */ { name, number, work, total }) =>
    h(
      "tr",
      {},
      who(number, name),
      work.map((one, index) => h("td", {}, one && cell(listed[index].assignment, name, one))),
      h("td.total", {}, markText(total)),
    );
  const top = [who(t("No."), t("Name")), listed.map(heading), h("th.total", {}, t("Total"))];
  const bottom = [who(null, t("Average")), listed.map(average), h("td.total")];
  return [
    h("thead", {}, h("tr", {}, top)),
    h("tbody", {}, marks.rows.map(line)),
    h("tfoot", {}, h("tr", {}, bottom)),
  ];
}

/** @param {Column} column */
function heading({ assignment, task, round }) {
  const label = [h("span.muted", {}, round), h("bdi", {}, taskTitle(task))];
  const attributes = { title: taskTitle(task), "data-assignment": assignment };
  const open = () => openAssignmentDetails(assignment);
  return h("th", { scope: "col" }, button("", label, open, attributes));
}

/**
 * @param {string} assignment
 * @param {string} name
 * @param {import("./marks.js").Work} work
 */
function cell(assignment, name, work) {
  const { mark, cost, optimum, match, attempts } = work;
  const isStruck = attempts.some(({ struck }) => struck);
  const blank = match ? t("playing") : isStruck ? t("struck") : "–";
  const face = [
    mark === null ? h("small", {}, blank) : markText(mark),
    cost !== null && h("small", {}, `${cost} / ${optimum ?? "?"}`),
  ];
  return button(
    mark === null ? "" : `.${markClass(mark)}`,
    face,
    () => openResult(assignment, name),
    {
      title: joined([name, costBesideOptimum(work)]),
      "data-assignment": assignment,
    },
  );
}

/** @param {Column} column Only those who have a mark are counted. */
function average({ given }) {
  const marks = given.flatMap(({ work }) => work.mark ?? []);
  return h("td", {}, marks.length > 0 && markText(sum(marks) / marks.length));
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
