"""A solution for any problem, found without search.

It is optimal on three pegs, and is Frame-Stewart's for a tower. Where the smaller disks should go
depends on the larger ones, so planning afresh after every move also leads to the goal.
"""

from itertools import takewhile

from harary_engine.games.hanoi.pegs import Places, is_tower
from harary_engine.solvers.hanoi.frame_stewart import parked_disks
from harary_engine.solvers.hanoi.problem import Problem
from harary_engine.solvers.hanoi.shifts import (
    STAR_CENTRE,
    Pegs,
    Shift,
    around_largest,
    free_length,
    with_a_halt,
    without,
)
from harary_engine.stop import Stop

# A few milliseconds of work, so that a usual game has a solution however soon the stop comes.
DISKS_DESPITE_A_STOP = 100
# The same where the disks are taken one at a time, which is far quicker than in groups.
STEPS_DESPITE_A_STOP = 2000


def construct(whole: Problem, stop: Stop | None = None) -> list[Shift]:
    problem = whole.trimmed()
    stop = stop if stop and whole.disks > DISKS_DESPITE_A_STOP else Stop()
    if not problem.disks:
        return []
    graph, start, goal = problem.graph, problem.start, problem.goal
    pegs = tuple(range(problem.pegs))
    largest = Shift(graph, problem.disks, start[-1], goal[-1], pegs)
    if problem.is_free_tower:
        return [largest]
    if _has_room(graph, pegs) and is_tower(goal):
        # The disks already in place still count, so that the groups stay the same at each move.
        height = len(list(takewhile(lambda peg: peg == goal[0], whole.goal)))
        return _gather(graph, whole.start[:height], goal[0], pegs, stop)
    outlines = [around_largest(largest)]
    if graph == "free" and len(pegs) == 3:
        # Moving the largest disk twice is sometimes shorter.
        (spare,) = set(pegs) - {largest.source, largest.target}
        outlines.append(with_a_halt(largest, spare))
    plans = [
        _gather(graph, start[:-1], first.target, pegs, stop)
        + middle
        + _scatter(graph, last.source, goal[:-1], pegs, stop)
        for first, *middle, last in outlines
    ]
    return min(plans, key=lambda plan: free_length(plan, stop)) if len(plans) > 1 else plans[0]


def _has_room(graph: str, pegs: Pegs) -> bool:
    """Whether disks can be parked on a peg, and the rest still go anywhere else."""
    return graph in ("free", "star") and len(pegs) > 3


def _gather(graph: str, places: Places, target: int, pegs: Pegs, stop: Stop) -> list[Shift]:
    """Shifts that bring every disk to `target`."""
    if set(places) <= {target}:
        return []
    if is_tower(places) and (graph == "free" or _has_room(graph, pegs)):
        return [Shift(graph, len(places), places[0], target, pegs)]
    if _has_room(graph, pegs):
        return _gather_in_groups(graph, places, target, pegs, stop)
    backwards: list[Shift] = []
    for disk in stop.checking(reversed(range(len(places))), STEPS_DESPITE_A_STOP):
        if places[disk] != target:
            first, *rest = around_largest(Shift(graph, disk + 1, places[disk], target, pegs))
            backwards += reversed(rest)
            target = first.target
    return backwards[::-1]


def _gather_in_groups(
    graph: str, places: Places, target: int, pegs: Pegs, stop: Stop
) -> list[Shift]:
    """As Frame-Stewart: park the small disks, and gather the large ones with one peg fewer."""
    stop.check()
    parked = parked_disks(len(places), len(pegs))
    small, large = places[:parked], places[parked:]
    if set(large) == {target}:
        return _gather(graph, small, target, pegs, stop)
    spares = without(without(pegs, target), STAR_CENTRE if graph == "star" else target)
    if vacant := [peg for peg in spares if peg not in large]:
        park = small[-1] if small[-1] in vacant else vacant[0]
        plan = _gather(graph, small, park, pegs, stop)
    else:
        # Wherever the small disks park, they bury large ones. So the others are gathered first.
        covered, park = spares[:2]
        plan = _gather(graph, small, covered, pegs, stop)
        plan += _gather(graph, without(large, covered), target, without(pegs, covered), stop)
        plan.append(Shift(graph, parked, covered, park, pegs))
        large = tuple(peg if peg == covered else target for peg in large)
    plan += _gather(graph, large, target, without(pegs, park), stop)
    return [*plan, Shift(graph, parked, park, target, pegs)]


def _scatter(graph: str, source: int, places: Places, pegs: Pegs, stop: Stop) -> list[Shift]:
    """Shifts that take the disks from a tower on `source` to their `places`."""
    if _has_room(graph, pegs):
        gathering = _gather(graph, places, source, pegs, stop)
        return [
            shift.part(shift.disks, shift.target, shift.source)
            for shift in stop.checking(reversed(gathering))
        ]
    plan: list[Shift] = []
    for disk in stop.checking(reversed(range(len(places))), STEPS_DESPITE_A_STOP):
        if places[disk] != source:
            *rest, last = around_largest(Shift(graph, disk + 1, source, places[disk], pegs))
            plan += rest
            source = last.source
    return plan
