// The analysis board: play both sides of any game, and see what the engine finds.

import { fill, h } from "../../dom.js";
import { createView } from "../../views/view.js";
import { createPracticeTools } from "../match/practice.js";
import { createVariations } from "./variations.js";
import { turnText } from "./words.js";

// The first look is brief, so that something shows at once.
const ROUNDS_IN_SECONDS = [0.3, 1.2, 3];

/** @type {import("./screen.js").Tool} */
export function exploreTool(desk) {
  const { bench, signal, complain, say } = desk;
  const onMove = (move) => move && bench.play(move).catch(complain);
  const view = createView(bench.info, { onMove, onAdvice: say });
  const listeners = { onChange: draw, onProblem: complain };
  const tools = createPracticeTools(bench.info, listeners, signal, ROUNDS_IN_SECONDS);
  const variations = createVariations(desk);
  const status = h("div.status", { role: "status" });
  desk.stage(view.element, view.controls);

  function draw() {
    const { info, moves, turn } = bench.node.answer;
    view.show({ position: info.position, moves, turn, active: Boolean(turn), ...tools.marks() });
  }

  function show() {
    const { node, subject } = bench;
    const { turn } = node.answer;
    const undo = node.parent && (() => bench.goTo(({ parent }) => parent).catch(complain));
    tools.follow({ key: node, subject, turn, active: Boolean(turn), hidden: false, undo });
    fill(status, h("strong", {}, turnText(node.answer)));
    variations.show();
    draw();
  }

  return {
    panel: [h("div.card.stack.panel", {}, status, tools.element), variations.element],
    show,
  };
}
