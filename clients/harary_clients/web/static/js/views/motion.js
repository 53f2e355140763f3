// Moving a shape within a drawing.

/** @typedef {{x: number, y: number}} Spot */

/** @type {WeakMap<SVGElement, Spot>} */
const spots = new WeakMap();
const translated = ({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` });

/**
 * Take a shape from where it was, through `path`, to the path's last spot.
 * @param {SVGElement} shape
 * @param {Spot[]} path
 * @param {number} duration In milliseconds.
 */
export function glide(shape, path, duration) {
  const [from, to] = [spots.get(shape), path.at(-1)];
  if (from?.x === to.x && from.y === to.y) return;
  spots.set(shape, to);
  Object.assign(shape.style, translated(to));
  if (from && !matchMedia("(prefers-reduced-motion)").matches) {
    shape.animate([from, ...path].map(translated), { duration });
  }
}
