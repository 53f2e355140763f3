"""Boards and shapes as plain text."""

from collections.abc import Mapping
from string import ascii_lowercase

from harary_engine.games.board.grids import Cell, Grid, Shape, points_up
from harary_engine.games.board.layout import Layout

Place = tuple[int, int]
"""A column of text from 0, and a line counted upwards."""
Canvas = dict[Place, str]
"""The character at each place that has one."""

# The columns left of a board, for its row numbers.
BOARD_MARGIN = 3


def text_place(grid: Grid, cell: Cell, margin: int = 0) -> Place:
    x, y = cell
    return margin + 1 + 2 * x + (y if grid.name == "hex" else 0), y


def canvas_lines(canvas: Canvas) -> list[list[Place]]:
    """The places of each line from the top, as far as its last character."""
    ends = {line: column + 1 for column, line in sorted(canvas)}
    lines = range(max(ends), min(ends) - 1, -1)
    return [[(column, line) for column in range(ends.get(line, 0))] for line in lines]


def draw_canvas(canvas: Canvas) -> str:
    return "\n".join("".join(canvas.get(at, " ") for at in line) for line in canvas_lines(canvas))


def board_canvas(layout: Layout, marks: str) -> Canvas:
    """A board with row numbers and column letters. `marks` has a character a cell, from a1."""
    canvas = _cells(layout.grid, dict(zip(layout.points, marks, strict=True)), BOARD_MARGIN)
    for y in range(layout.height):
        canvas |= {(column, y): digit for column, digit in enumerate(f"{y + 1:>2}")}
    for x, letter in enumerate(ascii_lowercase[: layout.width]):
        column, _ = text_place(layout.grid, (x, 0), BOARD_MARGIN)
        canvas[column, -1] = letter
    return canvas


def draw_shape(grid: Grid, shape: Shape) -> str:
    return draw_canvas(_cells(grid, dict.fromkeys(shape, "X")))


def _cells(grid: Grid, marks: Mapping[Cell, str], margin: int = 0) -> Canvas:
    canvas = {}
    for cell, mark in marks.items():
        column, line = text_place(grid, cell, margin)
        canvas[column, line] = mark
        if grid.alternates:
            sides = ("/", "\\") if points_up(cell) else ("\\", "/")
            canvas[column - 1, line], canvas[column + 1, line] = sides
    return canvas
