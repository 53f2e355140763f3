"""A paving: a proof that the first player cannot win on the plane.

Cells are paired in a pattern that repeats. The second player answers each stone with its
partner, so the first never owns a whole pair, and loses if every winning set holds one.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import Annotated

import msgspec

from harary_engine.games.board import Rules
from harary_engine.games.board.grids import Cell, Grid, Shape
from harary_engine.games.board.limits import MAX_CELLS, MAX_SIDE
from harary_engine.proofs.certificate import Certificate, CertificateError, claimed_plane
from harary_engine.stop import Stop

Pair = tuple[Cell, Cell]
_Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE)]


class Paving(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`pairs`, repeated every `width` columns and every `height` rows. A cell may stay single."""

    width: _Side
    height: _Side
    pairs: Annotated[tuple[Pair, ...], msgspec.Meta(max_length=MAX_CELLS)]

    def wrap(self, cell: Cell) -> Cell:
        return cell[0] % self.width, cell[1] % self.height

    def steps(self) -> dict[Cell, Cell]:
        """For each paired cell of one period, the step to its partner."""
        steps: dict[Cell, Cell] = {}
        for number, (one, other) in enumerate(self.pairs, start=1):
            for cell, partner in ((one, other), (other, one)):
                if self.wrap(cell) in steps:
                    raise CertificateError(f"pair {number} gives the cell {cell} a second partner")
                steps[self.wrap(cell)] = partner[0] - cell[0], partner[1] - cell[1]
        return steps

    def pairs_touching(self, cells: Iterable[Cell]) -> list[Pair]:
        """Every pair of the plane with a cell among `cells`."""
        steps, pairs = self.steps(), set()
        for x, y in cells:
            if step := steps.get(self.wrap((x, y))):
                one, other = sorted([(x, y), (x + step[0], y + step[1])])
                pairs.add((one, other))
        return sorted(pairs)


def pairs_needed(rules: Rules) -> int | None:
    """How many pairs each winning set must hold, or None where no number is enough.

    With two stones a turn the first player takes a pair at once. Otherwise only the extra stones
    of his first turn go unanswered, and each of those wins him at most one pair.
    """
    return rules.opening_stones if rules.p == 1 else None


def placements(grid: Grid, forms: tuple[Shape, ...], width: int, height: int) -> Iterator[Shape]:
    """Each form at each shift within a rectangle: for a period, every winning set there is."""
    for form, dx, dy in product(forms, range(width), range(height)):
        if grid.allows_shift(dx, dy):
            yield tuple((x + dx, y + dy) for x, y in form)


def pairs_held(paving: Paving, steps: dict[Cell, Cell], cells: Collection[Cell]) -> int:
    """How many pairs lie within `cells`. `steps` are the paving's."""
    paired = [(cell, steps[paving.wrap(cell)]) for cell in cells if paving.wrap(cell) in steps]
    return sum((x + dx, y + dy) in cells for (x, y), (dx, dy) in paired) // 2


def check_period(grid: Grid, paving: Paving) -> None:
    if not (grid.allows_shift(paving.width, 0) and grid.allows_shift(0, paving.height)):
        raise CertificateError("a period of triangles needs an even width and height")


def check(certificate: Certificate, stop: Stop | None = None) -> str:
    game = claimed_plane(certificate, "a paving")
    if certificate.result != "draw" or certificate.length is not None or certificate.moves:
        raise CertificateError("a paving proves only a draw, with no length, from the start")
    paving, grid = certificate.proof_as(Paving), game.rules.grid
    needed = pairs_needed(game.rules)
    if needed is None:
        raise CertificateError("a paving proves nothing when a turn has several stones")
    check_period(grid, paving)
    steps = paving.steps()
    sets = placements(grid, game.rules.forms, paving.width, paving.height)
    for cells in (stop or Stop()).checking(sets):
        if (held := pairs_held(paving, steps, cells)) < needed:
            raise CertificateError(
                f"the winning set {' '.join(map(str, cells))} holds {held} of the paving's pairs, "
                f"and needs {needed}"
            )
    return (
        f"{game.name} is a draw: the second player stops the first for ever, with a paving of "
        f"period {paving.width}x{paving.height}."
    )
