"""Proving a win on a board of any size, for the solver."""

from functools import partial

import numpy as np

from harary_engine.games.board import BoardPosition
from harary_engine.play.board_player import proved_win, race
from harary_engine.play.levels import Level
from harary_engine.search.deepening import deepen
from harary_engine.search.network.weights import shipped_weights
from harary_engine.search.searcher import Searcher
from harary_engine.search.state import PROVED
from harary_engine.search.table import new_table
from harary_engine.solvers.common.task import Solution
from harary_engine.stop import Stop, run_workers

TABLE_MB = 32
PROVER = Level(threat_share=1.5, guides_threats=True, patience=16)
# Which search first finds a long win is much a matter of luck, so further threads try another way.
HELPER = Level(patience=64)
# The table already holds the proof, so each further move of its line is found again quickly.
NODES_A_LINE_MOVE = 30_000


def find_forced_win(
    position: BoardPosition, stop: Stop, nodes: int | None = None, threads: int = 1
) -> Solution | None:
    """A proved win for either player in an unfinished position, not always the shortest.

    It searches until `stop` is set or a thread has spent `nodes`, unless it runs out of things to
    try. The threads share a table.
    """
    table, random = new_table(TABLE_MB), np.random.default_rng(0)
    searchers = [Searcher(table, shipped_weights()) for _ in range(threads)]
    found = race(searchers, (PROVER, HELPER), position, nodes, stop, random, wants_proof=True)
    if abs(found.score) < PROVED:
        return None
    winner, length = proved_win(position, found.score)
    best_move = position.game.layout.names[found.cell]
    searched = sum(searcher.nodes for searcher in searchers)
    [line] = run_workers(
        [partial(_line_to_the_end, searchers[0], position, best_move, stop, random)], stop
    )
    return Solution(winner, length, moves=line, best_move=best_move, nodes=searched)


def _line_to_the_end(
    searcher: Searcher, position: BoardPosition, move: str, stop: Stop, random: np.random.Generator
) -> list[str]:
    """`move` and the play after it, as far as each move can be proved again."""
    line = [move]
    while not (position := position.play(line[-1])).outcome:
        searcher.begin(position, PROVER, NODES_A_LINE_MOVE, stop, random)
        found = deepen(searcher, position, PROVER, True)
        if abs(found.score) < PROVED:
            break
        line.append(position.game.layout.names[found.cell])
    return line
