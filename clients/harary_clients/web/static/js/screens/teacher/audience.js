// The fields that say who is to do an assignment, and by when.

import { h } from "../../dom.js";
import { language, t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { checkbox, field, select } from "../../widgets/controls.js";

/** @typedef {{name: string, number: string | null, code: string | null, removed: boolean}} Student */
/** @typedef {{roster: boolean, students: Student[], others: Student[]}} Classroom */

/**
 * The roster, or without one all who have been here; by number, and then by name.
 * @param {Classroom} classroom
 */
export function classList({ roster, students, others }) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return [...students, ...(roster ? [] : others)].sort(
    (a, b) => compare(a.number ?? "", b.number ?? "") || compare(a.name, b.name),
  );
}

/** @returns {Promise<string[]>} Those who can come in. */
export async function classNames() {
  const listed = classList(await request("get_classroom"));
  return listed.filter(({ removed }) => !removed).map(({ name }) => name);
}

/**
 * `chosen` gives the fields of `set_assignment`, or fails with what is wrong with them.
 * @param {string[]} names
 * @param {string} startLabel
 */
export function createAudience(names, startLabel) {
  const list = createChecklist(names);
  const choices = Object.entries({ all: t("Everybody"), chosen: t("Chosen students") });
  const whom = select(choices, "all", (value) => (list.element.hidden = value === "all"));
  const deadline = createDeadline(null);
  const start = checkbox(startLabel, true);
  list.element.hidden = true;

  function chosen() {
    const students = whom.value === "all" ? undefined : list.chosen().map((index) => names[index]);
    if (students?.length === 0) throw new Error(t("Choose at least one student."));
    return { students, deadline: deadline.chosen(), start: start.input.checked };
  }

  const fields = h("div.fields.audience", {}, field(t("Given to"), whom), deadline.element);
  const element = h("div.stack", {}, fields, list.element, start.element);
  return { element, deadline: deadline.element, start: start.element, chosen };
}

/**
 * `chosen` gives the indices of the labels that are ticked.
 * @param {import("../../dom.js").Child[]} labels
 * @param {(index: number) => boolean} [isTicked]
 */
export function createChecklist(labels, isTicked = () => false) {
  const boxes = labels.map((label, index) => checkbox(label, isTicked(index)));
  const items = boxes.map((box) => box.element);
  return {
    element: /** @type {HTMLElement} */ (h("div.checklist", {}, items)),
    inputs: boxes.map(({ input }) => input),
    chosen: () => boxes.flatMap(({ input }, index) => (input.checked ? [index] : [])),
  };
}

/**
 * A date and time in the browser's time zone. `chosen` gives it in seconds since 1970.
 * @param {number | null} initial
 */
export function createDeadline(initial) {
  const value = initial ? localTime(new Date(1000 * initial)) : "";
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "datetime-local", value, max: "2999-12-31T23:59" });
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

  function chosen() {
    if (!input.value) return undefined;
    const moment = new Date(input.value).getTime();
    if (moment <= Date.now()) throw new Error(t("That deadline has already passed."));
    return moment / 1000;
  }

  const element = field(t("Deadline, if any ({zone})", { zone }), input);
  return { element, chosen, isChanged: () => input.value !== value };
}

/** @param {Date} date */
function localTime(date) {
  const shifted = new Date(date.getTime() - 60_000 * date.getTimezoneOffset());
  return shifted.toISOString().slice(0, "2030-01-01T00:00".length);
}
