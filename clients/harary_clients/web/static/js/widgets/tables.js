// Tables of standings, and lists of matches.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { session } from "../net/session.js";
import { playersText, rulesText, verdictText } from "../wording.js";

/**
 * @param {string[]} headings
 * @param {import("../dom.js").Child[][]} rows
 * @param {number} nameColumn The column that is read as text; the others are figures.
 * @returns {HTMLElement}
 */
export function table(headings, rows, nameColumn) {
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h(tag, { class: at === nameColumn && "name" }, h("bdi", {}, cell))),
    );
  const body = rows.map((row) => line("td", row));
  const head = h("thead", {}, line("th", headings));
  return h("div.scrolls", {}, h("table", {}, head, h("tbody", {}, body)));
}

/**
 * The standings that tournament directors have published.
 * @returns {HTMLElement[]}
 */
export function tournamentCards() {
  return (session.lobby?.tables ?? []).map(({ title, status, columns, rows }) => {
    const names = rows[0].findIndex((cell) => !/^[\d\s.=]*$/.test(cell));
    const heading = h("div.row", {}, h("h2.grow", {}, title), status && h("span.tag", {}, status));
    return h("section.card.stack", {}, heading, table(columns, rows, names));
  });
}

/**
 * Finished matches, each a link to its replay.
 * @param {any[]} matches As in the `matches` message.
 * @returns {HTMLElement}
 */
export function finishedList(matches) {
  if (!matches.length) return h("p.muted", {}, t("No finished games yet."));
  const item = (match) =>
    h(
      "li",
      {},
      h(
        "a.grow.plain",
        { href: `#/game/${match.match}` },
        playersText(match),
        h("span.muted", {}, rulesText(match.title), match.practice && ` · ${t("Practice")}`),
      ),
      h("span.tag", {}, verdictText(match, match.result, session.name)),
    );
  return h("ul.list", {}, matches.map(item));
}
