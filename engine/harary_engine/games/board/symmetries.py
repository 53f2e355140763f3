"""The permutations of a board's cells that a rotation, reflection or shift of the grid gives."""

from collections.abc import Iterator
from operator import itemgetter

from harary_engine.games.board.grids import Cell
from harary_engine.games.board.layout import Layout

Permutation = tuple[int, ...]


class Symmetries:
    """Each is one of `turns` followed by one of `shifts`, and the identity comes first.

    A large torus has thousands, so they are worked out only as they are read.
    """

    def __init__(self, layout: Layout) -> None:
        self._layout, grid = layout, layout.grid
        self.shifts = layout.torus_shifts if layout.torus else [(0, 0)]
        # Two turns that differ only by a shift give the same symmetries.
        turns: dict[Permutation, Permutation] = {}
        laps = grid.images([(0, 0), (layout.width, 0), (0, layout.height)])
        for image, corners in zip(grid.images(layout.points), laps, strict=True):
            if layout.torus and len(set(layout.wrapped(corners, 0, 0))) == 1:
                x, y = image[0]
                from_a1 = layout.wrapped(image, -x + (not grid.allows_shift(x, y)), -y)
                turns.setdefault(from_a1, layout.wrapped(image, 0, 0))
            elif not layout.torus and (turn := self._moved_onto_board(image)):
                turns[turn] = turn
        self.turns = list(turns.values())

    def __len__(self) -> int:
        return len(self.turns) * len(self.shifts)

    def __iter__(self) -> Iterator[Permutation]:
        for turn in self.turns:
            yield turn
            after_turn = itemgetter(*turn)
            for dx, dy in self.shifts[1:]:
                yield after_turn(self._layout.shift(dx, dy))

    def _moved_onto_board(self, image: list[Cell]) -> Permutation | None:
        layout = self._layout
        left, bottom = min(x for x, _ in image), min(y for _, y in image)
        fits = all(x - left < layout.width and y - bottom < layout.height for x, y in image)
        if fits and layout.grid.allows_shift(left, bottom):
            return layout.wrapped(image, -left, -bottom)
        return None
