// The games on offer, asked of the server once.

import { request } from "./session.js";

/** @typedef {import("../views/view.js").GameInfo & {puzzle: boolean}} GameInfo */

// The server lists one game for each name; these show what the options can do.
const VARIANTS = [
  "mnk:k=5,board=9x9,grid=hex",
  "animal:shape=XXXX,board=10x6,grid=triangle",
  "skinny:board=6x6,wrap=torus",
];

/** @type {Promise<GameInfo[]> | null} */
let loading = null;

/** @returns {Promise<GameInfo[]>} */
export function catalogue() {
  loading ??= load().catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

async function load() {
  const [{ games }, ...variants] = await Promise.all([
    request("get_games"),
    ...VARIANTS.map((game) => request("get_position", { game })),
  ]);
  return [...games, ...variants.map(({ info }) => info)];
}
