"""All the animals of a size, on any grid."""

from collections.abc import Iterator

from harary_engine.games.board.grids import Cell, Grid, Shape
from harary_engine.games.board.shapes import extent

DOMINO = ((0, 0), (1, 0))


def polyforms(grid: Grid, size: int) -> list[Shape]:
    """Every shape of `size` cells joined by their edges, each in one orientation."""
    dominoes = grid.orientations(DOMINO)
    shapes = {flattest(grid, ((0, 0),))}
    for _ in range(size - 1):
        shapes = {
            flattest(grid, (*shape, added))
            for shape in shapes
            for cell in shape
            for added in _neighbours(grid, dominoes, cell)
            if added not in shape
        }
    return sorted(shapes, key=_height_first)


def flattest(grid: Grid, shape: Shape) -> Shape:
    """One orientation that is the same for every turned or flipped copy of `shape`."""
    return min(grid.orientations(shape), key=_height_first)


def _height_first(shape: Shape) -> tuple[tuple[int, int], Shape]:
    return extent(shape)[::-1], shape


def _neighbours(grid: Grid, dominoes: list[Shape], cell: Cell) -> Iterator[Cell]:
    for domino in dominoes:
        for (x, y), (other_x, other_y) in (domino, domino[::-1]):
            dx, dy = cell[0] - x, cell[1] - y
            if grid.allows_shift(dx, dy):
                yield other_x + dx, other_y + dy
