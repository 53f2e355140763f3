// A student's assignments: the card at the top of the page, and what follows an attempt.

import { h, refresh } from "../dom.js";
import { t } from "../i18n.js";
import { on, request } from "../net/session.js";
import { currentRoute, goToMatch, shownMatch } from "../router.js";
import { button } from "../widgets/controls.js";
import { toast } from "../widgets/toasts.js";
import { findAssignment, followAssignments, inWorkingOrder } from "./list.js";
import {
  attemptsLeftText,
  costBesideOptimum,
  deadlineText,
  markTag,
  markText,
  taskText,
  taskTitle,
} from "./words.js";

/** @typedef {import("./list.js").Assignment} Assignment */
/** @typedef {Assignment & {work: import("./list.js").Work}} Own */

/**
 * @param {AbortSignal} signal
 * @returns {HTMLElement} Empty while the user has no assignments.
 */
export function createAssignmentsCard(signal) {
  const toDo = h("ul.list.work");
  const summary = h("summary");
  const done = h("ul.list.work");
  const results = h("details", {}, summary, done);
  const heading = h("h2", {}, t("Your assignments"));
  const card = h("section.card.my-assignments", { hidden: true }, heading, toDo, results);

  followAssignments((all) => {
    const own = inWorkingOrder(all.filter(isOwn));
    const waiting = own.filter(isToDo);
    const finished = own.filter((assignment) => !isToDo(assignment));
    const total = markText(own.reduce((sum, { work }) => sum + (work.mark ?? 0), 0));
    refresh(toDo, waiting.length ? waiting.map(item) : h("li.muted", {}, t("Nothing to do now.")));
    refresh(
      summary,
      t("Finished assignments · your total is {total} of {n}", { total, n: own.length }),
    );
    refresh(done, finished.map(item));
    results.hidden = !finished.length;
    card.hidden = !own.length;
  }, signal);
  return card;
}

/** On the screens that have no such card, say what has been set; but not over other work. */
export function announceAssignments() {
  /** @type {Set<string> | null} */
  let known = null;
  /** @type {HTMLElement | undefined} */
  let note;
  on("welcome", () => (known = null));
  followAssignments((all) => {
    const waiting = all.filter(isOwn).filter(isToDo);
    const fresh = waiting.filter(({ assignment, work }) => !known?.has(assignment) && !work.match);
    const isAtWork = waiting.some(({ work }) => work.match && work.match === shownMatch());
    if (known && fresh.length && currentRoute().screen && !isAtWork) {
      const titles = fresh.map(({ task }) => taskTitle(task)).join(", ");
      note?.remove();
      note = toast(t("New assignment: {titles}", { titles }));
      note.append(homeLink(".small"));
    }
    known = new Set(waiting.map(({ assignment }) => assignment));
  });
}

/**
 * What the teacher asks for, to stand beside a match.
 * @param {string | null} id The assignment's, if the match belongs to one.
 * @returns {import("../dom.js").Child}
 */
export function assignmentBrief(id) {
  const assignment = findAssignment(id);
  if (!assignment) return null;
  const { task, puzzle } = assignment;
  return [
    h("strong", {}, h("bdi", {}, taskTitle(task))),
    h("p.muted", { dir: "auto" }, task.instructions || taskText(task, puzzle)),
  ];
}

/**
 * What a student can do when a match of an assignment has ended.
 * @param {string} id The assignment's.
 * @returns {import("../dom.js").Child}
 */
export function afterAttempt(id) {
  const assignment = findAssignment(id);
  if (!assignment || !isOwn(assignment)) return homeLink(".grow");
  const isUnfinished = isToDo(assignment);
  return [
    h("p.row.standing", {}, standing(assignment)),
    canImprove(assignment) && beginButton(assignment, isUnfinished ? ".primary.grow" : ".grow"),
    homeLink(isUnfinished ? ".grow" : ".primary.grow"),
  ];
}

/**
 * The student's mark so far, the attempts that are left, and the deadline.
 * @param {Own} assignment
 * @returns {import("../dom.js").Child}
 */
export function standing(assignment) {
  const { work, deadline, open } = assignment;
  const isOpen = open || work.attempts_left > 0;
  const facts = [
    costBesideOptimum(work),
    work.attempts.some(({ struck }) => struck) && t("The teacher has struck a result"),
    !isOpen && work.mark === null && t("No longer open"),
    isOpen &&
      !work.match &&
      (work.mark !== 1 || canImprove(assignment)) &&
      attemptsLeftText(work.attempts_left),
    open && canImprove(assignment) && deadlineText(deadline),
  ];
  const shown = facts.filter(Boolean).map((fact) => h("span.muted", {}, fact));
  return [work.mark !== null && markTag(work.mark), shown];
}

/**
 * @param {Assignment} assignment
 * @returns {assignment is Own}
 */
export function isOwn(assignment) {
  return Boolean(assignment.work);
}

/** @param {string} classes */
export function homeLink(classes) {
  return h(`a.button${classes}`, { href: "#/" }, t("Your assignments"));
}

/** @param {Own} assignment */
function isToDo({ work }) {
  return work.match !== null || (work.attempts_left > 0 && work.mark !== 1);
}

/** @param {Own} assignment A solution that is too long earns the mark, but can be bettered. */
function canImprove(assignment) {
  const { attempts_left: left, cost, optimum } = assignment.work;
  return isToDo(assignment) || (left > 0 && cost !== null && cost !== optimum);
}

/** @param {Own} assignment */
function item(assignment) {
  const { task, puzzle, work } = assignment;
  const lastMatch = work.attempts.at(-1)?.matches.at(-1);
  return h(
    "li",
    { "data-assignment": assignment.assignment },
    h(
      "div.grow",
      {},
      h("strong", {}, h("bdi", {}, taskTitle(task))),
      isToDo(assignment) && h("span.muted", {}, taskText(task, puzzle)),
      isToDo(assignment) && task.instructions && h("p", { dir: "auto" }, task.instructions),
      h("p.row.standing", {}, standing(assignment)),
    ),
    canImprove(assignment)
      ? beginButton(assignment, isToDo(assignment) ? ".primary" : ".small")
      : lastMatch && h("a.button.small", { href: `#/game/${lastMatch}` }, t("Replay")),
  );
}

/**
 * @param {Own} assignment
 * @param {string} classes
 */
function beginButton({ assignment, task, work }, classes) {
  const label = work.match ? t("Continue") : work.attempts.length ? t("Try again") : t("Start");
  if (task.mode === "pairing") {
    return h(`a.button${classes}`, { href: `#/pairing/${assignment}` }, label);
  }
  return button(classes, label, async () => {
    goToMatch((await request("begin_attempt", { assignment })).match);
  });
}
