// The tools of a practice game: undo, a hint, threat marks and the value of each move.

import { h, refresh, svg } from "../../dom.js";
import { t } from "../../i18n.js";
import { request, session } from "../../net/session.js";
import { threatMark } from "../../views/marks.js";
import { button } from "../../widgets/controls.js";
import { icon } from "../../widgets/icons.js";
import { moveText } from "../../wording.js";
import { threatsByCell, valuesByMove } from "./findings.js";

const MOST_VALUES_LISTED = 12;

/**
 * @param {import("../../views/view.js").GameInfo} info
 * @param {{onChange: () => void, onProblem: (error: Error) => void}} listeners
 * @param {AbortSignal} signal
 */
export function createPracticeTools(info, { onChange, onProblem }, signal) {
  const isBoard = info.family === "board";
  const buttons = h("div.tools");
  const legend = h("div.legend.muted", { "aria-live": "polite" });
  const element = h("div.stack", {}, buttons, legend);
  let state;
  /** The kinds of analysis that are switched on. A hint lasts for one move. */
  const wanted = new Set();
  /** The findings about the present position by kind, or null while the engine thinks. */
  let found = new Map();
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());

  const allowsAnalysis = () => session.lobby?.analysis !== false;
  const findings = (kind) => wanted.has(kind) && found.get(kind);

  async function ask(kind) {
    const answers = found.set(kind, null);
    try {
      const answer = await request("analyse", { kind, match: state.match }, asking.signal);
      answers.set(kind, answer.findings);
    } catch (error) {
      if (answers !== found) return;
      answers.delete(kind);
      wanted.delete(kind);
      onProblem(error);
    }
    show();
    onChange();
  }

  function toggle(kind) {
    if (!wanted.delete(kind)) wanted.add(kind);
    show();
    onChange();
  }

  function show() {
    if (!allowsAnalysis()) wanted.clear();
    if (state.your_turn) for (const kind of wanted) if (!found.has(kind)) ask(kind);
    const undo = () => request("undo", { match: state.match, ply: state.ply }).catch(onProblem);
    const tool = (kind, label) =>
      button("", [icon(kind), label], () => toggle(kind), {
        "aria-pressed": wanted.has(kind),
        disabled: !allowsAnalysis(),
      });
    refresh(
      buttons,
      button("", [icon("undo"), t("Undo")], undo, { disabled: !state.moves.length }),
      tool("hint", t("Hint")),
      isBoard && tool("threats", t("Threats")),
      tool("values", t("Values")),
    );
    refresh(
      legend,
      allowsAnalysis() ? explanations() : t("The teacher has switched analysis off."),
    );
  }

  function marks() {
    const [hint, threats, values] = ["hint", "threats", "values"].map(findings);
    return {
      hint: hint ? hint.move : null,
      threats: threats ? threatsByCell(threats.threats, state.turn) : undefined,
      values: values ? valuesByMove(values.values, state.turn, info.setup) : undefined,
    };
  }

  function explanations() {
    const { hint, threats, values } = marks();
    const isThinking = [...wanted].some((kind) => found.get(kind) === null);
    return [
      isThinking && h("p", {}, t("The engine is thinking…")),
      findings("hint") &&
        h(
          "p",
          {},
          hint
            ? t("Try {move}.", { move: moveText(info, hint) })
            : t("This puzzle has no solution."),
        ),
      threats && threatLegend(new Set(threats.values())),
      values &&
        (isBoard
          ? h(
              "p",
              {},
              t("W3 wins within 3 stones, L loses, = draws. Of the unproved moves, #1 looks best."),
            )
          : valueList(values)),
    ];
  }

  function valueList(values) {
    const cost = ({ length }) => Number(length ?? Number.MAX_VALUE);
    const best = [...findings("values").values].sort((a, b) => cost(a) - cost(b));
    const item = ({ move }) =>
      h("li.row", {}, h("span.grow", {}, moveText(info, move)), values.get(move).label);
    return [
      h("p", {}, t("To finish, beginning with:")),
      h("ul", {}, best.slice(0, MOST_VALUES_LISTED).map(item)),
    ];
  }

  return {
    element,
    marks,
    /** @param {import("../../net/matches.js").Match} match */
    follow({ start, state: latest }) {
      if (latest.ply !== state?.ply || latest.result) {
        asking.abort();
        asking = new AbortController();
        found = new Map();
        if (state?.your_turn) wanted.delete("hint");
      }
      state = latest;
      element.hidden = !start.practice || !state.seat || Boolean(state.result);
      if (!element.hidden) show();
    },
  };
}

function threatLegend(kinds) {
  const meanings = {
    win: t("You win here."),
    danger: t("Your opponent would win here."),
    attack: t("Your forced win begins here."),
    warning: t("Your opponent's forced win would begin here."),
  };
  const key = (kind) => svg("svg.seat-icon", { viewBox: "-.35 -.35 .7 .7" }, threatMark(kind));
  const lines = [...kinds].map((kind) => h("p.keyed", {}, key(kind), meanings[kind]));
  return lines.length ? lines : h("p", {}, t("No threats now."));
}
