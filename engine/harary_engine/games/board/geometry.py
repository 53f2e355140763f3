"""Where a cell lies in a picture. The page's views/grids.js gives the same points.

A point is the complex number x + iy, with y growing downwards as in SVG. The circle inside any
cell has a diameter of 1, so the centres of neighbours are 1 apart on every grid.
"""

from cmath import rect
from collections.abc import Iterable
from math import cos, pi, sqrt

from harary_engine.games.board.grids import Cell, Grid, points_up


def centre(grid: Grid, cell: Cell) -> complex:
    x, y = cell
    if grid.name == "hex":
        return complex(x + y / 2, -y * sqrt(3) / 2)
    if grid.name == "triangle":
        return complex(x * sqrt(3) / 2, -1.5 * y - (0.5 if points_up(cell) else 1))
    return complex(x, -y)


def outline(grid: Grid, cell: Cell) -> list[complex]:
    """The cell's corners, anticlockwise."""
    sides, first_angle = {
        "square": (4, pi / 4),
        "hex": (6, pi / 2),
        "triangle": (3, pi / 2 if points_up(cell) else -pi / 2),
    }[grid.name]
    middle, radius = centre(grid, cell), 0.5 / cos(pi / sides)
    return [middle + rect(radius, -first_angle - 2 * pi * side / sides) for side in range(sides)]


def bounds(points: Iterable[complex]) -> tuple[complex, complex]:
    """The top left corner and the size of the smallest rectangle around `points`."""
    xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
    top_left = complex(min(xs), min(ys))
    return top_left, complex(max(xs), max(ys)) - top_left
