"""Self-play, in which the search gathers cards and training examples.

The games are a curriculum. Each has a target chance for Maker, and whoever is doing better than
that plays worse, or passes, so the positions stay near the edge of what the search can prove.
"""

import numpy as np

from harary_engine.solvers.plane.cards.board import BREAKER, MAKER
from harary_engine.solvers.plane.cards.searcher import Goal, Searcher, SearchResult
from harary_engine.solvers.plane.cards.state import NODE, Shared
from harary_engine.stop import Stop

TABLE_NODES = 1 << 13
# Playout cap randomisation: only some moves are searched, which gives more games for the time.
NODES_A_SEARCH = 80
SEARCHED_SHARE = 0.4
MOST_MOVES = 22
LEAST_TARGET, GREATEST_TARGET = 0.12, 0.5
CANDIDATES = 4
# How widely moves are drawn for a player who should gain, and for one who should give way.
LOW_TEMPERATURE, HIGH_TEMPERATURE = 1.0, 4.0
# Misses of the target: those that count as equal, and the one past which a player may pass.
NEAR_MISS, WIDE_MISS = 0.1, 0.2


class SelfPlay:
    def __init__(self, searcher: Searcher, random: np.random.Generator) -> None:
        self._searcher, self._random = searcher, random
        self._table = np.zeros(TABLE_NODES, NODE)

    def play_game(self, shared: Shared, start: Goal, stop: Stop) -> None:
        self._table.view(np.uint8)[:] = 0
        shared = shared._replace(table=self._table)
        target = self._random.uniform(LEAST_TARGET, GREATEST_TARGET)
        # Passes stand in for a handicap.
        goal: Goal | None = start._replace(turn=BREAKER, spare_stones=0)
        for _ in range(MOST_MOVES):
            if not goal or stop.is_set():
                return
            nodes = NODES_A_SEARCH if self._random.random() < SEARCHED_SHARE else 0
            found = self._searcher.search(shared, goal, nodes, is_self_play=True)
            goal = self._next(shared, goal, found, target) if found.card is None else None

    def _next(self, shared: Shared, goal: Goal, found: SearchResult, target: float) -> Goal | None:
        """Of a few moves that leave the game unproved, the one that comes nearest the target."""
        is_behind = (found.chance < target) == (goal.turn == MAKER)
        moves = self._draw_moves(LOW_TEMPERATURE if is_behind else HIGH_TEMPERATURE)
        if is_behind and found.best_move is not None:
            moves[-1:] = [found.best_move]

        def misses(goals: list[Goal]) -> dict[Goal, float]:
            results = {each: self._searcher.search(shared, each, 0, True) for each in goals}
            return {
                each: abs(result.chance - target) + self._random.uniform(0, NEAR_MISS)
                for each, result in results.items()
                if result.card is None
            }

        options = misses([goal.after(move) for move in moves])
        if options and not is_behind and min(options.values()) > WIDE_MISS:
            options |= misses([goal._replace(turn=1 - goal.turn)])
        return min(options, key=options.__getitem__, default=None)

    def _draw_moves(self, temperature: float) -> list[int]:
        surprisals = self._searcher.open_moves()
        noise = temperature * self._random.gumbel(size=len(surprisals))
        order = np.argsort(list(surprisals.values()) - noise)[:CANDIDATES]
        return [int(move) for move in np.array(list(surprisals))[order]]
