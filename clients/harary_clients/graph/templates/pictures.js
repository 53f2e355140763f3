// A picture of one state, for each family of games.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const caption = (x, y, size, text, colour = "#0f172a") =>
  svg("text", { x, y, fill: colour, "font-size": size, "text-anchor": "middle",
    "dominant-baseline": "central" }, text);

function drawPegs({ pegs }, { disks }) {
  const [room, thickness] = [100, 18];
  const floor = (disks + 1) * thickness;
  const parts = Object.entries(pegs).flatMap(([name, pile], index) => {
    const x = (index + 0.5) * room;
    const stack = pile.flatMap((size, level) => {
      const width = room * (0.2 + (0.72 * size) / disks);
      const y = floor - (level + 1) * thickness;
      const colour = `hsl(${(300 * size) / disks} 70% 72%)`;
      const box = { x: x - width / 2, y, width, height: thickness - 1, rx: 7 };
      const disk = svg("rect", { class: "disk", fill: colour, ...box });
      return [disk, caption(x, y + thickness / 2, 12, size)];
    });
    const outline = `M${x},4V${floor + 2}m-46,0h92`;
    const peg = svg("path", { d: outline, stroke: "#78716c", "stroke-width": 4, fill: "none" });
    return [peg, ...stack, caption(x, floor + 16, 15, name)];
  });
  return svg("svg", { viewBox: `0 0 ${Object.keys(pegs).length * room} ${floor + 28}` }, ...parts);
}

function drawBanks({ banks, boat }, { places }) {
  const bank = (place) => {
    const chips = Object.entries(banks[place]).map(([name, count]) =>
      html("span", { class: "piece" }, count > 1 ? `${name} × ${count}` : name));
    return html("div", { class: "bank" }, html("small", {}, place), ...chips);
  };
  // The boat lies in the water after its place, or before it at the last place.
  const mooring = Math.min(places.indexOf(boat), places.length - 2);
  const hull = html("div", { class: boat === places.at(-1) ? "boat below" : "boat" }, "boat");
  const water = (index) => html("div", { class: "water" }, index === mooring ? hull : "");
  const strips = places.flatMap((place, index) => [bank(place), water(index)]);
  return html("div", {}, ...strips.slice(0, -1));
}

// For each grid: the centre of cell (x, y), with y upwards, and the corners around that centre.
const GRIDS = {
  square: (x, y) => [[2 * x, -2 * y], "-1,-1 1,-1 1,1 -1,1"],
  hex: (x, y) => [[2 * x + y, -1.74 * y], "0,-1.16 1,-.58 1,.58 0,1.16 -1,.58 -1,-.58"],
  triangle: (x, y) => (x + y) % 2
    ? [[1.5 * x, -2.6 * y - 0.43], "-1.5,-.87 1.5,-.87 0,1.73"]
    : [[1.5 * x, -2.6 * y + 0.43], "-1.5,.87 1.5,.87 0,-1.73"],
};

function drawBoard({ board, winning_set: winning }, { grid, width, height }) {
  const cells = board.flatMap((row, fromTop) => [...row].map((mark, x) => {
    const y = height - 1 - fromTop;
    const name = `${String.fromCharCode(97 + x)}${y + 1}`;
    const [centre, points] = GRIDS[grid](x, y);
    const shade = winning?.includes(name) ? "#fde68a" : "white";
    return svg("g", { transform: `translate(${centre})` },
      svg("polygon", { points, fill: shade, stroke: "#64748b", "stroke-width": 0.05 }),
      mark === "."
        ? caption(0, 0, 0.6, name, "#64748b")
        : caption(0, 0, 1.4, mark, mark === "X" ? "#1d4ed8" : "#be123c"));
  }));
  const [[right, top]] = GRIDS[grid](width - 1, height - 1);
  return svg("svg", { viewBox: `-1.6 ${top - 1.8} ${right + 3.2} ${3.3 - top}` }, ...cells);
}

const PICTURES = { hanoi: drawPegs, river: drawBanks, board: drawBoard };
