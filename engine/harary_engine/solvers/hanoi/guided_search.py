"""Paths on any pegs and any peg graph: best-first search from both ends, with pattern databases.

The disks are split into groups, and a sweep gives each group's distances to the goal and from the
start as if the other disks were not there. Each move is one group's, so the sum over the groups
never overestimates. Greedy passes, which overweight that sum, find short solutions. The exact pass
orders nodes as BAE* does, so that half the sum of the two sides' priorities bounds the length.
"""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from harary_engine.games.hanoi.pegs import Places, Route
from harary_engine.solvers.common.task import LONGEST_LISTED, Task
from harary_engine.solvers.hanoi import sweep
from harary_engine.solvers.hanoi.guided_kernel import (
    MOST_MOVES,
    NO_NODE,
    NODE,
    ROOT,
    STATE,
    Meeting,
    Side,
    advance,
    best_meeting,
)
from harary_engine.solvers.hanoi.problem import Bounds, Problem, run_jobs

# Each stage has larger tables, and may visit more nodes, than the one before.
TABLE_SIZES = (1 << 16, 1 << 20, 1 << 24)
GREEDY_WEIGHTS = (12, 4)
SLOTS_A_NODE = 2
BYTES_A_NODE = NODE.itemsize + 4 * SLOTS_A_NODE
MOST_NODES = 1 << 29
FIRST_ROUND_NODES = 1024
ROUND_GROWTH = 1.25


class End(NamedTuple):
    places: Places
    routes: tuple[Route, ...]
    """As they are used when searching from this end."""
    distances: sweep.Distances
    """From this end, for each group in turn."""


def can_encode(problem: Problem) -> bool:
    return problem.disks <= sweep.most_disks(problem.pegs, np.iinfo(np.int64).max)


def search_guided(problem: Problem, bounds: Bounds, task: Task, to_the_limit: bool) -> None:
    """Without `to_the_limit`, the last and by far the longest stage is left out."""
    memory = task.memory_mb << 20
    sizes = [size for size in TABLE_SIZES if size <= memory // 32][: None if to_the_limit else 2]
    for size in sizes:
        search = _GuidedSearch(problem, bounds, task, sweep.most_disks(problem.pegs, size))
        spare_bytes = memory - sum(end.distances.nbytes for end in search.ends)
        most_nodes = min(spare_bytes // 2 // BYTES_A_NODE, MOST_NODES)
        for weight in GREEDY_WEIGHTS:
            search.run(weight, size // 8)
        search.run(None, most_nodes if to_the_limit and size == sizes[-1] else size // 4)
        if bounds.meet or task.stop.is_set():
            return


class _GuidedSearch:
    def __init__(self, problem: Problem, bounds: Bounds, task: Task, group_size: int) -> None:
        self.problem, self.bounds, self.task = problem, bounds, task
        self.groups = [
            range(max(top - group_size, 0), top) for top in range(problem.disks, 0, -group_size)
        ]
        self.table_starts = np.cumsum([0, *(problem.pegs ** len(group) for group in self.groups)])
        self.ends = run_jobs(
            [
                partial(self._end, problem.start, problem.routes),
                partial(self._end, problem.goal, sweep.reversed_routes(problem.routes)),
            ],
            task,
        )

    def _end(self, places: Places, routes: tuple[Route, ...]) -> End:
        distances = np.empty(self.table_starts[-1], np.int16)
        for group, table in zip(
            self.groups, np.split(distances, self.table_starts[1:-1]), strict=True
        ):
            root = places[group.start : group.stop]
            sweep.distances_from(root, self.problem.pegs, routes, self.task.stop, table)
        return End(places, routes, distances)

    def run(self, greedy_weight: int | None, most_nodes: int) -> None:
        """One pass: greedy until it finds a shorter solution, or else exact."""
        bounds, flag = self.bounds, self.task.stop.flag
        too_long = min(bounds.upper, LONGEST_LISTED)
        bounds.rule_out_below(self._estimate(*self.ends))
        if bounds.lower >= too_long:
            return
        forward, backward = sides = [
            self._side(near, far, greedy_weight, too_long, most_nodes)
            for near, far in (self.ends, self.ends[::-1])
        ]
        node_limit = FIRST_ROUND_NODES
        while True:
            firsts = [int(side.state.node_count) for side in sides]
            node_limit = min(int(node_limit * ROUND_GROWTH), most_nodes)
            run_jobs([partial(advance, side, node_limit, flag) for side in sides], self.task)
            found = self._meet(forward, backward, firsts)
            bounds.nodes += sum(int(side.state.node_count) for side in sides) - sum(firsts)
            if self.task.stop.is_set() or (greedy_weight and found):
                return
            priorities = [int(side.state.least_priority) for side in sides]
            exhausted = max(priorities) == len(forward.lines)
            if exhausted:
                bounds.rule_out_below(too_long)
            elif not greedy_weight:
                bounds.rule_out_below(min((sum(priorities) + 1) // 2, too_long))
            if exhausted or bounds.meet or node_limit == most_nodes:
                return

    def _estimate(self, near: End, far: End) -> int:
        pegs = self.problem.pegs
        codes = [sweep.encode(near.places[g.start : g.stop], pegs) for g in self.groups]
        return int(far.distances[self.table_starts[:-1] + codes].sum())

    def _side(
        self, near: End, far: End, greedy_weight: int | None, too_long: int, most_nodes: int
    ) -> Side:
        pegs = self.problem.pegs
        state = np.zeros(1, STATE).view(np.recarray)[0]
        state.pegs, state.disks, state.group_count = pegs, self.problem.disks, len(self.groups)
        state.targets[:pegs] = sweep.target_masks(near.routes, pegs)
        state.table_start[: len(self.groups)] = self.table_starts[:-1]
        for number, group in enumerate(self.groups):
            for rank, disk in enumerate(group):
                state.group[disk] = number
                state.code_weight[disk], state.table_weight[disk] = pegs**disk, pegs**rank
        state.ahead_weight, state.behind_weight = (greedy_weight, 0) if greedy_weight else (1, 1)
        state.too_long, state.node_count = too_long, ROOT + 1

        nodes = np.empty(most_nodes + MOST_MOVES, NODE)
        nodes[ROOT] = sweep.encode(near.places, pegs), 0, NO_NODE, NO_NODE
        lines = np.zeros((greedy_weight or 2) * too_long, np.int32)
        lines[0] = ROOT
        slots = np.zeros(SLOTS_A_NODE * len(nodes), np.int32)
        return Side(state, nodes, slots, lines, far.distances, near.distances)

    def _meet(self, forward: Side, backward: Side, firsts: list[int]) -> bool:
        """Whether the new nodes of either side complete a shorter solution."""
        flag = self.task.stop.flag
        jobs = [
            partial(best_meeting, forward, backward, firsts[0], flag),
            partial(best_meeting, backward, forward, firsts[1], flag),
        ]
        ahead, behind = run_jobs(jobs, self.task)
        best = min(ahead, Meeting(behind.length, behind.other_node, behind.node))
        if best.length >= min(self.bounds.upper, forward.state.too_long):
            return False
        codes = _codes_to_root(forward, best.node)[::-1]
        codes += _codes_to_root(backward, best.other_node)[1:]
        self.bounds.offer([_route(*step, self.problem.pegs) for step in pairwise(codes)])
        return True


def _codes_to_root(side: Side, number: int) -> list[int]:
    codes = []
    while number != NO_NODE:
        code, _, number, _ = side.nodes[number].item()
        codes.append(code)
    return codes


def _route(before: int, after: int, pegs: int) -> Route:
    while before % pegs == after % pegs:
        before, after = before // pegs, after // pegs
    return before % pegs, after % pegs
