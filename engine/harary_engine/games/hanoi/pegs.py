"""Pegs, the routes between them, and the ways to say where the disks are."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import permutations
from string import ascii_uppercase
from typing import TypeAlias

PEG_NAMES = ascii_uppercase
MAX_DISKS = 10_000
LEAST_PEGS = 3
MAX_PEGS = len(PEG_NAMES)

Places: TypeAlias = tuple[int, ...]
"""The peg of each disk, smallest disk first."""
Stacks: TypeAlias = tuple[int, ...]
"""The disks on each peg, with bit 0 for the smallest disk."""
Route: TypeAlias = tuple[int, int]
"""The peg that a disk leaves and the peg that it goes to."""

GRAPH_RULES = {
    "free": "",
    "cyclic": "a disk moves only to the next peg, or from the last peg to A",
    "linear": "a disk moves only to a neighbouring peg",
    "star": "a disk moves only to or from the centre, A",
}


def allowed_routes(graph: str, pegs: int) -> tuple[Route, ...]:
    def allowed(source: int, target: int) -> bool:
        return {
            "free": True,
            "cyclic": target == (source + 1) % pegs,
            "linear": abs(source - target) == 1,
            "star": 0 in (source, target),
        }[graph]

    return tuple(route for route in permutations(range(pegs), 2) if allowed(*route))


@cache
def move_name(route: Route) -> str:
    return PEG_NAMES[route[0]] + PEG_NAMES[route[1]]


def neighbours(places: Places, routes: Iterable[Route]) -> Iterator[tuple[Route, Places]]:
    for source, target in routes:
        if source in places and target not in places[: (disk := places.index(source))]:
            yield (source, target), (*places[:disk], target, *places[disk + 1 :])


def is_tower(places: Places) -> bool:
    return len(set(places)) == 1


def spell(places: Places) -> str:
    return "".join(PEG_NAMES[peg] for peg in places)


def stacks_of(places: Places, pegs: int) -> Stacks:
    stacks = [0] * pegs
    for disk, peg in enumerate(places):
        stacks[peg] |= 1 << disk
    return tuple(stacks)


def disk_sizes(stack: int) -> list[int]:
    """The disks of a stack from the bottom up, where the smallest disk has size 1."""
    bits = f"{stack:b}"
    return [len(bits) - index for index, bit in enumerate(bits) if bit == "1"]


def places_of(stacks: Stacks) -> Places:
    places = [0] * max(stacks).bit_length()
    for peg, stack in enumerate(stacks):
        for size in disk_sizes(stack):
            places[size - 1] = peg
    return tuple(places)


def top_size(stack: int) -> int:
    """The size of the top disk, or 0 on an empty peg."""
    return (stack & -stack).bit_length()
