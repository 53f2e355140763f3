// A game against a pairing: the page answers each stone with its partner.

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { asPoints } from "../../views/diagram.js";
import { cellName } from "../../views/grids.js";
import { MARK, turnText } from "./words.js";

/**
 * @param {import("./bench.js").Bench} bench
 * @param {any} report The server's `pairing`.
 * @param {() => void} onChange
 */
export async function createSparring(bench, { board, moves, pairs, against }, onChange) {
  const named = pairs.map((pair) => pair.map(cellName));
  const partners = new Map(named.flatMap((pair) => [pair, [pair[1], pair[0]]]));
  let [position, remark, isMoving] = [null, "", false];

  async function advance(played) {
    const ask = (moves) => request("get_position", { game: board, moves });
    position = await ask(played);
    while (position.turn && position.turn !== against) {
      position = await ask([...position.moves, answer()]);
    }
  }

  /** The partner of the latest stone that has one free; else a cell that the pairing can spare. */
  function answer() {
    const { legal } = position;
    const own = bench.stones(position.moves).filter(({ seat }) => seat === against);
    const cell = own.map(({ cell }) => cell).findLast((cell) => legal.includes(partners.get(cell)));
    const reply = partners.get(cell) ?? legal.find((free) => !partners.has(free)) ?? legal[0];
    remark = cell
      ? t("{reply} is the partner of {cell}.", { reply, cell })
      : t("No partner is free, so {reply} is a spare move.", { reply });
    return reply;
  }

  await advance(moves);
  return {
    async play(cell) {
      if (isMoving || !position.legal.includes(cell)) return;
      isMoving = true;
      await advance([...position.moves, cell]).finally(() => (isMoving = false));
      onChange();
    },
    /** @returns {import("../../views/diagram.js").Figure} */
    figure() {
      const { winning_set: won } = position.info.position;
      const marks = new Map(position.moves.slice(-1).map((cell) => [cell, { kind: "latest" }]));
      return { stones: bench.stones(position.moves), marks, shapes: asPoints(won ? [won] : []) };
    },
    status() {
      const { result } = position;
      const [beaten, held] = [t("You beat the pairing."), t("The pairing held.")];
      const [headline, detail] = result
        ? [result.winner === against ? beaten : held, turnText(position)]
        : [t("You are {side}. Build the shape!", { side: MARK[against] }), remark];
      return [h("strong", {}, headline), h("span.muted", {}, detail)];
    },
  };
}
