// The selected state: its picture, its moves, and its place in the graph.

import { h } from "js/dom.js";
import { language, t } from "js/i18n.js";
import { createView } from "js/views/view.js";
import { moveText, rulesText } from "js/wording.js";

const REACH_PIXELS = 20;
const CURSOR_GAP = 6;

const byId = (id) => document.getElementById(id);
const { info, nodes, edges } = JSON.parse(byId("data").textContent);
const shapes = nodes.map(({ id }) => byId(`state-${id}`));
const centres = shapes.map((shape) => {
  const { e, f } = shape.transform.baseVal[0].matrix;
  return new DOMPoint(e, f);
});
const camera = new Camera(byId("graph"), selectAt);
const view = createView(info, { labels: true });
const trail = [];
const moveName = (move) => (language === "en" ? move : moveText(info, move));

/** The file is written in English, and is read in the language of whoever opens it. */
function translatePage() {
  const reword = (selector, translate) => {
    for (const element of document.querySelectorAll(selector)) {
      element.textContent = translate(element.textContent);
    }
  };
  document.documentElement.lang = language;
  document.title = `${rulesText(document.querySelector("h1").textContent)}: ${t("State graph")}`;
  reword("[data-rules]", rulesText);
  reword("[data-words], #legend text", t);
  reword(".moves text", moveName);
  if (info.family === "river") {
    reword(".state text, .state title", (label) => label.replace(/[\p{L}\d_]+/gu, rulesText));
  }
  for (const element of document.querySelectorAll("#graph, #zoom [aria-label]")) {
    element.setAttribute("aria-label", t(element.getAttribute("aria-label")));
  }
}

/** A dot in a large graph is hard to hit, so a click near one will do. */
function selectAt(point, target) {
  const hit = shapes.indexOf(target.closest(".state"));
  const distances = centres.map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
  const least = distances.reduce((a, b) => Math.min(a, b));
  if (hit >= 0) select(hit);
  else if (least * byId("graph").getScreenCTM().a < REACH_PIXELS) select(distances.indexOf(least));
}

function select(id) {
  if (trail.at(-1) !== id) trail.push(id);
  const node = nodes[id];
  byId("heading").textContent = node.start ? t("The start") : t("State {id}", { id });
  byId("picture").replaceChildren(node.position ? view.element : rulesText(node.label));
  if (node.position) view.show({ position: node.position });
  byId("note").textContent = rulesText(node.note);
  byId("back").disabled = trail.length === 1;
  const moves = edges.filter(({ source }) => source === id).sort((a, b) => b.best - a.best);
  byId("moves").replaceChildren(...moves.map(moveButton));
  markInGraph(id);
}

function moveButton({ move, target, best }) {
  const { kind, label, note } = nodes[target];
  const name = move ? moveName(move) : rulesText(label);
  const button = h("button", { class: best ? "best" : kind },
    best ? t("{move} (best)", { move: name }) : name, h("small", {}, rulesText(note)));
  button.onclick = () => {
    select(target);
    (byId("moves").querySelector("button") ?? byId("back")).focus({ preventScroll: true });
  };
  return h("li", {}, button);
}

function markInGraph(id) {
  const { x, y, width, height } = shapes[id].querySelector("rect").getBBox();
  const box = {
    x: centres[id].x + x - CURSOR_GAP,
    y: centres[id].y + y - CURSOR_GAP,
    width: width + 2 * CURSOR_GAP,
    height: height + 2 * CURSOR_GAP,
  };
  for (const [name, value] of Object.entries(box)) byId("cursor").setAttribute(name, value);
  for (const line of document.querySelectorAll(".touching")) line.classList.remove("touching");
  for (const line of document.querySelectorAll(`[data-ends~="${id}"]`)) line.classList.add("touching");
  camera.reveal(centres[id]);
}

byId("back").onclick = () => {
  trail.pop();
  select(trail.at(-1));
};
byId("restart").onclick = () => select(0);
byId("zoom-in").onclick = () => camera.zoom(1.5, centres[trail.at(-1)]);
byId("zoom-out").onclick = () => camera.zoom(1 / 1.5, centres[trail.at(-1)]);
byId("fit").onclick = () => camera.fit();
if (language !== "en") translatePage();
select(0);
