// What can be done with a match as a whole: resign it, stop it, play it again, see its graph.

import { h } from "../../dom.js";
import { t } from "../../i18n.js";
import { askForMatch } from "../../invitations.js";
import { allowsAnalysis, request, session } from "../../net/session.js";
import { button } from "../../widgets/controls.js";
import { openDialog } from "../../widgets/dialog.js";
import { icon } from "../../widgets/icons.js";
import { studyAddress } from "../study/address.js";

/**
 * @param {import("../../net/matches.js").Match} match
 * @returns {import("../../dom.js").Child}
 */
export function matchActions({ start, state, info }) {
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
  const again = () => askForMatch("rematch", { match });
  const hasGraph = state.runs && session.lobby?.analysis !== false;
  return [
    state.seat && button(".primary.grow", isSolo ? t("Try again") : t("Rematch"), again),
    state.seat && h("a.button.grow", { href: "#/" }, t("Other games")),
    hasGraph && h("a.button.grow", { href: `graph/${match}`, target: "_blank" }, t("State graph")),
    allowsAnalysis() &&
      h("a.button.grow", { href: studyAddress({ ...info, moves: state.moves }) }, t("Study")),
  ];
}
