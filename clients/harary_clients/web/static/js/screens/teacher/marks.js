// The gradebook's contents, kept up to date while the teacher's view is open.

import { on, request } from "../../net/session.js";
import { toastProblem } from "../../widgets/toasts.js";

/** @typedef {import("../../assignments/list.js").Assignment} Assignment */
/** @typedef {import("../../assignments/list.js").Work} Work */
/** @typedef {{name: string, number: string | null, work: (Work | null)[], total: number}} Row */
/** @typedef {{assignments: Assignment[], rows: Row[]}} Marks */
/** @typedef {Assignment & {given: {name: string, work: Work}[]}} Column */

// A whole term's marks are the largest thing that the page asks for again and again.
const LEAST_PAUSE_MS = 1000;

/** @type {Marks | null} */
let latest = null;

on("welcome", () => (latest = null));
on("marks", (marks) => (latest = marks));

/**
 * Fetch the marks now, and whenever they or the list of students may have changed.
 * @param {AbortSignal} signal
 */
export function keepMarksFresh(signal) {
  let isStale = false;
  let isBusy = false;
  let students = "";

  async function load() {
    isStale = true;
    if (isBusy) return;
    isBusy = true;
    while (isStale && !signal.aborted) {
      isStale = false;
      await request("get_marks").catch(toastProblem);
      await new Promise((resolve) => setTimeout(resolve, LEAST_PAUSE_MS));
    }
    isBusy = false;
  }

  /** @param {{students: object[], others: object[]}} classroom */
  function loadIfStudentsChanged(classroom) {
    const listed = JSON.stringify([classroom.students, classroom.others]);
    if (listed !== students) load();
    students = listed;
  }

  on("assignments", load, signal);
  on("classroom", loadIfStudentsChanged, signal);
}

/**
 * Call `show` with the marks, now and after every change.
 * @param {(marks: Marks) => void} show
 * @param {AbortSignal} signal
 */
export function followMarks(show, signal) {
  if (latest) show(latest);
  on("marks", show, signal);
}

/**
 * Each assignment, with the work of those to whom it was given.
 * @param {Marks} marks
 * @returns {Column[]}
 */
export function columns({ assignments, rows }) {
  return assignments.map((assignment, index) => ({
    ...assignment,
    given: rows.flatMap(({ name, work: { [index]: work } }) => (work ? [{ name, work }] : [])),
  }));
}

/**
 * Keep a dialog up to date with one assignment, and close it if that is deleted.
 * @param {HTMLDialogElement} dialog
 * @param {string} id
 * @param {(column: Column) => void} show
 * @returns {AbortSignal} Aborts when the dialog closes.
 */
export function followInDialog(dialog, id, show) {
  const closing = new AbortController();
  dialog.addEventListener("close", () => closing.abort());
  followMarks((marks) => {
    const column = columns(marks).find(({ assignment }) => assignment === id);
    if (column) show(column);
    else dialog.close();
  }, closing.signal);
  return closing.signal;
}
