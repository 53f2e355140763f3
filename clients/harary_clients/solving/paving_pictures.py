"""A paving drawn as text and as SVG."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import cycle, product
from math import cos, hypot, pi, sin, sqrt
from string import ascii_letters
from typing import TYPE_CHECKING

from harary_engine.games.board import PlaneGame
from harary_engine.games.board.grids import Cell, Grid
from harary_engine.games.board.shapes import extent

if TYPE_CHECKING:
    from harary_engine.proofs.paving import Pair, Paving

Point = tuple[float, float]

LEAST_COLUMNS, LEAST_ROWS = 12, 8
# Text has four characters to a column and two lines to a row.
COLUMN_STEP, ROW_STEP = 4, 2
LINKS = {(4, 0): "---", (0, 2): "|", (4, 2): "/", (2, 2): "/", (-4, 2): "\\", (-2, 2): "\\"}
ROW_HEIGHT = sqrt(3) / 2
PIXELS_A_CELL = 44
CAPTION = "Shaded: one period. Orange: one place for the shape, with a pair inside it."


def paving_text(game: PlaneGame, paving: "Paving") -> str:
    """Partners are joined by a line, or share a letter where they lie apart."""
    grid, cells = game.rules.grid, _window(game, paving)

    def place(cell: Cell) -> Cell:
        x, y = cell
        return COLUMN_STEP * x + (COLUMN_STEP // 2 * y if grid.name == "hex" else 0), ROW_STEP * y

    steps = paving.steps()
    canvas = {place(cell): _mark(grid, cell, paving.wrap(cell) in steps) for cell in cells}
    labels = cycle(ascii_letters.replace("o", "").replace("v", ""))
    for pair in paving.pairs_touching(cells):
        if not set(pair) <= set(cells):
            continue
        (x, y), (far_x, far_y) = sorted(map(place, pair), key=lambda point: point[::-1])
        if link := LINKS.get((far_x - x, far_y - y)):
            for offset, character in enumerate(link, start=-(len(link) // 2)):
                middle = (x + far_x) // 2 + offset, (y + far_y) // 2
                canvas[middle] = "X" if middle in canvas else character
        else:
            canvas |= dict.fromkeys(map(place, pair), next(labels))
    right, top = place(cells[-1])
    return "\n".join(
        "".join(canvas.get((x, y), " ") for x in range(-1, right + 1)).rstrip()
        for y in range(top, -1, -1)
    )


def paving_svg(game: PlaneGame, paving: "Paving") -> str:
    grid, cells = game.rules.grid, _window(game, paving)
    corners = [point for cell in cells for point in _corners(grid, cell)]
    left, right = min(x for x, _ in corners), max(x for x, _ in corners)
    top, bottom = min(y for _, y in corners), max(y for _, y in corners)
    width, height = right - left + 1, bottom - top + 2.5
    shape = _near_the_middle(grid, game.rules.forms[0], cells[-1])
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left - 0.5:.2f} {top - 1.3:.2f} '
        f'{width:.2f} {height:.2f}" width="{width * PIXELS_A_CELL:.0f}" font-family="sans-serif">',
        f"<title>A paving that beats {escape(game.name)}</title>",
        f'<rect x="{left - 0.5:.2f}" y="{top - 1.3:.2f}" width="100%" height="100%" fill="#fff"/>',
        _label(left, top - 0.5, 0.5, game.title),
        _label(left, bottom + 0.7, 0.32, CAPTION),
        '<g stroke="#b8c0cc" stroke-width="0.025">',
    ]
    for cell in cells:
        fill = "#ffc177" if cell in shape else "#dfe8f5" if paving.wrap(cell) == cell else "#fff"
        parts.append(f'<polygon points="{_path(_corners(grid, cell))}" fill="{fill}"/>')
    parts.append('</g><g fill="none" stroke-linecap="round" stroke-width="0.2">')
    for pair in paving.pairs_touching(cells):
        colour = "#b3261e" if set(pair) <= shape else "#27508f"
        parts.append(f'<path d="{_link(grid, pair, set(cells))}" stroke="{colour}"/>')
    return "\n".join([*parts, "</g></svg>\n"])


def _window(game: PlaneGame, paving: "Paving") -> list[Cell]:
    """The cells to show, with the top right one last."""
    width, height = extent(game.rules.forms[0])
    least_columns = LEAST_COLUMNS * (2 if game.rules.grid.alternates else 1)
    columns, rows = (
        max(least_columns, paving.width, width + 1),
        max(LEAST_ROWS, paving.height, height),
    )
    return list(product(range(columns), range(rows)))


def _mark(grid: Grid, cell: Cell, is_paired: bool) -> str:
    if not is_paired:
        return "."
    return "^v"[sum(cell) % 2] if grid.alternates else "o"


def _near_the_middle(grid: Grid, form: Iterable[Cell], last: Cell) -> set[Cell]:
    dx, dy = (
        (end - max(values)) // 2 for end, values in zip(last, zip(*form, strict=True), strict=True)
    )
    dx += not grid.allows_shift(dx, dy)
    return {(x + dx, y + dy) for x, y in form}


def _centre(grid: Grid, cell: Cell) -> Point:
    """In SVG's coordinates, where y grows downwards."""
    x, y = cell
    if grid.name == "hex":
        return x + y / 2, -y * ROW_HEIGHT
    if grid.alternates:
        return x / 2, -(y + (1 + (x + y) % 2) / 3) * ROW_HEIGHT
    return x, -y


def _corners(grid: Grid, cell: Cell) -> Iterator[Point]:
    sides = {"square": 4, "hex": 6, "triangle": 3}[grid.name]
    radius = sqrt(1 / 2) if sides == 4 else sqrt(1 / 3)
    # The angle of the first corner, from straight up.
    first = pi / 4 if sides == 4 else pi * (sum(cell) % 2)
    x, y = _centre(grid, cell)
    for corner in range(sides):
        angle = first + 2 * pi * corner / sides
        yield x + radius * sin(angle), y - radius * cos(angle)


def _link(grid: Grid, pair: "Pair", shown: set[Cell]) -> str:
    """A line between partners: bent if other cells lie between, cut short at the picture's edge."""
    near, far = pair if pair[0] in shown else pair[::-1]
    (x, y), (far_x, far_y) = _centre(grid, near), _centre(grid, far)
    dx, dy = far_x - x, far_y - y
    length = hypot(dx, dy)
    if far not in shown:
        return f"M{x:.2f},{y:.2f} l{dx / length / 3:.2f},{dy / length / 3:.2f}"
    bend = 0.9 / length if length > 1.5 else 0
    return f"M{x:.2f},{y:.2f} q{dx / 2 - dy * bend:.2f},{dy / 2 + dx * bend:.2f} {dx:.2f},{dy:.2f}"


def _label(x: float, y: float, size: float, text: str) -> str:
    # Some viewers space letters badly at a font size below 1, so the text is scaled instead.
    place = f"translate({x:.2f} {y:.2f}) scale({size / 16})"
    return f'<text transform="{place}" font-size="16">{escape(text)}</text>'


def _path(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.3f},{y:.3f}" for x, y in points)
