// What the browser keeps between visits. With storage blocked, it lasts until the page is closed.

/** @typedef {"localStorage" | "sessionStorage"} Shelf The second is for this tab alone. */

// The number is the format's version: a page never reads what another format has stored.
const PREFIX = "harary.1.";
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Shelf} [shelf]
 * @returns {any} What was remembered, or null.
 */
export function recall(key, shelf = "localStorage") {
  try {
    return unsaved.get(shelf + key) ?? JSON.parse(window[shelf].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {any} value Plain data.
 * @param {Shelf} [shelf]
 */
export function remember(key, value, shelf = "localStorage") {
  try {
    window[shelf].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(shelf + key, value);
  }
}
