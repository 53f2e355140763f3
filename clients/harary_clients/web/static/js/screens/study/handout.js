// A small proof as one HTML file to print, with a diagram for each case and nothing to fetch.

import { h } from "../../dom.js";
import { language, t } from "../../i18n.js";
import { createDiagram } from "../../views/diagram.js";
import { shapePicture } from "../../views/stones.js";
import { rulesText } from "../../wording.js";
import {
  caseNumber,
  caseText,
  legendText,
  sectionFigure,
  sectionText,
  theoremText,
} from "./sections.js";
import { claimText } from "./words.js";

const STYLE_SHEETS = ["views", "diagram", "handout"];

/**
 * @param {import("../../views/view.js").GameInfo} info
 * @param {any} proof The server's `proof`.
 * @param {{prover: string, sections: any[]}[]} parts
 * @returns {Promise<string>}
 */
export async function handoutHtml({ title, summary, setup }, proof, parts) {
  const styles = await Promise.all(
    STYLE_SHEETS.map(async (name) => (await fetch(`css/${name}.css`)).text()),
  );
  const aim = proof.result === "draw" ? "hold" : "win";
  const part = ({ prover, sections }) => [
    aim === "hold" && h("h2", {}, claimText({ prover, aim })),
    h(
      setup.width > 5 ? "div.sections.large" : "div.sections",
      {},
      sections.map((section) => paragraph(setup, section, sections, prover)),
    ),
  ];
  const body = h(
    "body",
    {},
    h(
      "header",
      {},
      setup.shapes.map((shape) => shapePicture(setup.grid, shape)),
      h(
        "div",
        {},
        h("h1", {}, rulesText(title)),
        h("p", {}, rulesText(summary), " ", t("X moves first.")),
        h("p", {}, h("strong", {}, t("Theorem.")), " ", theoremText(proof)),
      ),
    ),
    h("p.legend", {}, legendText()),
    parts.map(part),
    h("footer", {}, t("From a certificate that harary has verified: {game}", { game: proof.game })),
  );
  const markup = (element) => new XMLSerializer().serializeToString(element);
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${markup(h("title", {}, rulesText(title)))}
<style>${styles.join("\n")}</style>
${markup(body)}
</html>
`;
}

function paragraph(setup, section, sections, prover) {
  const { path } = section;
  const split = sections.find((one) => one !== section && `${one.path}` === `${path.slice(0, -1)}`);
  const diagram = createDiagram(setup);
  const ownCase = split?.cases[path.at(-1)];
  diagram.show(sectionFigure(section, prover, ownCase));
  const heading = path.length ? t("Case {number}", { number: caseNumber(path) }) : t("Proof");
  return h(
    "section",
    {},
    diagram.element,
    h(
      "p",
      {},
      h("strong", {}, heading),
      ownCase && h("em", {}, caseText(ownCase, prover), " "),
      sectionText(section, prover),
    ),
  );
}
