// The players of a match: name, stone, whose turn it is, a running clock, and a puzzle's count.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { seatIcon } from "../views/stones.js";
import { SEATS, playerName } from "../wording.js";
import { clockFace } from "./clock.js";

/** @returns {{element: HTMLElement, show: (match: import("../net/matches.js").Match) => void}} */
export function createPlayers() {
  const element = h("div.players");

  function show(match) {
    const { start, state } = match;
    const player = (name, index) => {
      const seat = SEATS[index];
      const run = state.runs?.[index];
      const isOnTurn = !state.result && (run ? run.status === "playing" : state.turn === seat);
      return h(
        isOnTurn ? "div.player.on-turn" : "div.player",
        {},
        h(
          "span.who",
          { title: playerName(name, start.level) },
          !run && seatIcon(seat),
          h("bdi", {}, playerName(name, start.level)),
        ),
        h(
          "span.figures",
          {},
          run && h("span.count", {}, runText(start, run)),
          state.clocks && clockFace(match, seat),
        ),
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
