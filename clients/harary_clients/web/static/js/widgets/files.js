// Opening and saving the user's files.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { action } from "./controls.js";
import { icon } from "./icons.js";

// No message to the server may carry more.
const LARGEST_FILE = 100_000;

/**
 * A button that opens a text file.
 * @param {string} label
 * @param {string | null} accept The file name's ending, such as ".csv".
 * @param {(text: string) => unknown} onText
 * @param {(error: Error) => void} report
 * @returns {HTMLLabelElement}
 */
export function openFileButton(label, accept, onText, report) {
  return chooseFileButton(label, accept, async (file) => onText(await textOf(file)), report);
}

/**
 * A button that opens any file, as for `openFileButton`.
 * @param {string} label
 * @param {string | null} accept
 * @param {(file: File) => unknown} onFile
 * @param {(error: Error) => void} report
 * @returns {HTMLLabelElement}
 */
export function chooseFileButton(label, accept, onFile, report) {
  async function read({ target: input }) {
    const [file] = input.files;
    // Otherwise the same file, once mended, could not be chosen again.
    input.value = "";
    if (file) await onFile(file);
  }
  const input = h("input.unseen", { type: "file", accept, onchange: action(read, report) });
  return h("label.button", {}, icon("file"), label, input);
}

async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(t("That file is larger than 100 kB."));
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(t("That file is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8)."));
  }
}

/** @param {{filename: string, text: BlobPart, type?: string}} file */
export function saveFile({ filename, text, type = "text/csv" }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
