// The players of a match: name, stone, whose turn it is, a running clock, and a puzzle's count.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { seatIcon } from "../views/stones.js";
import { SEATS, playerName } from "../wording.js";

const TICK_MS = 100;
const HURRY_SECONDS = 10;

/**
 * @param {AbortSignal} signal Stops the clocks.
 * @returns {{element: HTMLElement, show: (match: import("../net/matches.js").Match) => void}}
 */
export function createPlayers(signal) {
  const element = h("div.players");
  let ticks = [];
  const timer = setInterval(() => ticks.forEach((tick) => tick()), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  function clock({ clocks }, heardAt, seat) {
    const face = h("span.clock", { role: "timer" });
    const tick = () => {
      const used = clocks.running.includes(seat) ? (performance.now() - heardAt) / 1000 : 0;
      const seconds = Math.max(0, clocks[seat] - used);
      if (face.textContent !== clockFace(seconds)) face.textContent = clockFace(seconds);
      face.classList.toggle("hurry", seconds < HURRY_SECONDS);
    };
    tick();
    ticks.push(tick);
    return face;
  }

  function show({ start, state, heardAt }) {
    ticks = [];
    const player = (name, index) => {
      const seat = SEATS[index];
      const run = state.runs?.[index];
      const isOnTurn = !state.result && (run ? run.status === "playing" : state.turn === seat);
      return h(
        isOnTurn ? "div.player.on-turn" : "div.player",
        {},
        !run && seatIcon(seat),
        h("bdi.grow", {}, playerName(name, start.level)),
        run && h("span.count", {}, runText(start, run)),
        state.clocks && clock(state, heardAt, seat),
      );
    };
    fill(element, start.players.map(player));
  }

  return { element, show };
}

/**
 * A puzzle's cost in its own unit.
 * @param {{minimize?: string}} setup
 * @param {number | string} n
 */
export function costText(setup, n) {
  return setup.minimize === "time" ? t("time {n}", { n }) : t("{n} {n|move|moves}", { n });
}

function runText(start, { status, cost, move_count: moves }) {
  const count = cost === null ? costText({}, moves) : costText(start, cost);
  return status === "solved" ? `✓ ${count}` : count;
}

function clockFace(seconds) {
  const tenths = Math.floor(seconds * 10);
  const whole = Math.floor(seconds);
  const face = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  return seconds < HURRY_SECONDS ? `${face}.${tenths % 10}` : face;
}
