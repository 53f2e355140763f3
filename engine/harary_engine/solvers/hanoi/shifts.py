"""Moving whole towers on any peg graph: a plan is counted, or spelt out, without being stored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from harary_engine.games.hanoi.pegs import Route
from harary_engine.solvers.hanoi.frame_stewart import parked_disks, tower_length
from harary_engine.stop import Stop

Pegs = tuple[int, ...]
STAR_CENTRE = 0
# A tower this small is spelt out once, and its moves are then reused.
REUSED_DISKS = 5
# About 15 ms of work, so that all but huge plans have a length however soon the stop comes.
COUNTED_DESPITE_A_STOP = 1500


class Shift(NamedTuple):
    """Carry the top `disks` of `source` to `target` by way of `pegs`, past larger disks only."""

    graph: str
    disks: int
    source: int
    target: int
    pegs: Pegs

    def part(self, disks: int, source: int, target: int) -> "Shift":
        return Shift(self.graph, disks, source, target, self.pegs)


def without(pegs: Pegs, unwanted: int) -> Pegs:
    return tuple(peg for peg in pegs if peg != unwanted)


@lru_cache(maxsize=4096)
def _walk(graph: str, source: int, target: int, peg_count: int) -> Pegs:
    """The pegs that a lone disk visits, both ends included."""
    if graph == "cyclic":
        hops = (target - source) % peg_count
        return tuple((source + hop) % peg_count for hop in range(hops + 1))
    if graph == "linear":
        step = 1 if source < target else -1
        return tuple(range(source, target + step, step))
    if graph == "star" and STAR_CENTRE not in (source, target):
        return source, STAR_CENTRE, target
    return source, target


@lru_cache(maxsize=4096)
def _spares(graph: str, source: int, target: int, pegs: Pegs) -> list[int]:
    """The pegs that a lone disk does not visit, those with the shortest detour first."""

    def detour(peg: int) -> tuple[int, int]:
        there = len(_walk(graph, source, peg, len(pegs)))
        return there + len(_walk(graph, peg, target, len(pegs))), there

    visited = _walk(graph, source, target, len(pegs))
    return sorted((peg for peg in pegs if peg not in visited), key=detour)


def around_largest(shift: Shift) -> list[Shift]:
    """The largest disk takes its shortest way, while the rest keep clear of it as one tower."""
    graph, disks, source, target, pegs = shift
    if spares := _spares(graph, source, target, pegs):
        return [
            shift.part(disks - 1, source, spares[0]),
            shift.part(1, source, target),
            shift.part(disks - 1, spares[0], target),
        ]
    return with_a_halt(shift, _walk(graph, source, target, len(pegs))[-2])


def with_a_halt(shift: Shift, halt: int) -> list[Shift]:
    """The largest disk waits on `halt` while the rest pass it on their way back to the source."""
    _, disks, source, target, _ = shift
    ahead, back = shift.part(disks - 1, source, target), shift.part(disks - 1, target, source)
    return [ahead, shift.part(1, source, halt), back, shift.part(1, halt, target), ahead]


@lru_cache(maxsize=4096)
def _parts(shift: Shift) -> list[Shift]:
    """Simpler shifts that make up one of two disks or more."""
    graph, disks, source, target, pegs = shift
    if len(pegs) == 3 or graph == "cyclic":
        return around_largest(shift)
    parks = _spares(graph, source, target, pegs)
    if graph == "linear":
        # Parking in the middle of a line would cut it in two.
        parks = [peg for peg in parks if peg in (pegs[0], pegs[-1])]
        if not parks:
            return [shift.part(disks, source, pegs[1]), shift.part(disks, pegs[1], target)]
    elif graph == "star":
        parks = [peg for peg in parks if peg != STAR_CENTRE]
    parked = parked_disks(disks, len(pegs))
    return [
        shift.part(parked, source, parks[0]),
        Shift(graph, disks - parked, source, target, without(pegs, parks[0])),
        shift.part(parked, parks[0], target),
    ]


def routes_of(plan: Iterable[Shift]) -> Iterator[Route]:
    """The moves of a plan, in memory that does not grow with their number."""
    for whole in plan:
        waiting = [whole]
        while waiting:
            shift = waiting.pop()
            if shift.disks <= REUSED_DISKS:
                yield from _all_routes(shift)
            else:
                waiting += reversed(_parts(shift))


@lru_cache(maxsize=4096)
def _all_routes(shift: Shift) -> tuple[Route, ...]:
    if shift.disks > 1:
        return tuple(route for part in _parts(shift) for route in _all_routes(part))
    walk = _walk(shift.graph, shift.source, shift.target, len(shift.pegs)) if shift.disks else ()
    return tuple(pairwise(walk))


def free_length(plan: list[Shift], stop: Stop) -> int:
    """The number of moves of a plan on free pegs."""
    sizes = Counter(
        (shift.disks, len(shift.pegs)) for shift in stop.checking(plan, COUNTED_DESPITE_A_STOP)
    )
    counts = stop.checking(sizes.items(), COUNTED_DESPITE_A_STOP)
    return sum(times * tower_length(*size) for size, times in counts)


def length_of(plan: list[Shift], stop: Stop) -> int:
    """The number of moves. Only a count of very many towers gives way to `stop`."""
    if all(shift.graph == "free" for shift in plan):
        return free_length(plan, stop)
    # From the tallest towers down, each passes the number of times it is moved on to its parts.
    by_height: defaultdict[int, Counter[Shift]] = defaultdict(Counter)
    for shift in stop.checking(plan, COUNTED_DESPITE_A_STOP):
        by_height[shift.disks][_standard(shift)] += 1
    counted = 0
    for height in range(max(by_height), 1, -1):
        while by_height[height]:
            counted += 1
            if counted > COUNTED_DESPITE_A_STOP:
                stop.check()
            shift, times = by_height[height].popitem()
            for part in _parts(shift):
                by_height[part.disks][_standard(part)] += times
        del by_height[height]
    return sum(times * len(_all_routes(shift)) for shift, times in by_height[1].items())


def _standard(shift: Shift) -> Shift:
    """The same shift turned, slid or mirrored towards peg A, which leaves far fewer to count."""
    graph, disks, source, target, pegs = shift
    if graph == "cyclic":
        return shift.part(disks, 0, (target - source) % len(pegs))
    if graph == "linear":
        end = pegs[0] if source < target else pegs[-1]
        return Shift(graph, disks, abs(source - end), abs(target - end), tuple(range(len(pegs))))
    return shift
