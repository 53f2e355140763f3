// Notices that must be seen and answered even while a dialog is open. A modal dialog makes all else
// inert, whatever its z-index, so they move into it.

import { h } from "../dom.js";

/** @type {Map<HTMLElement, HTMLElement>} Each notice, with its place on the page. */
const places = new Map();

/**
 * @param {HTMLElement} notices
 * @returns {HTMLElement} What to put on the page in place of `notices`.
 */
export function keepAboveDialogs(notices) {
  const place = h("div.on-top", {}, notices);
  places.set(notices, place);
  return place;
}

/** Call this whenever a dialog has opened or closed. */
export function raiseNotices() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  for (const [notices, place] of places) (dialog ?? place).prepend(notices);
}
