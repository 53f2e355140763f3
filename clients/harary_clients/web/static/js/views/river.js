// The view of a river puzzle. Press passengers to put them in the boat or take them out, then row.

import { h, keyboardButton, refresh, svg } from "../dom.js";
import { t } from "../i18n.js";
import { placeName, rulesText } from "../wording.js";
import { figure } from "./figures.js";
import { glide } from "./motion.js";
import { SLOT_WIDTH, createScene, vessel } from "./river-scene.js";

// More pieces of one kind are drawn as one figure with a count.
const MOST_DRAWN_ALIKE = 6;
const ABOARD = "boat";
const CROSSING_MS = 600;
const STEP_MS = 180;
const CLOCK = "M0-15a5 5 0 1 0 .01 0M0-13v3h2.5";
const WEIGHT = "M-5-5l2-7h6l2 7zM0-12a2 2 0 1 1 .01 0";

/**
 * @typedef {object} Token One figure: a single piece, or the crowd of a kind at one place.
 * @property {any} piece
 * @property {number} slot Its place in the row, the same on every bank.
 * @property {string} place
 * @property {number} count
 * @property {boolean} isCrowd
 * @property {any} [element]
 */

/** @type {import("./view.js").ViewFactory} */
export function createRiverView(info, { onMove, onAdvice } = {}) {
  const { setup } = info;
  const isBridge = hasBridge(info);
  /** @type {import("./view.js").Frame} */
  let frame;
  /** @type {Map<string, number>} How many of each kind sit in the boat. */
  let party = new Map();

  const tokens = createTokens(setup);
  const scene = createScene(setup.places, tokens.at(-1).slot + 1, isBridge);
  const seats = Math.max(2, Math.min(setup.seats ?? setup.weight_limit ?? 4, 4));
  const boat = svg(
    "g.boat",
    { onclick: onMove && (() => exits().length === 1 && row(exits()[0])) },
    vessel(seats * SLOT_WIDTH + 12, isBridge),
  );
  const jetty = svg("path.jetty");
  for (const token of tokens) token.element = drawToken(token);
  const element = svg(
    "svg.river",
    { viewBox: `0 0 ${scene.width} ${scene.height}` },
    scene.backdrop,
    !isBridge && jetty,
    boat,
    tokens.map((token) => token.element),
  );
  const controls = h("div.row.river-controls");
  const exits = () => setup.routes[frame.position.boat];

  function drawToken(token) {
    const { piece } = token;
    const label = rulesText(piece.name);

    return svg(
      "g.figure",
      {
        "data-piece": piece.name,
        ...(onMove && { ...keyboardButton(() => press(token)), onclick: () => press(token) }),
      },
      svg("rect.reach", { x: -31, y: -26, width: 62, height: 70, rx: 10 }),
      figure(piece.name, info.definition ? piece.icon : null),
      svg("text.label", { y: 35, "font-size": labelSize(label) }, label),
      setup.minimize === "time" && badge(-10, CLOCK, piece.time),
      setup.weight_limit !== null && badge(13, WEIGHT, piece.weight),
      token.isCrowd && svg("text.badge.count", { y: -20 }),
    );
  }

  function press(token) {
    const { piece, place } = token;
    if (!frame.active) return onMove(null);
    if (place !== ABOARD && place !== frame.position.boat) {
      return onAdvice(isBridge ? t("The torch is not there.") : t("The boat is not there."));
    }
    party.set(piece.name, (party.get(piece.name) ?? 0) + (place === ABOARD ? -1 : 1));
    if (!token.isCrowd) token.place = place === ABOARD ? frame.position.boat : ABOARD;
    arrange(false);
  }

  function row(destination) {
    if (!frame.active) return onMove(null);
    const passengers = [...party].filter(([, n]) => n).map(([name, n]) => `${n}*${name}`);
    if (passengers.length) onMove(`${passengers.join("+")}@${destination}`);
    else onAdvice(t("First choose who crosses."));
  }

  function show(next) {
    const before = frame;
    frame = next;
    if (next.position !== before?.position) party = new Map();
    if (next.hint && next.hint !== before?.hint) party = passengersOf(next.hint);
    element.classList.toggle("active", Boolean(frame.active));
    arrange(Boolean(before) && before.position.boat !== next.position.boat);
    const button = (place) =>
      h(
        "button.primary",
        { type: "button", onclick: () => row(place), disabled: !frame.active },
        t("Cross to the {place}", { place: placeName(place) }),
      );
    if (onMove) refresh(controls, exits().map(button));
  }

  function arrange(hasCrossed) {
    const { banks, boat: mooredAt } = frame.position;
    const wasAboard = tokens.filter((token) => token.place === ABOARD && token.count);
    for (const { name } of setup.pieces) {
      const counts = new Map(setup.places.map((place) => [place, countOf(banks[place], name)]));
      counts.set(ABOARD, party.get(name) ?? 0);
      counts.set(mooredAt, counts.get(mooredAt) - counts.get(ABOARD));
      const alike = tokens.filter((token) => token.piece.name === name);
      distribute(alike, counts);
    }
    const aboard = tokens.filter((token) => token.place === ABOARD && token.count);
    const seat = (token, company) => {
      const { x, y } = scene.mooring(mooredAt);
      const spacing = SLOT_WIDTH * Math.min(1, seats / company.length);
      return { x: x + (company.indexOf(token) - (company.length - 1) / 2) * spacing, y };
    };
    jetty.setAttribute("d", scene.jetty(mooredAt));
    glide(boat, [scene.mooring(mooredAt)], CROSSING_MS / 2);
    for (const token of tokens) {
      const { element: drawing, place, count } = token;
      const spot = place === ABOARD ? seat(token, aboard) : scene.standing(place, token.slot);
      const landing = hasCrossed && wasAboard.includes(token) ? [seat(token, wasAboard)] : [];
      glide(drawing, [...landing, spot], hasCrossed ? CROSSING_MS : STEP_MS);
      drawing.style.display = count ? "" : "none";
      drawing.setAttribute("data-place", place);
      const where = place === ABOARD ? t("crossing") : placeName(place);
      drawing.setAttribute("aria-label", `${rulesText(token.piece.name)} ×${count}: ${where}`);
      if (token.isCrowd) drawing.querySelector(".count").textContent = `×${count}`;
    }
  }

  return { element, controls, show };
}

/**
 * A few of the passengers in a boat.
 * @param {import("./view.js").GameInfo} info
 * @returns {SVGSVGElement}
 */
export function riverPicture(info) {
  const { setup, definition } = info;
  const { pieces } = setup;
  const shown = pieces.length > 4 ? [pieces[0], pieces[pieces.length >> 1], pieces.at(-1)] : pieces;
  const at = (index) => `translate(${(index - (shown.length - 1) / 2) * 42} 0)`;
  return svg(
    "svg.river",
    { viewBox: "-105 -50 210 130", "aria-hidden": true },
    svg("rect.sky", { x: -105, y: -42, width: 210, height: 112, rx: 14 }),
    svg("path.water", { d: "M-105 36H105V56q0 14-14 14H-91q-14 0-14-14z" }),
    shown.map(({ name, icon }, index) =>
      svg("g", { transform: at(index) }, figure(name, definition ? icon : null)),
    ),
    hasBridge(info)
      ? svg("rect.deck", { x: -102, y: 24, width: 204, height: 14, rx: 3 })
      : vessel(Math.max(3, shown.length) * 42, false),
  );
}

function badge(y, emblem, number) {
  return svg(
    "g",
    { transform: `translate(22 ${y})` },
    svg("path.emblem", { d: emblem }),
    svg("text.badge", { y: 3 }, number),
  );
}

function hasBridge({ game }) {
  return /^bridge\b/.test(game);
}

/** @returns {Token[]} */
function createTokens({ pieces, places }) {
  // Those who row stand first, and couples stand together.
  const number = ({ name }) => Number(name.match(/\d*$/)[0]);
  const ordered = [...pieces].sort((a, b) => b.rows - a.rows || number(a) - number(b));
  let slot = 0;
  return ordered.flatMap((piece) => {
    const token = (place, isCrowd) => ({ piece, slot, place, count: 1, isCrowd });
    if (piece.count <= MOST_DRAWN_ALIKE) {
      return Array.from({ length: piece.count }, () => ({ ...token("", false), slot: slot++ }));
    }
    const crowds = [...places, ABOARD].map((place) => token(place, true));
    slot++;
    return crowds;
  });
}

/** Give the tokens of one kind the places in `counts`, moving as few as possible. */
function distribute(tokens, counts) {
  if (tokens[0].isCrowd) {
    for (const token of tokens) token.count = counts.get(token.place);
    return;
  }
  const claim = (place) => counts.get(place) > 0 && counts.set(place, counts.get(place) - 1);
  for (const token of tokens.filter(({ place }) => !claim(place))) {
    token.place = [...counts.keys()].find(claim);
  }
}

function countOf(bank, name) {
  return Object.hasOwn(bank, name) ? bank[name] : 0;
}

function passengersOf(move) {
  const parts = move.split("@")[0].split("+");
  const counted = parts.map((part) => part.split("*").reverse());
  return new Map(counted.map(([name, count = 1]) => [name, Number(count)]));
}

function labelSize(label) {
  const ems = [...label].reduce((sum, letter) => sum + (letter < "\u2e80" ? 0.63 : 1), 0);
  return Math.min(13, (SLOT_WIDTH - 4) / ems);
}
