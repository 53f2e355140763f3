// A wall of live boards, which follows the lobby's matches. Each is a link to its game.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { followMatch } from "../net/matches.js";
import { on, session } from "../net/session.js";
import { createView } from "../views/view.js";
import { ENGINE, rulesText, verdictText } from "../wording.js";
import { createPlayers } from "./players.js";

// A finished board stays this long, for its result to be seen.
const LINGER_MS = 8000;

/**
 * @param {number} most The most boards to show; games that count come first.
 * @param {AbortSignal} signal
 * @returns {HTMLElement}
 */
export function createWall(most, signal) {
  const grid = h("div.wall");
  const note = h("p.muted");
  /** @type {Map<string, {element: HTMLElement, leave: AbortController, timer?: number}>} */
  const boards = new Map();

  function remove(id) {
    const { element, leave, timer } = boards.get(id);
    clearTimeout(timer);
    leave.abort();
    element.remove();
    boards.delete(id);
  }

  function update() {
    const live = matchesUnderWay().sort((a, b) => a.practice - b.practice);
    const wanted = new Set(live.slice(0, most).map(({ match }) => match));
    for (const [id, board] of boards) {
      if (!wanted.has(id)) board.timer ??= setTimeout(() => (remove(id), update()), LINGER_MS);
    }
    for (const id of wanted) {
      if (boards.has(id) || boards.size >= most) continue;
      const leave = new AbortController();
      boards.set(id, { element: grid.appendChild(smallBoard(id, leave.signal)), leave });
    }
    grid.style.setProperty("--boards", boards.size);
    const unseen = live.filter(({ match }) => !boards.has(match)).length;
    if (!boards.size) note.textContent = t("Nobody is playing just now.");
    else note.textContent = unseen ? t("and {n} more", { n: unseen }) : "";
  }

  on("lobby", update, signal);
  signal.addEventListener("abort", () => [...boards.keys()].forEach(remove));
  update();
  return h("div.stack", {}, grid, note);
}

/** An assignment's game waits for days, so it is left out while its students are away. */
function matchesUnderWay() {
  const { players = [], matches = [] } = session.lobby ?? {};
  const here = new Set(players.map(({ name }) => name).filter((name) => name !== ENGINE));
  return matches.filter(
    ({ assignment, players }) => !assignment || players.some((name) => here.has(name)),
  );
}

function smallBoard(id, signal) {
  const picture = h("div.picture");
  const caption = h("div.caption");
  const players = createPlayers();
  let view;
  function show(match) {
    const { start, state, info } = match;
    view ??= createView(info);
    if (!picture.firstChild) fill(picture, view.element);
    view.show({ position: state, moves: state.moves });
    players.show(match);
    const practice = start.practice ? ` · ${t("Practice")}` : "";
    caption.classList.toggle("over", Boolean(state.result));
    fill(
      caption,
      state.result ? verdictText(start, state.result) : rulesText(info.title) + practice,
    );
  }
  followMatch(id, { show, fail: () => fill(caption, t("The game is over.")) }, signal);
  return h("a.small-board", { href: `#/game/${id}` }, caption, picture, players.element);
}
