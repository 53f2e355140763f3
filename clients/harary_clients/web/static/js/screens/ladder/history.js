// A student's rating over their games, with a mark where each version begins.

import { svg } from "../../dom.js";
import { t } from "../../i18n.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [36, 300, 10, 90];

/**
 * @param {{games: number, version: number, rating: number}[]} points At least two.
 * @returns {SVGSVGElement}
 */
export function historyChart(points) {
  const ratings = points.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const x = (/** @type {number} */ at) => LEFT + ((RIGHT - LEFT) * at) / (points.length - 1);
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low || 1);
  const marks = points.map(
    ({ version }, at) =>
      version !== points[at - 1]?.version && svg("text", { x: x(at), y: 106 }, `v${version}`),
  );
  return svg(
    "svg.history",
    { viewBox: "0 0 320 110", role: "img", "aria-label": t("Your rating over time") },
    [low, high].map((value) => svg("text", { x: LEFT / 2 - 2, y: y(value) + 3 }, value)),
    marks,
    svg("polyline", { points: ratings.map((value, at) => `${x(at)},${y(value)}`).join(" ") }),
  );
}
