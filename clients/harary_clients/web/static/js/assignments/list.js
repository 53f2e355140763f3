// The assignments that the server keeps this tab informed of: a student's own, or for a teacher all.

import { on, request, session } from "../net/session.js";
import { toastProblem } from "../widgets/toasts.js";

/**
 * @typedef {object} Task These types are those of the protocol's `assignments`.
 * @property {string} title
 * @property {string} instructions
 * @property {string} game
 * @property {object | null} definition
 * @property {string[]} moves
 * @property {"engine" | "solo" | "pairs" | "pairing"} mode
 * @property {"first" | "second"} seat
 * @property {number} level
 * @property {{per_move?: number, total?: number, increment?: number} | null} clock
 * @property {number} attempts
 * @property {"win" | "draw"} goal
 * @property {number | null} depth
 */
/** @typedef {{mark: number | null, cost: number | null, optimum: number | null}} Score */
/** @typedef {Score & {attempt: string, matches: string[], struck: boolean, pairing: string | null}} Attempt */
/** @typedef {Score & {attempts: Attempt[], attempts_left: number, match: string | null}} Work */
/**
 * @typedef {object} Assignment
 * @property {string} assignment
 * @property {Task} task
 * @property {boolean} puzzle
 * @property {number} created
 * @property {string | null} round
 * @property {number | null} deadline
 * @property {boolean} open
 * @property {string[] | null} students
 * @property {number | null} positions
 * @property {Work | null} work
 */

/** @type {Assignment[] | null} */
let latest = null;

on("welcome", () => (latest = null));
on("assignments", ({ assignments }) => (latest = assignments));
on("online", () => {
  if (session.role !== "guest") request("get_assignments", { follow: true }).catch(toastProblem);
});

/**
 * Call `show` with the assignments, the newest first, now and after every change.
 * @param {(assignments: Assignment[]) => void} show
 * @param {AbortSignal} [signal]
 */
export function followAssignments(show, signal) {
  if (latest) show(latest);
  on("assignments", ({ assignments }) => show(assignments), signal);
}

export function knownAssignments() {
  return latest ?? [];
}

/** @param {string | null} id */
export function findAssignment(id) {
  return knownAssignments().find(({ assignment }) => assignment === id);
}

/**
 * The latest day's assignments first, and those of one day in the order in which they were set.
 * @template {Assignment} Item
 * @param {Item[]} assignments
 */
export function inWorkingOrder(assignments) {
  const day = (/** @type {Item} */ { created }) => new Date(1000 * created).setHours(0, 0, 0, 0);
  return [...assignments].sort((a, b) => day(b) - day(a) || a.created - b.created);
}
