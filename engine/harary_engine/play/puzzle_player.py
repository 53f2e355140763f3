"""Choosing a move in a puzzle: the solver's, or at a weak level sometimes a detour.

A search may finish at one position and run out of time at the next, where a fresh answer could
undo the last move. So the rest of each solution is kept for the position after its first move,
and the next answer is never worse than that.
"""

import random
from dataclasses import replace

from cachetools import LRUCache

from harary_engine.games import Position
from harary_engine.games.river import RiverPosition
from harary_engine.play.choice import Choice
from harary_engine.search.parameters import SearchParameters
from harary_engine.solvers import Solution, solve
from harary_engine.solvers.common.attempts import UNKNOWN, best_of
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.river.solver import shortest_solution
from harary_engine.stop import Stop

# Enough for the games of a class to take turns on one engine.
PLANS_KEPT = 256
LONGEST_PLAN = 2000


class PuzzlePlayer:
    def __init__(self, threads: int, memory_mb: int, seed: int) -> None:
        self._threads, self._memory_mb = threads, memory_mb
        self._random = random.Random(seed)
        self._plans: LRUCache[object, Solution] = LRUCache(PLANS_KEPT)

    def choose(self, position: Position, level: SearchParameters, stop: Stop) -> Choice:
        if self._random.random() < level.oversight / 2:
            move = self._onward_move(position, stop)
            return Choice(move, line=[move])
        plan = self._known(position)
        if not plan.optimal:
            plan = best_of(plan, self._search(position, stop))
        line = (plan.moves or [plan.best_move or self._onward_move(position, stop)])[:LONGEST_PLAN]
        if plan.length and line[1:]:
            after = position.play(line[0])
            length = plan.length - (after.cost - position.cost)
            self._keep(position, replace(plan, moves=line, nodes=0))
            self._keep(after, Solution("solved", length, plan.optimal, line[1:]))
        return Choice(
            line[0],
            result=plan.result,
            length=plan.length,
            optimal=plan.optimal,
            line=list(line),
            nodes=plan.nodes,
        )

    def _search(self, position: Position, stop: Stop) -> Solution:
        if isinstance(position, RiverPosition):
            # `solve` would go on to count the solutions and the states.
            return shortest_solution(position, Task(stop, memory_mb=self._memory_mb))
        return solve(position, threads=self._threads, memory_mb=self._memory_mb, stop=stop)

    def _known(self, position: Position) -> Solution:
        return self._plans.get((position.game, position.key), UNKNOWN)

    def _keep(self, position: Position, plan: Solution) -> None:
        self._plans[position.game, position.key] = best_of(self._known(position), plan)

    def _onward_move(self, position: Position, stop: Stop) -> str:
        """Any move but the one that takes the last move back, which no person would try."""
        if isinstance(position, RiverPosition):
            return position.any_move(self._random, stop)
        moves = position.legal_moves
        self._random.shuffle(moves)
        before = position.previous.key if position.previous else None
        return next((move for move in moves if position.play(move).key != before), moves[0])
