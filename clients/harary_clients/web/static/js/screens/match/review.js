// The engine's review of a finished match: the moves that threw away a win or a draw.

import { h, refresh } from "../../dom.js";
import { t } from "../../i18n.js";
import { request, session } from "../../net/session.js";
import { button } from "../../widgets/controls.js";
import { moveText, problemText } from "../../wording.js";

/**
 * A replay is reviewed at once. A game that has just ended waits to be asked, since a whole class
 * may finish together.
 * @param {import("../../views/view.js").GameInfo} info
 * @param {{history: import("./history.js").History, onChange: () => void}} table
 * @param {AbortSignal} signal
 */
export function createReview(info, { history, onChange }, signal) {
  const element = h("section.stack.review");
  let state;
  let isWanted = null;
  /** By attempt: `{analysis}`, `{error}`, or `{}` while the engine thinks. */
  const reviews = new Map();
  const current = () => reviews.get(history.attempt());

  async function ask() {
    const seat = history.attempt();
    isWanted = true;
    reviews.set(seat, {});
    show();
    const asked = request("analyse", { kind: "review", match: state.match, seat }, signal);
    reviews.set(
      seat,
      await asked.then(
        (analysis) => ({ analysis }),
        (error) => ({ error }),
      ),
    );
    if (!signal.aborted) onChange();
  }

  function show() {
    const hasMoves = state.moves.length || state.runs?.some((run) => run.move_count);
    const isAllowed = session.role === "teacher" || session.lobby?.analysis !== false;
    if (!state.result || !hasMoves || !isAllowed) return refresh(element);
    if (isWanted && !current()) return void ask();
    const { analysis, error } = current() ?? {};
    const askButton = button("", t("Review with the engine"), ask);
    history.mark(analysis?.findings.mistakes.map(({ index }) => index) ?? []);
    if (analysis) refresh(element, h("h2", {}, t("The engine's review")), verdicts(analysis));
    else if (error) refresh(element, h("p.muted", {}, problemText(error)), askButton);
    else refresh(element, isWanted ? h("p.muted", {}, t("The engine is thinking…")) : askButton);
  }

  function verdicts({ moves, findings }) {
    const item = (mistake) => {
      const move = `${mistake.index + 1}. ${moveText(info, moves[mistake.index])}?`;
      const better = mistake.better && betterText(mistake, moveText(info, mistake.better));
      const label = [h("b", {}, move), " ", mistakeText(mistake), " ", h("span.muted", {}, better)];
      return h(
        "li",
        {},
        button(".quiet", h("span", {}, label), () => history.goTo(mistake.index + 1)),
      );
    };
    const unproved = findings.values.filter(({ result }) => result === "unknown").length;
    return [
      findings.mistakes.length
        ? h("ul.mistakes", {}, findings.mistakes.map(item))
        : h("p", {}, t("No mistake found.")),
      unproved > 0 &&
        h("p.muted", {}, t("{n} {n|move was|moves were} too deep to judge.", { n: unproved })),
    ];
  }

  return {
    element,
    show,
    /** @param {import("../../views/view.js").Frame} frame Just after a mistake, the better move. */
    marks({ moves }) {
      const mistake = current()?.analysis?.findings.mistakes.find(
        ({ index }) => index === moves.length - 1,
      );
      return { hint: info.family === "board" ? mistake?.better : null };
    },
    /** @param {import("../../net/matches.js").Match} match */
    follow(match) {
      state = match.state;
      isWanted ??= Boolean(state.result);
    },
  };
}

function betterText({ before }, move) {
  return before === "unknown"
    ? t("The engine prefers {move} (not proved).", { move })
    : t("Better: {move}", { move });
}

function mistakeText({ before, after }) {
  if (before === "unknown") return t("allowed a forced win.");
  if (before === "solved") return after === "solved" ? t("wasted steps.") : t("left no solution.");
  return before === "draw" ? t("threw away the draw.") : t("threw away the win.");
}
