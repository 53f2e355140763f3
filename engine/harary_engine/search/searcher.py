"""One thread's search: its state, and the calls of the kernels."""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.kernel.machine import Words
from harary_engine.kernel.records import aligned_records
from harary_engine.search import setup
from harary_engine.search.alphabeta import stored_move
from harary_engine.search.deepening import deepen
from harary_engine.search.move_picker import BUSY_SLOTS
from harary_engine.search.network.files import WeightsFinder
from harary_engine.search.network.line_patterns import is_five_in_a_row
from harary_engine.search.network.weights import load_weights, views_of
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.state import NO_CELL, PROVED, STATE
from harary_engine.stop import Stop

NO_LIMIT = sys.maxsize
JITTER = 3
# With a network, alpha-beta finds most wins first, so the threat-space search gets less.
NETWORK_THREATS = 0.25


class SearchResult(NamedTuple):
    cell: int
    """NO_CELL if no move can make a difference."""
    score: int
    depth: int
    nodes: int
    is_forced: bool
    """Whether the mover has only one move that does not lose at once."""

    @property
    def is_proved(self) -> bool:
        return abs(self.score) >= PROVED


class Searcher:
    def __init__(self, table: Words, find_weights: WeightsFinder) -> None:
        """A game for which it finds no weights is evaluated by potentials."""
        self.table = table
        self.busy = np.zeros(BUSY_SLOTS, np.int64)
        self.state = aligned_records(STATE).view(np.recarray)[0]
        self._find_weights, self._has_network = find_weights, False
        self._game: BoardGame | None = None
        self._centrality = self._jitter = np.zeros(0, np.int64)
        self._parameters = SearchParameters()

    def begin(
        self,
        position: BoardPosition,
        parameters: SearchParameters,
        nodes: int | None,
        random: np.random.Generator,
    ) -> None:
        """Start on an unfinished position, with fresh counts."""
        if position.game != self._game:
            self._load(position.game)
        setup.load_position(self.state, np.frombuffer(position.marks.encode(), np.uint8))
        if parameters.oversight:
            setup.overlook_sets(self.state, parameters.oversight, random)
        # The network knows nothing of overlooked sets.
        uses_network = self._has_network and not parameters.oversight
        most_nodes = int(min(n for n in (nodes, parameters.nodes, NO_LIMIT) if n is not None))
        setup.begin_search(self.state, uses_network, most_nodes, parameters.vcf_nodes)
        self._jitter[:] = self._centrality + JITTER * random.random(len(self._jitter))
        self._parameters = parameters

    def search(self, stop: Stop) -> SearchResult:
        share = self._parameters.threat_share * (NETWORK_THREATS if self.state.uses_network else 1)
        limits = int(min(self._parameters.depth, NO_LIMIT)), float(share)
        return SearchResult(*deepen(self.state, self.table, self.busy, stop.flag, *limits))

    def expected_line(self, cell: int, most: int) -> list[int]:
        """`cell`, and the moves that the table expects after it."""
        line: list[int] = []
        while cell != NO_CELL and len(line) < most:
            line.append(cell)
            setup.change_stone(self.state, cell)
            cell = stored_move(self.state, self.table)
        for played in reversed(line):
            setup.change_stone(self.state, played)
        return line

    def _load(self, game: BoardGame) -> None:
        self._game, state = None, self.state
        setup.load_game(state, game)
        weights = self._find_weights(game)
        self._has_network, state.has_lines = weights is not None, is_five_in_a_row(game)
        if state.has_lines:
            setup.load_line_patterns(state, game)
        elif weights is not None:
            setup.load_set_patterns(state, game)
        if weights is not None:
            load_weights(state, weights, views_of(game))
        self._centrality, self._jitter = centrality(game), state.jitter[: game.cell_count]
        self._game = game


def centrality(game: BoardGame) -> NDArray[np.int64]:
    """A slight liking for the middle, which decides where nothing else does."""
    points = np.array(game.layout.points)
    distances = np.abs(2 * points - points[-1]).sum(axis=1) // 2
    return np.asarray(distances.max() - distances, np.int64)
