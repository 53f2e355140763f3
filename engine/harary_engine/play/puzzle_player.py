"""Choosing a move in a puzzle: the solver's, or at a weak level sometimes a detour."""

import random
from collections import OrderedDict
from dataclasses import replace
from typing import NamedTuple

from harary_engine.games import Position
from harary_engine.play.choice import Choice
from harary_engine.play.levels import Level
from harary_engine.solve import solve
from harary_engine.stop import Stop

PLANS_KEPT = 64
LONGEST_LINE = 16


class Plan(NamedTuple):
    moves: list[str]
    played: int
    cost_left: int


class PuzzlePlayer:
    def __init__(self, threads: int, memory_mb: int, seed: int) -> None:
        self._threads, self._memory_mb = threads, memory_mb
        self._random = random.Random(seed)
        # Optimal solutions under way, by the position that they expect next.
        self._plans: OrderedDict[object, Plan] = OrderedDict()

    def choose(self, position: Position, level: Level, stop: Stop) -> Choice:
        if self._random.random() < level.oversight / 2:
            move = self._onward_move(position)
            return Choice(move, line=[move])
        if plan := self._plans.pop((position.game, position.key), None):
            return self._follow(position, plan)
        found = solve(position, threads=self._threads, memory_mb=self._memory_mb, stop=stop)
        if found.optimal and found.moves and found.length is not None:
            return replace(
                self._follow(position, Plan(found.moves, 0, found.length)), nodes=found.nodes
            )
        move = found.best_move or self._onward_move(position)
        return Choice(
            move, result=found.result, length=found.length, line=[move], nodes=found.nodes
        )

    def _follow(self, position: Position, plan: Plan) -> Choice:
        line = plan.moves[plan.played : plan.played + LONGEST_LINE]
        after = position.play(line[0])
        if not after.outcome:
            cost_left = plan.cost_left - (after.cost - position.cost)
            self._plans[after.game, after.key] = Plan(plan.moves, plan.played + 1, cost_left)
            if len(self._plans) > PLANS_KEPT:
                self._plans.popitem(last=False)
        return Choice(line[0], result="solved", length=plan.cost_left, line=line)

    def _onward_move(self, position: Position) -> str:
        """Any move but the one that takes the last move back, which no person would try."""
        moves = position.legal_moves
        self._random.shuffle(moves)
        before = position.previous.key if position.previous else None
        return next((move for move in moves if position.play(move).key != before), moves[0])
