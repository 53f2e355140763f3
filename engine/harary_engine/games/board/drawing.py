"""Boards and shapes as plain text."""

from collections.abc import Sequence
from string import ascii_lowercase

from harary_engine.games.board.grids import Grid, Shape
from harary_engine.games.board.shapes import format_shape


def draw_cells(grid: Grid, rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines of text for rows of one-character marks, both from the top. A space is no cell."""
    lines = []
    for row, y in zip(rows, reversed(range(len(rows))), strict=True):
        if grid.alternates:
            lines.append(_triangle_strip(row, y))
        else:
            lines.append(" " * (1 + y if grid.name == "hex" else 1) + " ".join(row))
    return [line.rstrip() for line in lines]


def _triangle_strip(row: Sequence[str], y: int) -> str:
    padded = [" ", *row, " "]
    strip = ""
    for x in range(len(row) + 1):
        left, right = padded[x], padded[x + 1]
        edge = "\\" if (x + y) % 2 else "/"
        strip += (" " if left == right == " " else edge) + right
    return strip


def draw_board(grid: Grid, rows: Sequence[Sequence[str]]) -> str:
    """`draw_cells` with row numbers and column letters."""
    numbers = range(len(rows), 0, -1)
    lines = [f"{n:>2} {line}" for n, line in zip(numbers, draw_cells(grid, rows), strict=True)]
    return "\n".join([*lines, "    " + " ".join(ascii_lowercase[: len(rows[0])])])


def draw_shape(grid: Grid, shape: Shape) -> str:
    return "\n".join(draw_cells(grid, format_shape(shape).replace(".", " ").split("/")))
