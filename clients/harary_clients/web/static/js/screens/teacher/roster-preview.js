// A roster file before it is loaded: the teacher picks its columns and sees what would change.

import { fill, h } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { checkbox, field, numbers, select } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { problemText } from "../../wording.js";

/** @typedef {{name_columns: number[], id_column: number | null, first_row: number}} Layout */
/** @typedef {{name: string, number: string | null}} Listed */
/**
 * @typedef {object} Preview
 * @property {string[][]} rows
 * @property {Layout} layout
 * @property {string | null} problem
 * @property {Listed[]} added
 * @property {Listed[]} kept
 * @property {Listed[]} dropped
 * @property {string[]} put_out
 * @property {string[]} unverified
 */

/** @param {string} csv */
export async function openRosterPreview(csv) {
  const [{ rows, layout: likeliest, problem }, { students }] = await Promise.all([
    request("preview_roster", { csv }),
    request("get_classroom"),
  ]);
  if (!likeliest) throw new Error(problem ?? t("That file is empty. Nothing has changed."));
  const fields = createLayoutFields(rows, likeliest, update);
  const sheet = h("div.roster-file");
  const changes = h("div.stack", { role: "status" });
  const keepMarks = checkbox(t("That work was theirs: keep its marks"), false);

  /** @param {Preview} preview */
  function show(preview) {
    const { problem: message, added, kept, dropped, put_out: putOut, unverified } = preview;
    if (message) {
      return fill(changes, h("p.problem", {}, problemText({ code: "bad_roster", message })));
    }
    const listed = [...added, ...kept];
    const unnumbered = listed.filter(({ number }) => !number).map(listedText);
    fill(
      changes,
      unnumbered.length < listed.length && group(t("Have no number"), "partly", unnumbered),
      group(
        t("Will be renamed, and keep the code and the marks"),
        "partly",
        renamings(kept, students),
      ),
      group(t("Will be added"), "good", added.map(listedText)),
      group(t("Will be dropped"), "bad", dropped.map(listedText)),
      group(t("Will be signed out"), "bad", putOut),
      kept.length > 0 &&
        h("p", {}, t("{n} {n|stays|stay}, with the same code.", { n: kept.length })),
      group(t("Have worked under their name without a code"), "partly", unverified),
      unverified.length > 0 && keepMarks.element,
    );
  }

  async function update() {
    const layout = fields.chosen();
    fill(sheet, fileTable(rows, layout));
    try {
      const preview = await request("preview_roster", { csv, layout });
      if (JSON.stringify(layout) === JSON.stringify(fields.chosen())) show(preview);
    } catch (error) {
      fill(changes, h("p.problem", {}, problemText(/** @type {Error} */ (error))));
    }
  }

  await update();
  openDialog({
    title: t("Check the roster"),
    body: [fields.element, sheet, changes],
    classes: ".roomy",
    confirm: t("Use this roster"),
    onConfirm: () =>
      request("set_roster", { csv, layout: fields.chosen(), keep_marks: keepMarks.input.checked }),
  });
}

/**
 * @param {string[][]} rows
 * @param {Layout} initial
 * @param {() => void} onChange
 */
function createLayoutFields(rows, initial, onChange) {
  const headings = rows[Math.max(0, initial.first_row - 1)];
  /** @type {import("../../widgets/controls.js").Choice[]} */
  const columns = headings.map((text, index) => [index, `${columnLetter(index)}: ${text}`]);
  const optional = (/** @type {number | null} */ column) =>
    select([["", t("None")], ...columns], column ?? "", onChange);
  const name = select(columns, initial.name_columns[0], onChange);
  const rest = optional(initial.name_columns[1]);
  const number = optional(initial.id_column);
  const first = select(numbers(1, rows.length), initial.first_row + 1, onChange);
  const element = h(
    "div.fields.layout",
    {},
    field(t("Name"), name),
    field(t("Rest of the name"), rest),
    field(t("Student number"), number),
    field(t("First student's row"), first),
  );
  const chosen = () => ({
    name_columns: [...new Set([name.value, rest.value])].filter(Boolean).map(Number),
    id_column: number.value ? Number(number.value) : null,
    first_row: Number(first.value) - 1,
  });
  return { element, chosen };
}

/**
 * The top of the file, with the cells that will be read picked out.
 * @param {string[][]} rows
 * @param {Layout} layout
 */
function fileTable(rows, { name_columns: names, id_column: number, first_row: first }) {
  const line = (/** @type {string[]} */ cells, /** @type {number} */ row) => {
    const isRead = (/** @type {number} */ at) => row >= first && [...names, number].includes(at);
    const shown = cells.map((text, at) => h(isRead(at) ? "td.read" : "td", { dir: "auto" }, text));
    return h("tr", {}, h("th", {}, row + 1), shown);
  };
  const letters = rows[0].map((_, index) => h("th", {}, columnLetter(index)));
  const head = h("thead", {}, h("tr", {}, h("th"), letters));
  return h("table", {}, head, h("tbody", {}, rows.map(line)));
}

/**
 * @param {string} heading
 * @param {string} look
 * @param {string[]} names
 */
function group(heading, look, names) {
  const tags = names.map((name) => h(`bdi.tag.${look}`, {}, name));
  const title = h("h2", {}, heading, " ", h("span.tag", {}, names.length));
  return names.length > 0 && h("div.group", {}, title, h("div.row.chips", {}, tags));
}

/**
 * Another class's file may use the same numbers, and its students would take over these ones' marks.
 * @param {Listed[]} kept
 * @param {Listed[]} present The roster as it is, where a namesake's name ends with the number.
 */
function renamings(kept, present) {
  const names = new Map(present.map(({ name, number }) => [number, name]));
  return kept.flatMap(({ name, number }) => {
    const old = number && names.get(number);
    return old && old !== name && old !== `${name} (${number})` ? `${old} → ${name}` : [];
  });
}

/** @param {Listed} student */
function listedText({ name, number }) {
  return number ? `${number} ${name}` : name;
}

/**
 * As a spreadsheet names it.
 * @param {number} index
 * @returns {string}
 */
function columnLetter(index) {
  const before = index < 26 ? "" : columnLetter(Math.floor(index / 26) - 1);
  return before + String.fromCharCode(65 + (index % 26));
}
