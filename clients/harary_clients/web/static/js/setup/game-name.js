// A game's name, NAME[:key=value,...], taken apart for the fields and put together again. The
// server checks it.

/** @typedef {{base: string, options: Record<string, string>}} ParsedName */

/**
 * @param {string} name In its canonical spelling.
 * @returns {ParsedName}
 */
export function parseGameName(name) {
  const [base, listed] = name.split(":");
  const pairs = listed ? listed.split(",").map((option) => option.split("=")) : [];
  return { base, options: Object.fromEntries(pairs) };
}

/**
 * @param {ParsedName} parsed Empty options are left out.
 * @returns {string}
 */
export function formatGameName({ base, options }) {
  const listed = Object.entries(options).filter(([, value]) => value);
  return listed.length ? `${base}:${listed.map((pair) => pair.join("="))}` : base;
}
