// The matches that this tab plays or watches, kept up to date across reconnections.

import { ENGINE } from "../wording.js";
import { on, request, session } from "./session.js";

/**
 * @typedef {object} Match
 * @property {any} start The `start` message.
 * @property {any} state The latest `state` message.
 * @property {number} heardAt When that came, by `performance.now()`.
 * @property {import("../views/view.js").GameInfo} info
 */

/** @type {Map<string, Match>} */
const matches = new Map();
const isMineAndLive = (match) => Boolean(match?.start.seat && match.state && !match.state.result);

// The server sends everything again after a `welcome`, which may be for another player.
on("welcome", () => matches.clear());
on("start", (start) => {
  matches.set(start.match, { start, state: null, heardAt: 0, info: { ...start, setup: start } });
});
on("state", (state) => {
  const match = matches.get(state.match);
  if (match) Object.assign(match, { state, heardAt: performance.now() });
});
on("optimum", ({ match, optimum, optimum_proved }) => {
  Object.assign(matches.get(match)?.state ?? {}, { optimum, optimum_proved });
});

/** @returns {Match[]} This player's unfinished matches, oldest first. */
export function myMatches() {
  return [...matches.values()].filter(isMineAndLive);
}

/**
 * Whether a match is practice or homework that may lie unseen.
 * @param {any} start The `start` message.
 */
export function canWait({ practice, assignment, clock, players }) {
  const hasPartner = players.length > 1 && !players.includes(ENGINE);
  return !clock && (practice || (assignment && !hasPartner));
}

/**
 * Call `show` with a match, now and after every change, until `signal` ends it.
 * @param {string} id
 * @param {{show: (match: Match) => void, fail: (error: Error) => void}} follower
 * @param {AbortSignal} signal
 */
export function followMatch(id, { show, fail }, signal) {
  const report = () => matches.get(id)?.state && show(matches.get(id));
  const watch = () => request("watch", { match: id }).catch(fail);
  for (const type of ["state", "optimum"])
    on(type, ({ match }) => match === id && report(), signal);
  on("online", watch, signal);
  signal.addEventListener("abort", () => {
    if (isMineAndLive(matches.get(id))) return;
    matches.delete(id);
    if (session.status === "online") request("unwatch", { match: id }).catch(() => {});
  });
  if (matches.get(id)?.start.seat) report();
  else if (session.status === "online") watch();
}
