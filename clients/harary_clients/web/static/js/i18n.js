// The page's language. Sentences are written in English where they are used, and lang/ja.js maps
// each of them to Japanese.

import { JAPANESE } from "./lang/ja.js";
import { recall, remember } from "./storage.js";

/** @type {"en" | "ja"} */
export const language =
  recall("language") ??
  navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => ["en", "ja"].includes(tag)) ??
  "en";

/**
 * A sentence in the page's language, with each {name} replaced by its value. In English,
 * {n|move|moves} chooses a word by the number n.
 * @param {string} english
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function t(english, values = {}) {
  const sentence = (language === "ja" && JAPANESE[english]) || english;
  return sentence.replace(/\{(\w+)(?:\|(.*?)\|(.*?))?\}/g, (_, name, one, many) => {
    if (one === undefined) return String(values[name]);
    return values[name] === 1 ? one : many;
  });
}

/** Change to the other language. Reloading is safe, because every game resumes. */
export function switchLanguage() {
  remember("language", language === "ja" ? "en" : "ja");
  location.reload();
}
