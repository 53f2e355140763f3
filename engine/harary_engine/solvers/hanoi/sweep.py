"""Every position of one size, and the distances to all of them from any one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.hanoi.pegs import Places, Route, neighbours
from harary_engine.kernel.jit import Record
from harary_engine.kernel.machine import Words
from harary_engine.solvers.hanoi.sweep_kernel import WORD_BITS, WORD_RULES, sweep
from harary_engine.stop import Stop, StoppedError

Distances: TypeAlias = NDArray[np.int16]
LONGEST_DISTANCE = np.iinfo(np.int16).max
# Two planes of eight bytes, and two queues of four.
BYTES_A_WORD = 24


def encode(places: Places, pegs: int) -> int:
    code = 0
    for peg in reversed(places):
        code = code * pegs + peg
    return code


def reversed_routes(routes: Iterable[Route]) -> tuple[Route, ...]:
    return tuple(sorted((target, source) for source, target in routes))


def target_masks(routes: Iterable[Route], pegs: int) -> list[int]:
    """For each peg, a bit for each peg that it leads to."""
    masks = [0] * pegs
    for source, target in routes:
        masks[source] |= 1 << target
    return masks


def most_disks(pegs: int, positions: int) -> int:
    """The most disks that have no more than this many positions."""
    disks = 0
    while pegs ** (disks + 1) <= positions:
        disks += 1
    return disks


def word_count(disks: int, pegs: int) -> int:
    return int(pegs ** max(disks - most_disks(pegs, WORD_BITS), 0))


def count_by_distance(
    root: Places,
    goal: Places,
    pegs: int,
    routes: tuple[Route, ...],
    counts: Words,
    table: Distances,
    stop: Stop,
) -> tuple[int, int]:
    """The radius and the distance of `goal`. `table`, unless empty, gets each code's distance."""
    words = word_count(len(root), pegs)
    planes, queues = np.zeros(2 * words, np.int64), np.empty((2, words + 1), np.uint32)
    rules, codes = _word_rules(len(root), pegs, routes), (encode(root, pegs), encode(goal, pegs))
    layers, goal_distance = sweep(rules, *codes, planes, queues, counts, table, stop.flag)
    if not layers:
        raise StoppedError
    return layers - 1, goal_distance


def distances_from(
    root: Places, pegs: int, routes: tuple[Route, ...], stop: Stop, table: Distances | None = None
) -> Distances:
    """By code. `table` is filled and returned, if there is one."""
    if table is None:
        table = np.empty(pegs ** len(root), np.int16)
    counts = np.zeros(min(len(table), LONGEST_DISTANCE), np.int64)
    count_by_distance(root, root, pegs, routes, counts, table, stop)
    return table


def shortest_path(
    start: Places, goal: Places, pegs: int, routes: tuple[Route, ...], stop: Stop
) -> list[Route]:
    """For problems small enough to sweep."""
    to_goal = distances_from(goal, pegs, reversed_routes(routes), stop)
    path = []
    while start != goal:
        route, start = min(
            neighbours(start, routes), key=lambda step: to_goal[encode(step[1], pegs)]
        )
        path.append(route)
    return path


@lru_cache(maxsize=64)
def _word_rules(disks: int, pegs: int, routes: tuple[Route, ...]) -> Record:
    small_disks = min(disks, most_disks(pegs, WORD_BITS))
    legal: defaultdict[int, int] = defaultdict(int)
    uncovered = [0] * pegs
    for places in product(range(pegs), repeat=small_disks):
        code = encode(places, pegs)
        for _, after in neighbours(places, routes):
            legal[encode(after, pegs) - code] |= 1 << code
        for peg in set(range(pegs)) - set(places):
            uncovered[peg] |= 1 << code
    steps = sorted({abs(change) for change in legal})

    rules = np.zeros(1, WORD_RULES).view(np.recarray)[0]
    rules.pegs, rules.large_disks = pegs, disks - small_disks
    rules.positions_a_word, rules.step_count = pegs**small_disks, len(steps)
    for field, words in {
        "steps": steps,
        "may_rise": [legal[step] for step in steps],
        "may_fall": [legal[-step] for step in steps],
        "targets": target_masks(routes, pegs),
        "uncovered": uncovered,
    }.items():
        rules[field][: len(words)] = np.array(words, np.uint64).view(np.int64)
    return rules
