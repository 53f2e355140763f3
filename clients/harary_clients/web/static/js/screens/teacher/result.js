// One student's attempts at one assignment, which the teacher can look at, strike and reopen.

import {
  attemptsLeftText,
  costBesideOptimum,
  markTag,
  taskTitle,
} from "../../assignments/words.js";
import { h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { button } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { saveFile } from "../../widgets/files.js";
import { followInDialog } from "./marks.js";

/**
 * @param {string} assignment
 * @param {string} student
 */
export function openResult(assignment, student) {
  const body = h("div.stack");
  const dialog = openDialog({ title: student, body, classes: ".result" });

  /**
   * @param {import("../../assignments/list.js").Attempt} made
   * @param {number} index
   */
  function item(made, index) {
    const { attempt, mark, struck, matches, pairing } = made;
    const strike = () => request("strike", { assignment, student, attempt, struck: !struck });
    const download = () =>
      saveFile({ filename: `${student}-pairing.txt`, text: pairing ?? "", type: "text/plain" });
    return h(
      struck ? "li.struck" : "li",
      {},
      h(
        "span.grow",
        {},
        t("Attempt {n}", { n: index + 1 }),
        " ",
        mark === null ? h("span.tag", {}, t("playing")) : markTag(mark),
        h("span.muted", {}, costBesideOptimum(made)),
      ),
      matches.map((match) => h("a.button.small", { href: `#/game/${match}` }, t("Replay"))),
      pairing && button(".small", t("Save"), download),
      mark !== null && button(".small", struck ? t("Put back") : t("Strike"), strike),
    );
  }

  followInDialog(dialog, assignment, ({ task, given }) => {
    const work = given.find(({ name }) => name === student)?.work;
    if (!work) return dialog.close();
    const reopen = () => request("reopen", { assignment, student });
    refresh(
      body,
      h("h2", {}, h("bdi", {}, taskTitle(task))),
      work.attempts.length > 0 && h("ul.list", {}, work.attempts.map(item)),
      work.attempts.length > 0 &&
        h("p.muted", {}, t("The best attempt that is not struck counts.")),
      h(
        "div.row",
        {},
        h("span.grow", {}, attemptsLeftText(work.attempts_left)),
        !work.attempts_left && !work.match && button("", t("Allow another attempt"), reopen),
      ),
    );
  });
}
