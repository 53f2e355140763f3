"""What a proof reasons about: the sets that can still be completed, and zones.

Sets of cells are integers with bit n set for cell n.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import islice
from operator import or_

from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.stop import Stop

Symmetry = Sequence[int]


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def union(masks: Sequence[int]) -> int:
    return reduce(or_, masks, 0)


def image(symmetry: Symmetry | None, mask: int) -> int:
    return mask if symmetry is None else sum(1 << symmetry[cell] for cell in members(mask))


def unpaired(sets: list[int], pairs: Sequence[int]) -> list[int]:
    """Those of `sets` that hold none of `pairs`."""
    for pair in pairs:
        sets = [cells for cells in sets if (cells & pair) != pair]
    return sets


@dataclass(frozen=True)
class State:
    """A position as the prover sees it. Of each set only the empty cells are kept."""

    game: BoardGame
    prover: int
    next_stone: int
    own_sets: list[int]
    opposing_sets: list[int]

    @classmethod
    def at(cls, position: BoardPosition, prover: int) -> "State":
        own, opposing = live_sets(position, prover), live_sets(position, 1 - prover)
        return cls(position.game, prover, position.move_count, own, opposing)

    @property
    def is_provers_turn(self) -> bool:
        return self.game.rules.owner(self.next_stone) == self.prover

    @property
    def stones_left(self) -> int:
        return self.game.rules.stones_left(self.next_stone)

    @property
    def is_answerable(self) -> bool:
        """Whether the prover will get a stone after each of the opponent's."""
        return self.game.rules.p == 1 and (self.is_provers_turn or self.stones_left == 1)

    @property
    def has_low_potential(self) -> bool:
        """Whether the sum of 2 ** -(empty cells) over the opponent's sets is below one half."""
        return sum(0.5 ** cells.bit_count() for cells in self.opposing_sets) < 0.5

    @cached_property
    def live(self) -> int:
        return union(self.own_sets) | union(self.opposing_sets)

    @property
    def key(self) -> tuple[bool, int, tuple[tuple[int, ...], ...]]:
        """Equal for states in which the rest of the game is the same."""
        sets = tuple(sorted(self.own_sets)), tuple(sorted(self.opposing_sets))
        return self.is_provers_turn, self.stones_left, sets

    def after(self, stone: int) -> "State":
        """The state after a stone on the one cell of the mask `stone`, or after a pass if 0."""
        if self.is_provers_turn:
            own = _without(self.own_sets, stone)
            opposing = [cells for cells in self.opposing_sets if not cells & stone]
        else:
            own = [cells for cells in self.own_sets if not cells & stone]
            opposing = _without(self.opposing_sets, stone)
        return State(self.game, self.prover, self.next_stone + 1, own, opposing)

    def threats(self) -> tuple[list[int], int]:
        """The prover's threats that are worth naming, and the replies that they leave to answer."""
        threats: list[int] = []
        replies = self.live
        near = [cells for cells in self.own_sets if cells.bit_count() <= self.game.rules.p]
        for cells in sorted(near, key=int.bit_count):
            if not threats or (self.stones_left == 1 and (replies & ~cells)):
                threats.append(cells)
                replies &= cells
        return threats, replies

    def only_blocking(self) -> "State":
        return replace(self, own_sets=[])

    def symmetries(self, stop: Stop) -> list[Symmetry]:
        """The board's symmetries, but the identity, that keep both players' sets."""
        live, families = self.live, (set(self.own_sets), set(self.opposing_sets))
        return [
            symmetry
            for symmetry in stop.checking(islice(self.game.symmetries, 1, None))
            # The first condition follows from the second, and is quicker on a large board.
            if all(live & (1 << symmetry[cell]) for cell in members(live))
            and all(
                image(symmetry, cells) in sets for sets in families for cells in stop.checking(sets)
            )
        ]


def _without(sets: list[int], stone: int) -> list[int]:
    # A set that does not change is shared, or a long line would hold many copies of them all.
    return [cells ^ stone if cells & stone else cells for cells in sets]


def live_sets(position: BoardPosition, player: int) -> list[int]:
    """The empty cells of each set that `player` could still win with."""
    if not position.game.rules.builds(player):
        return []
    own, blocked = position.stones[player], position.stones[1 - player]
    return [mask & ~own for mask in position.game.winning_masks if not mask & blocked]


class Zone:
    """How far a proof carries over: it still holds if the opponent is handed extra stones, as long
    as, for each n, at most n of them lie in `levels[n]`. Each level includes those before it."""

    __slots__ = ("levels",)

    def __init__(self, cells: int, depth: int) -> None:
        self.levels = [cells] * depth

    def widened(self, cells: int) -> "Zone":
        zone = Zone(cells, len(self.levels))
        zone.levels = [level | cells for level in self.levels]
        return zone

    def add(self, cells: int, first_level: int) -> None:
        for level in range(first_level, len(self.levels)):
            self.levels[level] |= cells

    def guard(self, opposing_sets: list[int], stones: int) -> None:
        """Keep extra stones from bringing a set within `stones` of done. None may be so already."""
        core = self.levels[0]
        for cells in opposing_sets:
            if (cells & core).bit_count() <= stones:
                self.add(cells, cells.bit_count() - stones - 1)

    def answer(self, unanswered: int, reply: int, case: "Zone", symmetry: Symmetry | None) -> int:
        """Take in the zone of the case for `reply`, and give the replies that remain unanswered."""
        levels = [image(symmetry, cells) for cells in case.levels]
        # To the case's proof, any reply but its own is one of the extra stones.
        extra = unanswered & ~levels[0] & ~image(symmetry, reply)
        for level, cells in enumerate(levels):
            self.add(cells, level - 1 if cells & extra else level)
        return unanswered & levels[0]
