// Notes in the corner of the page, which do not interrupt a game.

import { h } from "../dom.js";
import { problemText } from "../wording.js";

const SHOWN_MS = 6000;

export const toasts = h("div.toasts.stack", { "aria-live": "polite" });

/**
 * A note that stays until it is removed.
 * @param {import("../dom.js").Child[]} children
 * @returns {HTMLElement}
 */
export function pinToast(...children) {
  return toasts.appendChild(h("div.toast.card.stack", {}, children));
}

/**
 * A note that goes by itself.
 * @param {string} text
 * @returns {HTMLElement}
 */
export function toast(text) {
  const note = pinToast(text);
  note.onclick = () => note.remove();
  setTimeout(() => note.remove(), SHOWN_MS);
  return note;
}

/** @param {Error & {code?: string}} error */
export function toastProblem(error) {
  if (error.code !== "cancelled") toast(problemText(error)).classList.add("failure");
}
