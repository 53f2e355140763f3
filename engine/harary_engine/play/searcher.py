"""One thread's search: the kernels behind a Python face."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.kernel.machine import Words
from harary_engine.play import setup
from harary_engine.play.alphabeta import search_root, stored_move
from harary_engine.play.levels import Level
from harary_engine.play.state import NO_CELL
from harary_engine.play.table import AGES
from harary_engine.play.threat_space import prove_win
from harary_engine.stop import Stop

NO_LIMIT = sys.maxsize
JITTER = 8


class Searcher:
    def __init__(self, table: Words) -> None:
        self.table = table
        self.state = setup.new_state()
        self._game: BoardGame | None = None
        self._flag = Stop().flag
        self._node_limit = NO_LIMIT

    def begin(
        self,
        position: BoardPosition,
        level: Level,
        nodes: int | None,
        stop: Stop,
        random: np.random.Generator,
    ) -> None:
        """Start on an unfinished position, with fresh counts."""
        state = self.state
        if position.game != self._game:
            self._game = None
            setup.load_game(state, position.game)
            self._game = position.game
        setup.load_position(state, position)
        if level.oversight:
            setup.overlook_sets(state, level.oversight, random)
        setup.begin_search(state)
        state.nodes = state.threat_nodes = 0
        state.age = (state.age + 1) % AGES
        state.patience = level.patience
        state.killer[:] = state.best_move[:] = NO_CELL
        state.jitter[:] = random.integers(1, JITTER, len(state.jitter))
        self._flag = stop.flag
        self._node_limit = min(
            limit for limit in (nodes, level.nodes, NO_LIMIT) if limit is not None
        )

    @property
    def nodes(self) -> int:
        return int(self.state.nodes + self.state.threat_nodes)

    @property
    def is_spent(self) -> bool:
        return self.nodes >= self._node_limit or bool(self._flag[0])

    @property
    def best_cell(self) -> int:
        """The best move that the last search found where it started, or NO_CELL."""
        return int(self.state.best_move[self.state.step - self.state.root_step])

    def search(self, depth: int) -> int | None:
        """Alpha-beta's score, or None if it was cut short. Depth 1 is never cut short."""
        state = self.state
        state.aborted = False
        state.node_limit, flag = (
            (self._node_limit, self._flag) if depth > 1 else (NO_LIMIT, Stop().flag)
        )
        score = search_root(state, self.table, flag, depth)
        return None if state.aborted else int(score)

    def prove(self, attacker: int, nodes: int = NO_LIMIT) -> int | None:
        """The plies within which the threat-space search wins for `attacker`, if it does."""
        state = self.state
        state.aborted = False
        state.node_limit = min(self._node_limit, self.nodes + nodes)
        for depth in range(state.cell_count // 3 + 1):
            state.depth_cuts = 0
            if plies := prove_win(state, self.table, self._flag, attacker, depth):
                return int(plies)
            if state.aborted or not state.depth_cuts:
                break
        return None

    @contextmanager
    def after(self, cell: int) -> Iterator[None]:
        """The position with one more stone, for `prove` and `expected_line`."""
        setup.change_stone(self.state, cell)
        try:
            yield
        finally:
            setup.change_stone(self.state, cell)

    def expected_line(self, cell: int, most: int) -> list[int]:
        """`cell`, and the moves that the table expects after it."""
        with self.after(cell):
            reply = stored_move(self.state, self.table) if most > 1 else NO_CELL
            return [cell, *([] if reply == NO_CELL else self.expected_line(reply, most - 1))]
