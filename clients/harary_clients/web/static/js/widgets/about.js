// A game's title and aim, beside a picture of what is to be built or reached.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { shapePicture } from "../views/stones.js";
import { positionPicture } from "../views/view.js";
import { rulesText } from "../wording.js";

/**
 * @param {import("../views/view.js").GameInfo} info
 * @param {(string | false | null)[]} [tags] Short facts about the match.
 * @returns {HTMLElement}
 */
export function aboutGame(info, tags = []) {
  const { family, setup } = info;
  const targets =
    family === "board" && setup.shapes.map((shape) => shapePicture(setup.grid, shape));
  // A tower needs no picture: its peg has a flag.
  const isScattered = family === "hanoi" && Object.values(setup.goal).filter((s) => s.length)[1];
  const allTags = [...variants(setup), ...tags].filter(Boolean);
  return h(
    "section.about",
    {},
    targets && h("div.targets", { role: "group", "aria-label": t("Goal") }, targets),
    h("h1", {}, rulesText(info.title)),
    h("p.muted", {}, rulesText(info.summary)),
    isScattered && h("div.goal", {}, t("Goal"), positionPicture(info, { pegs: setup.goal })),
    h(
      "p.row",
      {},
      allTags.map((tag) => h("span.tag", {}, tag)),
    ),
  );
}

function variants({ wrap, weight_limit: weight }) {
  return [
    wrap === "torus" && t("Torus: the edges join"),
    weight && t("Weight up to {weight}", { weight }),
  ];
}
