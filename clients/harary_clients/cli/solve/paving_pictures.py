"""A paving drawn as text and as SVG."""

from collections.abc import Container, Iterable
from itertools import cycle, product
from pathlib import Path
from string import ascii_letters
from typing import TYPE_CHECKING

from harary_clients.web.standalone import templates
from harary_engine.games.board import PlaneGame
from harary_engine.games.board.drawing import Place, draw_canvas, text_place
from harary_engine.games.board.geometry import bounds, centre, outline
from harary_engine.games.board.grids import Cell, Grid, points_up
from harary_engine.games.board.shapes import extent

if TYPE_CHECKING:
    from harary_engine.proofs.paving import Pair, Paving

LEAST_COLUMNS, LEAST_ROWS = 12, 8
# By the columns and lines of text from one partner to the other.
LINKS = {(4, 0): "---", (0, 2): "|", (4, 2): "/", (2, 2): "/", (-4, 2): "\\", (-2, 2): "\\"}
MARGIN = complex(0.5, 1.25)


def paving_text(game: PlaneGame, paving: "Paving") -> str:
    """Partners are joined by a line, or share a letter where they lie apart."""
    grid, cells = game.rules.grid, _window(game, paving)

    def place(cell: Cell) -> Place:
        """Twice as far apart as on a board, to leave room for the lines."""
        column, line = text_place(grid, cell)
        return 2 * column - 1, 2 * line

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
    return draw_canvas(canvas)


def paving_svg(game: PlaneGame, paving: "Paving") -> str:
    grid, cells = game.rules.grid, _window(game, paving)
    outlines = {cell: outline(grid, cell) for cell in cells}
    top_left, size = bounds(corner for corners in outlines.values() for corner in corners)
    picture = templates(Path(__file__).with_name("templates")).get_template("paving.svg")
    return picture.render(
        game=game,
        paving=paving,
        top_left=top_left,
        extent=size,
        margin=MARGIN,
        outlines=outlines,
        shape=_near_the_middle(grid, game.rules.forms[0], cells[-1]),
        curves={pair: _curve(grid, pair, outlines) for pair in paving.pairs_touching(cells)},
    )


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
    return ("^" if points_up(cell) else "v") if grid.alternates else "o"


def _near_the_middle(grid: Grid, form: Iterable[Cell], last: Cell) -> set[Cell]:
    dx, dy = (
        (end - max(values)) // 2 for end, values in zip(last, zip(*form, strict=True), strict=True)
    )
    dx += not grid.allows_shift(dx, dy)
    return {(x + dx, y + dy) for x, y in form}


def _curve(grid: Grid, pair: "Pair", shown: Container[Cell]) -> tuple[complex, complex, complex]:
    """A line's start, bend and end: bent if cells lie between, cut short at the picture's edge."""
    near, far = pair if pair[0] in shown else pair[::-1]
    start, end = centre(grid, near), centre(grid, far)
    direction = (end - start) / abs(end - start)
    if far not in shown:
        return start, start, start + direction / 3
    return start, (start + end) / 2 + (0.9j * direction if abs(end - start) > 1.5 else 0), end
