// The passengers of the river puzzles, drawn in a square of 48 about the origin.

import { svg } from "../dom.js";

const INK = "#33291f";
const path = (d, fill) => svg("path", { d, fill });
const line = (d, stroke, width) => svg("path", { d, stroke, "stroke-width": width, fill: "none" });
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });

const SHIRT = "M-13 23V12a9 9 0 0 1 9-9h8a9 9 0 0 1 9 9v11z";
const DRESS = "M-16 23-8 7a6 6 0 0 1 5-4h6a6 6 0 0 1 5 4l8 16z";
const SHORT_HAIR = "M-11-8a11 11 0 1 1 22 0c-4-2-6-4-7-6-3 3-9 5-15 6z";
const LONG_HAIR = "M-13 5V-8a13 13 0 0 1 26 0V5H9v-13L0-14l-9 6V5z";

function person(clothes, colour, ...extras) {
  const eyes = [dot(-4, -6, 1.3, INK), dot(4, -6, 1.3, INK)];
  return [path(clothes, colour), dot(0, -7, 10.5, "#f0c49c"), eyes, extras];
}

const man = (colour) => person(SHIRT, colour, path(SHORT_HAIR, "#4d3524"));
const woman = (colour) => person(DRESS, colour, path(LONG_HAIR, "#7a4420"));
const child = (figure) => svg("g", { transform: "translate(0 5.5) scale(.76)" }, figure);
const cap = (colour) => path("M-12-11v-3c0-9 24-9 24 0v3z", colour);

const FIGURES = {
  farmer: () =>
    person(
      SHIRT,
      "#c8503c",
      path("M-8 23V5h3v6H5V5h3v18z", "#35619f"),
      path("M-18-11c3-3 7-3 9-4 0-11 18-11 18 0 2 1 6 1 9 4z", "#dfae3c"),
    ),
  fox: () => [
    path("M-19-20-4-9h8l15-11 3 23L0 22-22 3z", "#e2702a"),
    path("M-22 3C-12 1-5 7 0 17 5 7 12 1 22 3L0 22z", "#fff7ec"),
    path("M-17-15-9-8l-9 4zM17-15 9-8l9 4z", "#6b3312"),
    [dot(-8, 1, 2, INK), dot(8, 1, 2, INK), dot(0, 19, 3, INK)],
  ],
  goose: () => [
    line("M-4 15v7h4M4 15v7h4", "#e8862a", 2.5),
    path("M12-18l10 4-10 3z", "#e8862a"),
    path("M-22-2C-12 2-2 0 3-2 0-8 0-22 8-22c8 0 7 9 2 12 2 6 7 10 6 17-2 13-34 16-38-9z", "#fff"),
    line("M-11 6c4 6 12 6 16 0", "#c3c9d1", 2),
    dot(8.5, -16.5, 1.4, INK),
  ],
  beans: () => [
    [dot(-8, -9, 6, "#3f8f3a"), dot(8, -9, 6, "#3f8f3a"), dot(0, -13, 6, "#57ab48")],
    path("M-13-3C-20 8-19 23-11 23h22c8 0 9-15 2-26z", "#c29a5e"),
    line("M-14-4h28", "#9c7440", 6),
    line("M-4 9c-1 6 4 8 8 6", "#3f8f3a", 6),
  ],
  missionary: () =>
    person(SHIRT, "#fdfaf2", path(SHORT_HAIR, "#a9a59d"), line("M0 8v12M-4 12h8", "#a3741a", 2.5)),
  cannibal: () => [
    path(SHIRT, "#5d3a7a"),
    path("M-10-12-12-23-3-16zM10-12 12-23 3-16z", "#fff3d0"),
    [dot(0, -6, 12, "#d6493c"), dot(-4.5, -8, 1.7, INK), dot(4.5, -8, 1.7, INK)],
    path("M-7-2H7L4.5 3 2 0h-4l-2.5 3z", "#fff"),
  ],
  husband: man,
  wife: woman,
  father: () => man("#35619f"),
  mother: () => woman("#c2467d"),
  son: () => child(man("#4f9ad6")),
  boy: () => child(man("#e8862a")),
  daughter: () => child(woman("#ee85ad")),
  officer: () =>
    person(
      SHIRT,
      "#25386b",
      cap("#25386b"),
      dot(0, -15.5, 2.3, "#ffd84a"),
      dot(6, 12, 3, "#ffd84a"),
    ),
  thief: () =>
    person(
      SHIRT,
      "#fdfaf2",
      line("M-11 10h22M-12 15.5h24M-12 21h24", INK, 2.5),
      cap(INK),
      line("M-8-6H8", INK, 6),
      [dot(-4, -6, 1.5, "#fff"), dot(4, -6, 1.5, "#fff")],
    ),
  soldier: () => person(SHIRT, "#5b6b35", cap("#46542a"), line("M-8 7 9 21", "#33291f", 2.5)),
  walker: man,
};

/**
 * A piece's own icon, or else its drawing, or else a token with its initial. A number at the end
 * of a name sets the colour, so that husband2 and wife2 match.
 * @param {string} name
 * @param {string | null} icon
 * @returns {SVGGElement}
 */
export function figure(name, icon) {
  const [, stem, number] = name.match(/^(.*?)(\d*)$/s);
  const seed = Number(number) || [...name].reduce((sum, letter) => sum + letter.codePointAt(0), 0);
  const colour = `hsl(${(seed * 137 + 80) % 360} 55% 42%)`;
  if (!icon && Object.hasOwn(FIGURES, stem)) return svg("g", {}, FIGURES[stem](colour));
  const face = svg("text", { "font-size": 24, fill: icon ? INK : "#fff" }, icon ?? [...name][0]);
  return svg("g", {}, dot(0, 2, 21, icon ? "#fffefb" : colour), face);
}
