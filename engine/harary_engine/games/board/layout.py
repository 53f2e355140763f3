"""A finite board: its cells' names, and where shapes fit on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from string import ascii_lowercase

from harary_engine.games.board.grids import Cell, Grid, Shape
from harary_engine.games.board.shapes import extent


@dataclass(frozen=True)
class Layout:
    """Cells are numbered along the rows from the bottom: a1 is 0, and a2 is `width`."""

    grid: Grid
    width: int
    height: int
    torus: bool

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{ascii_lowercase[x]}{y + 1}" for x, y in self.points)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def points(self) -> tuple[Cell, ...]:
        return tuple((x, y) for y in range(self.height) for x in range(self.width))

    @cached_property
    def torus_shifts(self) -> list[Cell]:
        return [point for point in self.points if self.grid.allows_shift(*point)]

    def placements(self, form: Shape) -> Iterator[tuple[int, ...]]:
        """The sorted cells of `form` at each place where it fits without overlapping itself."""
        return self._placements_on_torus(form) if self.torus else self._placements_within(form)

    def wrapped(self, cells: Iterable[Cell], dx: int, dy: int) -> tuple[int, ...]:
        """The numbers of `cells` after a shift, in which the board's edges are joined."""
        height, width = self.height, self.width
        return tuple([(y + dy) % height * width + (x + dx) % width for x, y in cells])

    def shift(self, dx: int, dy: int) -> tuple[int, ...]:
        """`wrapped` for every cell of the board, but far quicker."""
        cells, cut = self._sideways_shifts[dx % self.width], dy % self.height * self.width
        return cells[cut:] + cells[:cut]

    @cached_property
    def _sideways_shifts(self) -> list[tuple[int, ...]]:
        return [self.wrapped(self.points, dx, 0) for dx in range(self.width)]

    def _placements_on_torus(self, form: Shape) -> Iterator[tuple[int, ...]]:
        if len(set(self.wrapped(form, 0, 0))) == len(form):
            placed = zip(*(self.shift(x, y) for x, y in form), strict=True)
            for (dx, dy), cells in zip(self.points, placed, strict=True):
                if self.grid.allows_shift(dx, dy):
                    yield tuple(sorted(cells))

    def _placements_within(self, form: Shape) -> Iterator[tuple[int, ...]]:
        columns, rows = extent(form)
        cells = sorted(y * self.width + x for x, y in form)
        # A normalised triangular form may start in column 1, and so fits at a shift of -1.
        shifts = product(
            range(-form[0][0], self.width - columns + 1), range(self.height - rows + 1)
        )
        for dx, dy in shifts:
            if self.grid.allows_shift(dx, dy):
                start = dy * self.width + dx
                yield tuple([start + cell for cell in cells])
