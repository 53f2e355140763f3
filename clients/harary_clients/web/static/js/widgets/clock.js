// A player's clock, which counts down by itself for as long as it is on the page.

import { h } from "../dom.js";

const TICK_MS = 100;
const HURRY_SECONDS = 10;

/**
 * @param {import("../net/matches.js").Match} match One with a time control.
 * @param {string} seat
 * @returns {HTMLElement}
 */
export function clockFace({ state: { clocks }, heardAt }, seat) {
  const endsAt = clocks.running.includes(seat) ? heardAt + 1000 * clocks[seat] : null;
  const face = h("span.clock", { role: "timer", "data-ends-at": endsAt });
  show(face, endsAt === null ? clocks[seat] : secondsUntil(endsAt));
  return face;
}

/** @param {number} moment By `performance.now()`. */
function secondsUntil(moment) {
  return Math.max(0, moment - performance.now()) / 1000;
}

/**
 * @param {Element} face
 * @param {number} seconds
 */
function show(face, seconds) {
  const isHurry = seconds < HURRY_SECONDS;
  const whole = Math.floor(seconds);
  const tenths = isHurry ? `.${Math.floor(seconds * 10) % 10}` : "";
  const text = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}${tenths}`;
  if (face.textContent !== text) face.textContent = text;
  face.classList.toggle("hurry", isHurry);
}

setInterval(() => {
  for (const face of document.querySelectorAll(".clock[data-ends-at]")) {
    show(face, secondsUntil(Number(face.getAttribute("data-ends-at"))));
  }
}, TICK_MS);
