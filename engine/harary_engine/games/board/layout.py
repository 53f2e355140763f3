"""A finite board: its cells' names, where shapes fit on it, and its symmetries."""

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

    def placements(self, form: Shape) -> Iterator[tuple[int, ...]]:
        """The sorted cells of `form` at each place where it fits without overlapping itself."""
        columns, rows = (1, 1) if self.torus else extent(form)
        # A normalised triangular form may start in column 1, and so fits at a shift of -1.
        first_column = 0 if self.torus else -form[0][0]
        shifts = product(
            range(first_column, self.width - columns + 1), range(self.height - rows + 1)
        )
        for dx, dy in shifts:
            if self.grid.allows_shift(dx, dy):
                cells = set(self._shifted(form, dx, dy))
                if len(cells) == len(form):
                    yield tuple(sorted(cells))

    def symmetries(self) -> Iterator[tuple[int, ...]]:
        """The permutations of the cells that a rotation, reflection or shift of the grid gives."""
        laps = self.grid.images([(0, 0), (self.width, 0), (0, self.height)])
        for image, corners in zip(self.grid.images(self.points), laps, strict=True):
            shifts = self._torus_shifts(corners) if self.torus else self._shifts_onto_board(image)
            for dx, dy in shifts:
                if self.grid.allows_shift(dx, dy):
                    yield tuple(self._shifted(image, dx, dy))

    def _torus_shifts(self, corners: list[Cell]) -> Iterable[Cell]:
        """Every shift, if the turn that moved `corners` still wraps them onto one cell."""
        return self.points if len(set(self._shifted(corners, 0, 0))) == 1 else ()

    def _shifts_onto_board(self, image: list[Cell]) -> Iterable[Cell]:
        left, bottom = min(x for x, _ in image), min(y for _, y in image)
        fits = all(x - left < self.width and y - bottom < self.height for x, y in image)
        return [(-left, -bottom)] if fits else ()

    def _shifted(self, cells: Iterable[Cell], dx: int, dy: int) -> list[int]:
        return [(y + dy) % self.height * self.width + (x + dx) % self.width for x, y in cells]
