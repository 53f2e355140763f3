"""Optimal paths on four pegs, by Dijkstra's search from both ends over blocks of positions.

A *block* is an arrangement of the large disks. It stands for all 4^k positions of the k small
ones, but keeps distances only to their openings (see `gates`). Entering a block by an opening
updates all of them at once, from a table, and most openings are by then no nearer through the
gate than from inside, so they cost nothing more.

Nothing is assumed about how often any disk moves. Once the two sides have taken every offer up to
distances f and b, a path of at most f + b moves has been found: when its next move of a large disk
after move f is due, both sides know the exact distance to that opening.
"""

from functools import partial

import numpy as np

from harary_engine.games.hanoi.pegs import Places, Route
from harary_engine.kernel.machine import Words
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.hanoi import gates
from harary_engine.solvers.hanoi.block_kernel import (
    NO_ROW,
    NO_SOLUTION,
    UNREACHED,
    Side,
    block_beyond,
    visit_blocks,
)
from harary_engine.solvers.hanoi.gates import GATES, PEGS, ROUTES, opening_count
from harary_engine.solvers.hanoi.problem import Bounds, Problem, run_jobs
from harary_engine.solvers.hanoi.sweep import encode, shortest_path

LEAST_SMALL_DISKS = 3
MOST_SMALL_DISKS = 11
# A side has two words for every block, and on random pairs about one block in six gets a row.
BYTES_A_BLOCK = 2 * 2 * 8
BLOCKS_A_ROW = 6
# Offers this far past the nearest are taken too: a few prove wasted, but blocks get fewer visits.
LOOK_AHEAD = 4
# Rounds are kept short, so that a stop never waits for new rows to be filled.
MOST_BYTES_A_ROUND = 16 << 20
LEAST_BLOCKS_A_THREAD = 64


def blocks_fit(problem: Problem, task: Task) -> bool:
    return bool(_small_disks(problem, task))


def search_blocks(problem: Problem, bounds: Bounds, task: Task) -> None:
    """For a trimmed problem on four free pegs, of which `blocks_fit` is true."""
    _BlockSearch(problem, bounds, task).run()


def _small_disks(problem: Problem, task: Task) -> int:
    """How many disks count as small, or 0 if no number is likely to fit the memory.

    Each one more makes the table dearer and the search cheaper and smaller. Half the disks is
    fastest.
    """
    for small in range(max(problem.disks // 2, LEAST_SMALL_DISKS), MOST_SMALL_DISKS + 1):
        likely_rows = PEGS ** (problem.disks - small) // BLOCKS_A_ROW
        if small < problem.disks and _row_count(problem.disks, small, task) >= likely_rows:
            return small
    return 0


def _row_count(disks: int, small: int, task: Task) -> int:
    blocks: int = PEGS ** (disks - small)
    spare_bytes = (task.memory_mb << 20) - opening_count(small) ** 2 - BYTES_A_BLOCK * blocks
    return min(spare_bytes // opening_count(small), 2 * blocks + 1)


class _BlockSearch:
    def __init__(self, problem: Problem, bounds: Bounds, task: Task) -> None:
        self.problem, self.bounds, self.task = problem, bounds, task
        self.small = _small_disks(problem, task)
        self.large = problem.disks - self.small
        self.between = gates.between_openings(self.small, task)
        # Past this distance a byte could overflow. The first gate's rows hold every value.
        self.farthest = UNREACHED - 1 - int(self.between[0].max())
        row_count = _row_count(problem.disks, self.small, task)
        self.rows = np.empty((row_count, len(GATES), 1 << self.small), np.uint8)
        self.rows[NO_ROW] = UNREACHED
        self.rows_used = 1
        self.sides = [self._side_from(places) for places in (problem.start, problem.goal)]

    def _side_from(self, places: Places) -> Side:
        blocks = PEGS**self.large
        side = Side(self.large, self.rows, np.zeros(blocks, np.int64), np.full(blocks, UNREACHED))
        root = encode(places[self.small :], PEGS)
        self._give_rows(side, np.array([root]))
        self.rows[side.row_of[root]] = gates.to_openings(places[: self.small], self.task)
        side.due[root] = 0
        return side

    def run(self) -> None:
        shortest, meeting_block = NO_SOLUTION, 0
        # For each side: the least distance at which an offer is still to be taken, and the work
        # that the distance before it took.
        nearest, effort = [0, 0], [0, 0]
        while shortest >= sum(nearest) and not self.bounds.meet:
            turn = int(effort[1] < effort[0])
            side, other = self.sides[turn], self.sides[1 - turn]
            horizon = min(nearest[turn] + LOOK_AHEAD, shortest - nearest[1 - turn], self.farthest)
            due = np.flatnonzero(side.due <= nearest[turn])
            for blocks in np.array_split(
                due, 1 + due.size * self.rows[0].size // MOST_BYTES_A_ROUND
            ):
                if horizon < nearest[turn] or not self._give_rows(side, blocks):
                    return
                totals = self._visit(side, other, blocks, horizon)
                if self.task.stop.is_set():
                    return
                if totals.min() < shortest:
                    shortest, meeting_block = int(totals.min()), int(blocks[totals.argmin()])
            nearest[turn], effort[turn] = int(side.due.min()), len(due)
            self.bounds.rule_out_below(min(shortest, sum(nearest) - 1))
        if not self.bounds.meet:
            self.bounds.offer(self._path_through(meeting_block))

    def _give_rows(self, side: Side, blocks: Words) -> bool:
        """False if the memory has run out."""
        new = blocks[side.row_of[blocks] == NO_ROW]
        first, self.rows_used = self.rows_used, self.rows_used + len(new)
        if self.rows_used > len(self.rows):
            return False
        self.rows[first : self.rows_used] = UNREACHED
        side.row_of[new] = np.arange(first, self.rows_used)
        return True

    def _visit(self, side: Side, other: Side, blocks: Words, horizon: int) -> Words:
        side.due[blocks] = UNREACHED
        self.bounds.nodes += len(blocks)
        threads = min(self.task.threads, 1 + len(blocks) // LEAST_BLOCKS_A_THREAD)
        visit = partial(visit_blocks, side, other, horizon, self.between, self.task.stop.flag)
        jobs = [partial(visit, share) for share in np.array_split(blocks, threads)]
        return np.concatenate(run_jobs(jobs, self.task))

    def _path_through(self, block: int) -> list[Route]:
        forward, backward = self.sides
        totals = self.rows[forward.row_of[block]].astype(int) + self.rows[backward.row_of[block]]
        opening = int(totals.argmin())
        to_start = self._path_to_end(forward, block, opening, self.problem.start)
        to_goal = self._path_to_end(backward, block, opening, self.problem.goal)
        return [(target, source) for source, target in reversed(to_start)] + to_goal

    def _path_to_end(self, side: Side, block: int, opening: int, end: Places) -> list[Route]:
        """Back along the offers that were taken, to the position that `side` began at."""
        path: list[Route] = []
        while block != encode(end[self.small :], PEGS):
            beyond = [block_beyond(block, gate, self.large) for gate in range(len(GATES))]
            offers = self.rows[side.row_of[beyond], range(len(GATES))].astype(int)
            way_out = int((offers + self.between[divmod(opening, 1 << self.small)]).argmin())
            path += self._small_moves(opening, gates.places_at(way_out, self.small))
            gate = way_out >> self.small
            # A move from the lower peg to the higher raises the block's code.
            lower, higher = GATES[gate]
            path.append((lower, higher) if beyond[gate] > block else (higher, lower))
            block, opening = beyond[gate], way_out
        return path + self._small_moves(opening, end[: self.small])

    def _small_moves(self, opening: int, goal: Places) -> list[Route]:
        leg = Problem(PEGS, "free", gates.places_at(opening, self.small), goal).trimmed()
        return shortest_path(leg.start, leg.goal, PEGS, ROUTES, self.task.stop)
