// What reaches a player on any screen: challenges, and matches that someone else has started.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { canWait, myMatches } from "./net/matches.js";
import { on, request, session } from "./net/session.js";
import { goToMatch, shownMatch } from "./router.js";
import { button } from "./widgets/controls.js";
import { pinToast, toast } from "./widgets/toasts.js";
import { clockText, rulesText } from "./wording.js";

// Time to see how one game ended before the next takes the screen.
const RESULT_SHOWN_MS = 3000;

export function listenForInvitations() {
  showChallenges();
  openGamesThatCount();
}

/**
 * Send `play` or `rematch`, and go to the match unless the opponent must agree first.
 * @param {"play" | "rematch"} type
 * @param {object} fields
 */
export async function askForMatch(type, fields) {
  const answer = await request(type, fields);
  if (answer.type === "start") goToMatch(answer.match);
}

function showChallenges() {
  /** @type {Map<string, {note: HTMLElement, other: string, isMine: boolean}>} */
  const open = new Map();
  on("challenge", ({ challenge, challenger, players, title, clock, practice }) => {
    if (open.has(challenge)) return;
    const isMine = challenger === session.name;
    const name = players.find((player) => player !== session.name);
    const terms = [
      rulesText(title),
      clockText(clock),
      practice ? t("Practice") : t("For points"),
      players[0] === session.name ? t("You are first") : t("You are second"),
    ];
    const decline = () => request("decline", { challenge });
    const note = pinToast(
      h(
        "h2",
        {},
        isMine ? t("Waiting for {name}", { name }) : t("{name} challenges you", { name }),
      ),
      h("p.muted", {}, terms.join(" · ")),
      h(
        "div.row",
        {},
        !isMine && button(".primary", t("Accept"), () => request("accept", { challenge })),
        button("", isMine ? t("Withdraw") : t("Decline"), decline),
      ),
    );
    open.set(challenge, { note, other: name, isMine });
  });
  on("challenge_closed", ({ challenge, reason }) => {
    if (!open.has(challenge)) return;
    const { note, other: name, isMine } = open.get(challenge);
    note.remove();
    open.delete(challenge);
    if (isMine && reason === "declined") toast(t("{name} declined.", { name }));
    if (isMine && reason === "left") toast(t("{name} has left.", { name }));
  });
  on("welcome", () => {
    for (const { note } of open.values()) note.remove();
    open.clear();
  });
}

/** A new match takes the screen once, unless the player is in the middle of one that counts.
 * What the teacher has just set comes before older work, if no clock is running in that. */
function openGamesThatCount() {
  const seen = new Set();
  let isResuming = false;
  let holdUntil = 0;

  function openNext() {
    const mine = myMatches();
    const shown = mine.find(({ start }) => start.match === shownMatch());
    if (shown) seen.add(shown.start.match);
    if (isResuming || performance.now() < holdUntil) return;
    const comesFirst = ({ assignment }) =>
      !shown ||
      shown.start.practice ||
      (assignment && assignment !== shown.start.assignment && !shown.start.clock);
    const next = mine.find(({ start }) => !seen.has(start.match) && comesFirst(start));
    if (!next) return;
    seen.add(next.start.match);
    goToMatch(next.start.match);
  }

  on("state", ({ match, seat, result }) => {
    // Practice and homework left from an earlier visit wait in the gallery.
    const isLeftOver = myMatches().some(
      ({ start }) => start.match === match && (start.practice || canWait(start)),
    );
    if (isResuming && isLeftOver) seen.add(match);
    if (result && seat && match === shownMatch()) {
      holdUntil = performance.now() + RESULT_SHOWN_MS;
      setTimeout(openNext, RESULT_SHOWN_MS + 1);
    }
    openNext();
  });
  // The server sends the old matches after `welcome`, and so before the first `lobby`.
  on("welcome", () => (isResuming = true));
  on("lobby", () => {
    isResuming = false;
    openNext();
  });
}
