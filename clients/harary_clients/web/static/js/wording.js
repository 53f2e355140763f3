// The protocol's values as the page says them: names, results, clocks and errors.

import { language, t } from "./i18n.js";
import { translate } from "./lang/translate.js";

export const ENGINE = "engine";
/** @type {import("./views/stones.js").Seat[]} */
export const SEATS = ["first", "second"];

// A sentence that begins with a cell's name, such as d3, keeps it as it is written.
const capitalised = (text) => text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase());

/**
 * A game's title, summary, piece or reason for refusing a move. A user's own words stay as they
 * are.
 * @param {string} english
 */
export function rulesText(english) {
  return language === "ja" ? translate(english) : english;
}

/** @param {string} place */
export function placeName(place) {
  if (place === "near") return t("near bank");
  return place === "far" ? t("far bank") : rulesText(place);
}

/**
 * A move as the page shows it: b2, A→C, or the passengers in the page's language.
 * @param {import("./views/view.js").GameInfo} info
 * @param {string} move
 */
export function moveText({ family }, move) {
  if (family === "board") return move;
  if (family === "hanoi") return `${move[0]}→${move[1]}`;
  const [party, place] = move.split("@");
  const passengers = party.split("+").map((part) => {
    const [name, count] = part.split("*").reverse();
    return rulesText(name) + (count ? `×${count}` : "");
  });
  return passengers.join(" + ") + (place ? ` → ${placeName(place)}` : "");
}

/**
 * @param {string} name
 * @param {number | null} [level]
 */
export function playerName(name, level) {
  if (name !== ENGINE) return name;
  return level ? t("Engine, level {level}", { level }) : t("Engine");
}

/**
 * Each name is isolated, so that one written right to left cannot reorder the sentence.
 * @param {{players: string[], level?: number | null}} match
 */
export function playersText({ players, level }) {
  return players.map((name) => `\u2068${playerName(name, level)}\u2069`).join(" – ");
}

/** @param {{per_move?: number, total?: number, increment?: number} | null} clock */
export function clockText(clock) {
  if (!clock) return t("No clock");
  if (clock.per_move) return t("{seconds} s a move", { seconds: clock.per_move });
  const total =
    clock.total % 60
      ? t("{seconds} s", { seconds: clock.total })
      : t("{minutes} min", { minutes: clock.total / 60 });
  return clock.increment ? `${total} + ${t("{seconds} s", { seconds: clock.increment })}` : total;
}

/**
 * Who won, for the player called `me` or for anyone else.
 * @param {{players: string[]}} match
 * @param {{winner: string | null, reason: string}} result
 * @param {string | null} [me]
 */
export function verdictText({ players }, { winner, reason }, me = null) {
  if (reason === "aborted") return t("Not counted");
  if (players.length === 1) return winner ? t("Solved") : t("Not solved");
  if (!winner) return t("Draw");
  const name = players[SEATS.findIndex((seat) => seat === winner)];
  if (players.includes(me)) return name === me ? t("You won") : t("You lost");
  return t("{name} won", { name: playerName(name) });
}

/** @param {{reason: string, detail?: string | null}} result */
export function reasonText({ reason, detail }) {
  const reasons = {
    shape: t("The shape is complete."),
    board_full: t("The board is full."),
    stuck: t("No move is possible."),
    move_cap: t("The moves ran out."),
    lower_cost: t("The shorter solution wins."),
    equal_cost: t("The solutions are equally short."),
    unsolved: t("Nobody solved it."),
    resigned: t("By resignation."),
    time: t("Time ran out."),
    abandoned: t("The game was abandoned."),
    forfeit: t("By forfeit."),
    removed: t("The teacher removed a player."),
    aborted: t("The game was stopped."),
  };
  return [reasons[reason], detail && rulesText(detail)].filter(Boolean).join(" ");
}

/**
 * Why something failed. Where the server's own sentence has details, it is kept.
 * @param {{code?: string, message?: string}} error
 */
export function problemText({ code, message }) {
  const plain = plainProblems();
  if (Object.hasOwn(plain, code)) return plain[code];
  if (language === "en") return capitalised(message).replace(/[^.?!]$/, "$&.");
  // A puzzle's own sentence, or the page's, is already as it should be.
  if (!code || code === "illegal_move" || rulesText(message) !== message) return rulesText(message);
  return t("That did not work: {message}", { message });
}

/** @returns {Record<string, string>} By an error's code, where the server's details do not help. */
export function plainProblems() {
  return {
    offline: t("The connection was lost. Check whether that worked."),
    name_taken: t(
      "That name is in use. Choose another, or ask the teacher for your personal code.",
    ),
    bad_token: t("Please join again."),
    bad_secret: t("That is not the teacher's secret."),
    bad_code: t("Enter your personal code, exactly as the teacher gave it."),
    bad_join_code: t("Enter the class code that the teacher shows."),
    removed: t("The teacher has removed you from the class."),
    unknown_player: t("That player is not here."),
    unknown_match: t("There is no game at this address."),
    unknown_challenge: t("That challenge is over."),
    not_your_turn: t("It is not your turn."),
    match_over: t("The game is over."),
    not_practice: t("That is only allowed in a practice game."),
    nothing_to_undo: t("There is nothing to take back."),
    analysis_off: t("The teacher has switched analysis off."),
    not_your_match: t("You are not playing in that game."),
    stale_move: t("The game has moved on. Try again."),
    storage: t("The server cannot save anything just now. Tell the teacher."),
    internal: t("The server met a fault of its own. Tell the teacher."),
  };
}

/**
 * What sets a board apart from the plain square one, or "".
 * @param {{grid?: string, wrap?: string}} setup
 */
export function variantText({ grid, wrap }) {
  const grids = { hex: t("Hexagons"), triangle: t("Triangles") };
  return [grids[grid], wrap === "torus" && t("Torus")].filter(Boolean).join(" · ");
}
