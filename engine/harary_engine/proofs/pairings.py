"""A student's pairing, on a board or repeated over the plane, and the sets that it leaves open."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from string import ascii_lowercase

from harary_engine.games import SEATS, HararyError, load_game
from harary_engine.games.board import BoardGame, BoardPosition, PlaneGame
from harary_engine.games.board.grids import Cell, Shape
from harary_engine.games.board.limits import MAX_SETS, MAX_SIDE
from harary_engine.games.board.shapes import extent
from harary_engine.games.catalog import with_options
from harary_engine.games.names import fold
from harary_engine.proofs.certificate import CertificateError, where
from harary_engine.proofs.paving import Pair, Paving, check_period
from harary_engine.proofs.paving_gaps import paving_gaps
from harary_engine.proofs.tree_rules import live_sets
from harary_engine.stop import Stop

LEAST_WINDOW = 8
# No board has more winning sets, so only a list on the plane is ever cut short.
MOST_GAPS = MAX_SETS + 1


def shape_game(name: str) -> BoardGame | PlaneGame:
    game = load_game(name)
    if not isinstance(game, BoardGame | PlaneGame):
        raise HararyError(f"{game.name} is a puzzle; proofs and pairings are for board games")
    return game


def board_position(name: str, moves: Iterable[str]) -> BoardPosition:
    game = shape_game(name)
    if isinstance(game, PlaneGame):
        raise HararyError("only a pairing can be about board=plane; choose a finite board")
    return game.position(moves)


@dataclass(frozen=True)
class PairingClaim:
    """Pairs of cells that are to stop the player `against` from winning after `moves`."""

    game: BoardGame | PlaneGame
    moves: Sequence[str]
    against: int
    pairs: Sequence[Pair]
    period: Cell | None = None

    @cached_property
    def position(self) -> BoardPosition:
        """For the plane, on a board that shows the stones and two periods."""
        game = self.game
        if isinstance(game, BoardGame):
            return game.position(self.moves)
        width, height = self.period or (1, 1)
        cells = filter(None, (re.fullmatch(r"([a-z])(\d{1,2})", fold(m)) for m in self.moves))
        reaches = [max(ascii_lowercase.index(cell[1]) + 1, int(cell[2])) for cell in cells]
        least = max([LEAST_WINDOW, *reaches])
        columns = max(least * (1 + game.rules.grid.alternates), width + max(width, self._span))
        rows = max(least, height + max(height, self._span))
        size = f"{min(columns, MAX_SIDE)}x{min(rows, MAX_SIDE)}"
        return board_position(with_options(game.name, board=size, rules="weak").name, self.moves)

    @cached_property
    def paving(self) -> Paving | None:
        if isinstance(self.game, PlaneGame) != bool(self.period):
            raise HararyError("a pairing has a period on board=plane, and only there")
        if not self.period:
            return None
        # Copies of one pair count once, so that a drawing of several periods can be given.
        width, height = self.period
        pairs = {
            ((x % width, y % height), (x % width + far_x - x, y % height + far_y - y))
            for (x, y), (far_x, far_y) in map(sorted, self.pairs)
        }
        paving = Paving(width, height, tuple(sorted(pairs)))
        check_period(self.game.rules.grid, paving)
        return paving

    @property
    def needed(self) -> int:
        """The pairs that a set must hold: each stone that goes unanswered may spoil one."""
        if self.game.rules.p > 1:
            raise HararyError("a pairing proves nothing when a turn has several stones")
        return max(self.position.stones_left, 1) if self.position.player == self.against else 1

    def shown_pairs(self) -> list[Pair]:
        """Every pair with a cell on the position's board."""
        if not self.paving:
            return list(self.pairs)
        return self.paving.pairs_touching(self.position.game.layout.points)

    def uncovered(self, stop: Stop | None = None) -> list[Shape]:
        """Up to MOST_GAPS winning sets that could still be completed. With none, it works."""
        if not self.game.rules.builds(self.against):
            raise HararyError(f"in {self.game.name} the second player only blocks")
        stop = stop or Stop()
        stop.check()
        if self.paving:
            return list(
                islice(paving_gaps(self.position, self.paving, self.needed, stop), MOST_GAPS)
            )
        game, blocked = self.position.game, self.position.stones[1 - self.against]
        partners, needed = self._partners(), self.needed
        return [
            tuple(map(game.layout.points.__getitem__, cells))
            for cells, mask in stop.checking(
                zip(game.winning_sets, game.winning_masks, strict=True)
            )
            if not mask & blocked
            and len(set(map(partners.get, cells)).intersection(cells)) < needed
        ]

    def _partners(self) -> dict[int, int]:
        """For one cell of each pair, the other."""
        layout, free, partners = self.position.game.layout, self.position.empty_mask, {}
        for pair in self.pairs:
            cells = []
            for x, y in pair:
                if not (0 <= x < layout.width and 0 <= y < layout.height):
                    raise HararyError(f"a pair has the cell ({x}, {y}), which is off the board")
                cell = y * layout.width + x
                if not free & (1 << cell):
                    raise HararyError(f"{layout.names[cell]} has a stone, or is paired twice")
                free ^= 1 << cell
                cells.append(cell)
            partners[cells[0]] = cells[1]
        return partners

    @property
    def _span(self) -> int:
        return max(max(extent(form)) for form in self.game.rules.forms)


def check(pairing: PairingClaim) -> str:
    """What a pairing proves, or a `CertificateError` that lists what it leaves uncovered."""
    if uncovered := pairing.uncovered():
        raise CertificateError(_gaps_text(pairing, uncovered))
    position, other = pairing.position, 1 - pairing.against
    stops_both = not live_sets(position, other) or not replace(pairing, against=other).uncovered()
    return _claim_text(pairing, is_draw=stops_both)


def cell_list(cells: Shape) -> str:
    """The cells' names in order. One that has none is given as (column, row), counted from 1."""
    return " ".join(
        f"{ascii_lowercase[x]}{y + 1}" if 0 <= x < MAX_SIDE and y >= 0 else f"({x + 1}, {y + 1})"
        for x, y in sorted(cells)
    )


def _claim_text(pairing: PairingClaim, is_draw: bool) -> str:
    count = f"{len(pairing.pairs)} pair{'' if len(pairing.pairs) == 1 else 's'}"
    size = f"period {pairing.period[0]}x{pairing.period[1]}" if pairing.period else count
    return (
        f"in {pairing.game.name}, {where(pairing.position.moves)}, "
        f"the {SEATS[1 - pairing.against]} player stops the {SEATS[pairing.against]} "
        f"with a pairing of {size}{', and it is a draw' if is_draw else ''}."
    )


def _gaps_text(pairing: PairingClaim, uncovered: list[Shape]) -> str:
    scope, is_cut_short = "", len(uncovered) == MOST_GAPS
    if pairing.paving and not pairing.moves:
        scope, uncovered = "in each period, ", _one_a_period(uncovered, pairing.paving)
    count = "1 placement holds" if len(uncovered) == 1 else f"{len(uncovered)} placements hold"
    lack = "no pair" if pairing.needed == 1 else f"fewer than the {pairing.needed} pairs needed"
    listed = "".join(f"\n  {cell_list(cells)}" for cells in sorted(uncovered))
    return f"{scope}{'at least ' * is_cut_short}{count} {lack}:{listed}"


def _one_a_period(shapes: list[Shape], paving: Paving) -> list[Shape]:
    firsts: dict[object, Shape] = {}
    for shape in sorted(shapes):
        left, bottom = corner = min(shape)
        form = frozenset((x - left, y - bottom) for x, y in shape)
        firsts.setdefault((paving.wrap(corner), form), shape)
    return list(firsts.values())
