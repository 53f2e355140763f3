// What can be done with a match as a whole: resign it, stop it, play it again, see its graph.

import { afterAttempt } from "../../assignments/student.js";
import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { askForMatch } from "../../invitations.js";
import { allowsAnalysis, request, session } from "../../net/session.js";
import { button } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { icon } from "../../widgets/icons.js";
import { studyAddress } from "../study/address.js";
import { graphLink } from "./graph-link.js";

/**
 * @param {import("../../net/matches.js").Match} match
 * @param {(error: Error) => void} onProblem
 * @returns {import("../../dom.js").Child}
 */
export function matchActions({ start, state, info }, onProblem) {
  const { match } = start;
  const isSolo = start.players.length === 1;
  const confirmed = (label, title, type) =>
    button(".quiet.small", [icon("flag"), label], () =>
      openDialog({ title, confirm: label, onConfirm: () => request(type, { match }) }),
    );
  if (!state.result) {
    return [
      state.seat &&
        confirmed(isSolo ? t("Give up") : t("Resign"), t("Give up this game?"), "resign"),
      session.role === "teacher" &&
        confirmed(t("Stop the game"), t("Stop this game? It will not count."), "end_match"),
    ];
  }
  // A handicap belongs to the first seat, so it stays with its player only if the seats do.
  const again = () => askForMatch("rematch", { match, swap: !info.setup.handicap });
  const hasGraph = state.runs && session.lobby?.analysis !== false;
  return [
    state.seat && start.assignment && afterAttempt(start.assignment),
    state.seat &&
      !start.assignment && [
        button(".primary.grow", isSolo ? t("Try again") : t("Rematch"), again),
        h("a.button.grow", { href: "#/" }, t("Other games")),
      ],
    hasGraph && graphLink(match, onProblem),
    allowsAnalysis() &&
      h("a.button.grow", { href: studyAddress({ ...info, moves: state.moves }) }, t("Study")),
  ];
}
