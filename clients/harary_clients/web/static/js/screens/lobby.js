// The lobby: who is here to challenge, live games, tournaments, and finished games.

import { h, refresh } from "../dom.js";
import { t } from "../i18n.js";
import { on, request, session } from "../net/session.js";
import { openPlayDialog } from "../setup/play-dialog.js";
import { button, select } from "../widgets/controls.js";
import { createSignIn } from "../widgets/sign-in.js";
import { finishedList, tournamentCards } from "../widgets/tables.js";
import { toastProblem } from "../widgets/toasts.js";
import { createWall } from "../widgets/wall.js";
import { ENGINE, playerName } from "../wording.js";

const MOST_BOARDS = 24;
const MOST_FINISHED = 30;
// The list costs the server a query, and a whole class may be looking at it.
const FINISHED_EVERY_MS = 2000;

/** @type {import("../main.js").Screen} */
export function lobbyScreen(_, signal) {
  const tournaments = h("div.stack");
  const players = h("ul.list");
  const finished = h("div");
  /** @type {import("../widgets/controls.js").Choice} */
  const everyone = ["", t("Everyone's")];
  const whose = select(
    session.name ? [[session.name, t("Mine")], everyone] : [everyone],
    "",
    showFinished,
  );
  whose.setAttribute("aria-label", t("Finished games"));

  let isStale = false;

  function showFinished() {
    isStale = false;
    request("get_matches", { player: whose.value || undefined, limit: MOST_FINISHED }).then(
      ({ matches }) => refresh(finished, finishedList(matches)),
      toastProblem,
    );
  }

  function update() {
    if (!session.lobby) return;
    const others = session.lobby.players.filter(({ name }) => name !== session.name);
    refresh(players, others.map(opponentItem));
    refresh(tournaments, tournamentCards());
    isStale = true;
  }

  const timer = setInterval(() => isStale && showFinished(), FINISHED_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  on("lobby", update, signal);
  update();
  showFinished();
  return h(
    "div.columns",
    {},
    h(
      "div.stack.narrow",
      {},
      session.role === "guest" && createSignIn().element,
      h("section.card", {}, h("h2", {}, t("Who is here")), players),
      h(
        "section.card.finished",
        {},
        h("div.row", {}, h("h2.grow", {}, t("Finished games")), whose),
        finished,
      ),
    ),
    h(
      "div.stack",
      {},
      tournaments,
      h("section.card.stack", {}, h("h2", {}, t("Live games")), createWall(MOST_BOARDS, signal)),
    ),
  );
}

function opponentItem({ name, accepts, playing }) {
  const isBot = name !== ENGINE && accepts.length > 0;
  const challenge = () =>
    openPlayDialog({ opponent: name, game: accepts.find((game) => game !== "*") });
  return h(
    "li",
    {},
    h(
      "span.row.grow",
      {},
      h("bdi", {}, playerName(name)),
      isBot && h("span.tag", {}, t("bot")),
      name !== ENGINE && playing > 0 && h("span.tag", {}, t("playing")),
    ),
    session.name && button(".small", t("Challenge"), challenge),
  );
}
