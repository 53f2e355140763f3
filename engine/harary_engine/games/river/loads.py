"""All the ways to fill the boat, laid out so that one operation tests every one of them.

A set of loads is an integer with bit i set for load i. A number that differs from load to load is
kept as planes: plane b is the set of loads in which bit b of the number is set.

    load         3 2 1 0
    cannibals    2 0 1 2
    plane 0      0 0 1 0
    plane 1      1 0 0 1
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from harary_engine.errors import GameError
from harary_engine.games.river.limits import MAX_LOADS
from harary_engine.games.river.model import Load, Puzzle

Factors = tuple[tuple[int, int], ...]
"""Kinds of piece, each with what one of them adds to a sum."""


class Tally(NamedTuple):
    """A sum for every load: `least` plus the number in the planes."""

    least: int
    planes: tuple[int, ...]


class Loads:
    def __init__(self, packed: list[int], widths: Sequence[int]) -> None:
        """Each of `packed` has a bit field for each kind, of the given width, from bit 0 up."""
        self._packed, self._widths = packed, widths
        self._fields = list(zip(accumulate(widths, initial=0), widths, strict=False))
        self._tallies: dict[Factors, Tally] = {}
        self.everything = (1 << len(packed)) - 1
        # Slicing one long string of digits turns loads into planes far quicker than a loop does.
        size = sum(widths)
        digits = "".join([f"{load:0{size}b}" for load in reversed(packed)])
        planes = [int("0" + digits[size - 1 - bit :: size], 2) for bit in range(size)]
        self.planes = [planes[shift : shift + width] for shift, width in self._fields]
        """For each kind, how many of it are aboard."""

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: int) -> Load:
        packed = self._packed[index]
        return tuple([packed >> shift & (1 << width) - 1 for shift, width in self._fields])

    def only(self, chosen: int) -> "Loads":
        return Loads([self._packed[index] for index in members(chosen)], self._widths)

    def tally(self, factors: Factors) -> Tally:
        if factors not in self._tallies:
            least = 0
            columns: defaultdict[int, list[int]] = defaultdict(list)
            for kind, factor in factors:
                planes = self.planes[kind]
                if factor < 0:  # -n is the complement of n, less the largest that n could be
                    least += factor * ((1 << len(planes)) - 1)
                    planes = [plane ^ self.everything for plane in planes]
                for shift in members(abs(factor)):
                    for bit, plane in enumerate(planes, start=shift):
                        columns[bit].append(plane)
            self._tallies[factors] = Tally(least, _add_columns(columns))
        return self._tallies[factors]


def members(bits: int) -> Iterator[int]:
    """The numbers of the set bits, from the lowest."""
    flags = f"{bits:b}"[::-1].encode().replace(b"0", b"\0")
    return compress(range(len(flags)), flags)


def fitting_loads(puzzle: Puzzle) -> Loads:
    """Every load within the boat's seats and weight limit, the smaller ones first."""
    pieces = puzzle.pieces
    seats = puzzle.seats or sum(piece.count for piece in pieces)
    limit = puzzle.weight_limit or sum(piece.weight * piece.count for piece in pieces)
    most = [min(p.count, seats, limit // p.weight if p.weight else seats) for p in pieces]
    widths = [count.bit_length() for count in most]
    shifts = list(accumulate(widths, initial=0))
    # Heads, packed counts and weight. Kinds are added from the lightest up, so a load with no
    # room for one has none for the rest, and is not looked at again.
    loads = [(0, 1 << shifts[-1], 0)]
    roomy = loads.copy()
    for kind in sorted(range(len(pieces)), key=lambda kind: pieces[kind].weight):
        one, each = 1 << shifts[kind], pieces[kind].weight
        grown = roomy = [load for load in roomy if load[0] < seats and load[2] + each <= limit]
        for _ in range(most[kind]):
            grown = [
                (heads + 1, packed + one, weight + each)
                for heads, packed, weight in grown
                if heads < seats and weight + each <= limit
            ]
            roomy += grown
            loads += grown
            if len(loads) > MAX_LOADS:
                raise GameError(
                    f"the boat can be filled in more than {MAX_LOADS} ways; "
                    "use a smaller boat or fewer kinds of piece"
                )
    loads.sort(key=lambda load: load[0])
    return Loads([packed for _, packed, _ in loads], [*widths, 1])


def _add_columns(columns: defaultdict[int, list[int]]) -> tuple[int, ...]:
    """Long addition for all loads at once, of planes that are each worth 2 ** their column."""
    planes: list[int] = []
    while columns:
        column, digit = columns.pop(len(planes), []), 0
        for first, second in zip(column[::2], [*column[1::2], 0], strict=False):
            half = first ^ second
            if carry := first & second | half & digit:
                columns[len(planes) + 1].append(carry)
            digit ^= half
        planes.append(digit)
    return tuple(planes)
