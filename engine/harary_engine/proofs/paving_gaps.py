"""The winning sets of the plane that a paving leaves open, once some stones are on it.

A form is tried in every place at once. A set of cells is an integer with a bit for each, so
shifting it down by one of the form's cells gives the places where that cell lies in the set.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from harary_engine.games.board import BoardPosition
from harary_engine.games.board.grids import Cell, Shape
from harary_engine.games.board.shapes import extent
from harary_engine.proofs.paving import Paving
from harary_engine.proofs.tree_rules import members, union
from harary_engine.stop import Stop


def paving_gaps(
    position: BoardPosition, paving: Paving, needed: int, stop: Stop
) -> Iterator[Shape]:
    """The first player's live sets that hold fewer than `needed` pairs of empty cells.

    These are the ones on the position's board or on one of his stones, or else any one other.
    """
    patch, shown_any, unseen = _Patch(position, paving), False, None
    for form in stop.checking(position.game.rules.forms):
        bare = patch.live_places(form) & ~patch.places_holding(form, needed)
        shown = bare & patch.places_in_sight(form)
        for place in stop.checking(members(shown)):
            yield patch.placed(form, place)
        shown_any = shown_any or bool(shown)
        if bare and not unseen:
            unseen = patch.placed(form, next(members(bare)))
    if unseen and not shown_any:
        yield unseen


class _Patch:
    """The board, a margin as wide as any form, and to the right a whole period with no stone."""

    def __init__(self, position: BoardPosition, paving: Paving) -> None:
        layout, rules = position.game.layout, position.game.rules
        self._margin = margin = max(max(extent(form)) for form in rules.forms)
        columns = margin + layout.width + paving.width
        rows = margin + max(layout.height, paving.height)
        self._stride = rows + margin + paving.height
        self._places = self._rectangle(range(columns), range(rows))
        if rules.grid.alternates:
            evens = self._rectangle(range(0, columns, 2), range(0, rows, 2))
            self._places &= evens | evens << self._bit((1, 1))
        self._board = self._on_board(layout.points)
        self._own, self._blocked = (
            self._on_board(layout.points[cell] for cell in members(stones))
            for stones in position.stones
        )
        periods = self._rectangle(
            range(0, columns + margin, paving.width), range(0, rows + margin, paving.height)
        )
        # For each step to a partner, the cells that have it.
        self._paired: defaultdict[Cell, int] = defaultdict(int)
        for (x, y), step in paving.steps().items():
            self._paired[step] |= periods << self._bit(paving.wrap((x + margin, y + margin)))

    def live_places(self, form: Shape) -> int:
        return self._places & ~self._places_touching(form, self._blocked)

    def places_in_sight(self, form: Shape) -> int:
        return ~self._places_touching(form, ~self._board) | self._places_touching(form, self._own)

    def places_holding(self, form: Shape, needed: int) -> int:
        """Where `form` holds at least `needed` pairs, on which the first player has no stone."""
        at_least = [self._places] + [0] * needed
        for one, other in combinations(form, 2):
            if paired := self._paired.get((other[0] - one[0], other[1] - one[1])):
                holding = paired >> self._bit(one) & ~self._places_touching((one, other), self._own)
                for count in range(needed, 0, -1):
                    at_least[count] |= at_least[count - 1] & holding
        return at_least[needed]

    def placed(self, form: Shape, place: int) -> Shape:
        dx, dy = (each - self._margin for each in divmod(place, self._stride))
        return tuple((x + dx, y + dy) for x, y in form)

    def _places_touching(self, form: Shape, cells: int) -> int:
        return union([cells >> self._bit(cell) for cell in form])

    def _on_board(self, cells: Iterable[Cell]) -> int:
        return union([1 << self._bit((x + self._margin, y + self._margin)) for x, y in cells])

    def _rectangle(self, columns: range, rows: range) -> int:
        column = union([1 << y for y in rows])
        return union([column << self._bit((x, 0)) for x in columns])

    def _bit(self, cell: Cell) -> int:
        return cell[0] * self._stride + cell[1]
