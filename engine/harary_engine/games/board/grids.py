"""The square, hexagonal and triangular grids, and their symmetries.

A cell is (x, y), with a1 at (0, 0) and y growing upwards.

    square        hex: each row lies half a cell     triangle: a cell points up where
                  right of the row below             x + y is even

    a2 b2 c2        a2  b2  c2                        \\a2/b2\\c2/
    a1 b1 c1      a1  b1  c1                          /a1\\b1/c1\\
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter

Cell = tuple[int, int]
Shape = tuple[Cell, ...]


@dataclass(frozen=True)
class Grid:
    name: str
    rotations: int
    rotate: Callable[[Cell], Cell]
    """The least turn that maps the grid onto itself."""
    mirror: Callable[[Cell], Cell]
    alternates: bool = False
    """Whether cells point two ways, so that only shifts with an even dx + dy keep the grid."""

    def allows_shift(self, dx: int, dy: int) -> bool:
        return not self.alternates or (dx + dy) % 2 == 0

    def images(self, cells: Iterable[Cell]) -> Iterator[list[Cell]]:
        """`cells` under each rotation and reflection, in order, starting with the identity."""
        turned = list(cells)
        for _ in range(self.rotations):
            yield turned
            yield [self.mirror(cell) for cell in turned]
            turned = [self.rotate(cell) for cell in turned]

    def normalised(self, cells: Iterable[Cell]) -> Shape:
        """`cells` sorted and shifted to the origin, or a column past it if the grid needs that."""
        ordered = sorted(cells)
        left, bottom = ordered[0][0], min(map(itemgetter(1), ordered))
        if not self.allows_shift(left, bottom):
            left -= 1
        return tuple([(x - left, y - bottom) for x, y in ordered])

    def orientations(self, cells: Iterable[Cell]) -> list[Shape]:
        return sorted({self.normalised(image) for image in self.images(cells)})

    def lines(self, length: int) -> list[Shape]:
        """Every orientation of `length` cells in a row; on the square grid, diagonals too."""
        forms = {
            form
            for start in (0, 1)
            for form in self.orientations((start + i, 0) for i in range(length))
        }
        if self.name == "square":
            forms.update(self.orientations((i, i) for i in range(length)))
        return sorted(forms)


def points_up(triangle: Cell) -> bool:
    return sum(triangle) % 2 == 0


def _rotate_triangle(cell: Cell) -> Cell:
    """Turn by 60 degrees about a1's left corner, through the centre's exact coordinates."""
    x, y = cell
    half_sides, third_heights = x + 1, 3 * y + 1 + (x + y) % 2
    return (half_sides - third_heights) // 2 - 1, (3 * half_sides + third_heights) // 6


def _rotate_square(cell: Cell) -> Cell:
    return -cell[1], cell[0]


def _rotate_hexagon(cell: Cell) -> Cell:
    return -cell[1], cell[0] + cell[1]


def _flip_sideways(cell: Cell) -> Cell:
    return -cell[0], cell[1]


def _swap_axes(cell: Cell) -> Cell:
    return cell[1], cell[0]


GRIDS = {
    grid.name: grid
    for grid in (
        Grid("square", 4, _rotate_square, _flip_sideways),
        Grid("hex", 6, _rotate_hexagon, _swap_axes),
        Grid("triangle", 6, _rotate_triangle, _flip_sideways, alternates=True),
    )
}
