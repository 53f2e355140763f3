// The positions of an assignment that most of the class got wrong, drawn.

import { fill, h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { request } from "../../net/session.js";
import { createView } from "../../views/view.js";
import { button } from "../../widgets/controls.js";
import { icon } from "../../widgets/icons.js";
import { moveText, problemText } from "../../wording.js";
import { studyAddress } from "../study/address.js";

/**
 * @typedef {object} HardPosition
 * @property {string} game
 * @property {object | null} definition
 * @property {string[]} moves
 * @property {number} students
 * @property {{move: string, students: string[]}[]} wrong
 * @property {string | null} better
 */

const ASK_EVERY_MS = 1000;

/**
 * The review takes the engine's time and shows right moves, so it waits to be asked for.
 * @param {string} assignment
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function createMistakes(assignment, signal) {
  const status = h("p.muted", { role: "status" });
  const pictures = h("div.hard-positions");

  async function review() {
    while (!signal.aborted) {
      const { students, pending, positions } = await request("get_mistakes", { assignment });
      const draw = (/** @type {HardPosition} */ position) => figure(position, students);
      refresh(pictures, await Promise.all(positions.map(draw)));
      if (!pending) return fill(status, !positions.length && t("No mistake found."));
      fill(status, t("The engine has {n} more {n|game|games} to review…", { n: pending }));
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    }
  }

  async function ask() {
    await review().catch((error) => fill(status, problemText(error)));
    status.parentElement?.scrollIntoView({ block: "nearest" });
  }

  const label = [icon("threats"), t("Show where the class went wrong")];
  return h("div.stack", {}, h("div.row", {}, button("", label, ask)), status, pictures);
}

/**
 * @param {HardPosition} position
 * @param {number} reviewed How many students' games have been reviewed.
 * @returns {Promise<HTMLElement>}
 */
async function figure({ game, definition, moves, students, wrong, better }, reviewed) {
  const { info, turn } = await request("get_position", { game, definition, moves });
  const view = createView(info, { labels: true });
  /** @type {import("../../views/view.js").Frame["values"]} */
  const values = new Map();
  if (info.family === "board") {
    for (const { move, students } of wrong) {
      values.set(move, { kind: "loss", label: `${students.length}`, text: "" });
    }
    if (better) values.set(better, { kind: "win", label: "✓", text: "" });
  }
  view.show({ position: info.position, moves, turn, values });
  const played = wrong.map(({ move, students }) =>
    h("span", { title: students.join(", ") }, `${moveText(info, move)} (${students.length}) `),
  );
  return h(
    "a.small-board",
    { href: studyAddress({ game, definition, moves }) },
    h("strong", {}, t("{n} of {reviewed} went wrong", { n: students, reviewed })),
    h("div.picture", {}, view.element),
    h("p.bad", {}, t("Played:"), " ", played),
    better && h("p.good", {}, t("Better: {move}", { move: moveText(info, better) })),
  );
}
