// The landscape of a river puzzle, and where things stand in it. The near bank is at the bottom.

import { svg } from "../dom.js";
import { placeName } from "../wording.js";

/** @typedef {{x: number, y: number}} Spot */

export const SLOT_WIDTH = 64;
const SLOT_HEIGHT = 72;
const ROOM_FOR_NAME = 22;
const LEAST_WIDTH = 6 * SLOT_WIDTH;
const BOAT_HEIGHT = 92;

/**
 * @param {string[]} places From the near bank to the far one.
 * @param {number} slots How many figures a place must hold.
 * @param {boolean} isBridge Whether the boat is a torch, carried over a bridge.
 */
export function createScene(places, slots, isBridge) {
  const rows = Math.ceil(slots / Math.max(8, Math.ceil(Math.sqrt(4 * slots))));
  const columns = Math.ceil(slots / rows);
  const width = Math.max(LEAST_WIDTH, columns * SLOT_WIDTH) + 24;
  const landHeight = rows * SLOT_HEIGHT + ROOM_FOR_NAME;
  const waterHeight = places.length > 2 ? 1.25 * BOAT_HEIGHT : 0.42 * width;
  const height = places.length * (landHeight + waterHeight) - waterHeight;
  const top = (place) => (places.length - 1 - places.indexOf(place)) * (landHeight + waterHeight);

  function land(place) {
    const inset = place === places[0] || place === places.at(-1) ? 0 : 6;
    const shape = { x: inset, y: top(place), width: width - 2 * inset, height: landHeight };
    return [
      svg(inset ? "rect.island" : "rect.bank", { ...shape, rx: inset ? 30 : 10 }),
      svg("text.place", { x: 12 + 3 * inset, y: top(place) + 13 }, placeName(place)),
    ];
  }

  function ripples(place) {
    const y = top(place) + landHeight;
    const wave = (across, down) => `M${across * width} ${y + down * waterHeight}q8-6 16 0t16 0`;
    const d = wave(0.06, 0.3) + wave(0.13, 0.72) + wave(0.8, 0.25) + wave(0.86, 0.66);
    return svg("path.ripples", { d });
  }

  const planks = `M${width / 2} ${landHeight}v${waterHeight}`;
  const isMooredBelow = (place) => place !== places[0];
  const mooring = (place) => ({
    x: width / 2,
    y: (isMooredBelow(place) ? top(place) + landHeight : top(place) - BOAT_HEIGHT) + 32,
  });
  return {
    width,
    height,
    backdrop: [
      svg("rect.water", { y: 10, width, height: height - 20 }),
      places.slice(1).map(ripples),
      places.map(land),
      isBridge && [svg("path.beams", { d: planks }), svg("path.planks", { d: planks })],
    ],
    /** @type {(place: string, slot: number) => Spot} */
    standing: (place, slot) => ({
      x: width / 2 + ((slot % columns) - (columns - 1) / 2) * SLOT_WIDTH,
      y: top(place) + ROOM_FOR_NAME + Math.floor(slot / columns) * SLOT_HEIGHT + 26,
    }),
    /** @type {(place: string) => Spot} Where a passenger in the middle of the boat sits. */
    mooring,
    /** @type {(place: string) => string} A jetty that shows which shore the boat belongs to. */
    jetty: (place) =>
      `M${width / 2} ${mooring(place).y + (isMooredBelow(place) ? -32 : 30)}v${isMooredBelow(place) ? 60 : 32}`,
  };
}

/**
 * The boat or the torch, drawn about the place of a passenger in the middle.
 * @param {number} width
 * @param {boolean} isBridge
 * @returns {SVGElement[]}
 */
export function vessel(width, isBridge) {
  const half = width / 2;
  if (isBridge) {
    return [
      svg("rect.glow", { x: -half, y: -28, width, height: 80, rx: 36 }),
      svg("path.handle", { d: `M${half - 4} 4v26` }),
      svg("path.flame", { d: `M${half - 4} -22c12 12 11 26 0 26s-12-12-4-18z` }),
    ];
  }
  return [
    svg("path.hull", { d: `M${-half - 14} 18H${half + 14}q-6 32-34 32H${20 - half}q-28 0-34-32z` }),
  ];
}
