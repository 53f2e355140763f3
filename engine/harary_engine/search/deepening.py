"""Iterative deepening, with the threat-space search between the iterations."""

from dataclasses import dataclass

from harary_engine.games.board import BoardPosition
from harary_engine.play.levels import Level
from harary_engine.search.searcher import Searcher
from harary_engine.search.state import NO_CELL, PROVED, SCORE_ONE, WIN

LEAST_THREAT_NODES = 200
ASPIRATION = SCORE_ONE // 4
WIDEST_ASPIRATION = 4 * SCORE_ONE
ASPIRATION_DEPTH = 4


@dataclass
class Finding:
    cell: int = NO_CELL
    """NO_CELL if no move can make a difference."""
    score: int = 0
    depth: int = 0


def deepen(
    searcher: Searcher, position: BoardPosition, level: Level, wants_proof: bool = False
) -> Finding:
    """Search ever deeper, until the result is proved or the searcher's budget is spent.

    An only move ends the search at once, unless it `wants_proof`.
    """
    found = Finding()
    empty_cells = position.game.cell_count - position.move_count
    # Reductions make a search shallower than its depth, so it goes past the end of the game.
    for depth in range(1, min(level.depth, 2 * empty_cells) + 1):
        nodes_before = searcher.nodes
        if not _iterate(searcher, found, depth):
            break
        if abs(found.score) >= PROVED or found.cell == NO_CELL:
            break
        if searcher.is_forced and not wants_proof:
            break
        if level.threat_share:
            budget = max(
                LEAST_THREAT_NODES, int(level.threat_share * (searcher.nodes - nodes_before))
            )
            if plies := searcher.prove(position.player, budget):
                return Finding(searcher.best_cell, WIN - plies, depth)
            _avoid_refuted_moves(searcher, found, 1 - position.player, budget)
    return found


def _iterate(searcher: Searcher, found: Finding, depth: int) -> bool:
    """Improve `found` by one search; returns whether that search was completed.

    It first looks only near the last score, and widens the window on the side that fails.
    """
    margin = ASPIRATION if depth >= ASPIRATION_DEPTH else 2 * WIN
    alpha, beta = max(found.score - margin, -WIN), min(found.score + margin, WIN)
    while True:
        score = searcher.search(depth, alpha, beta)
        if score is None or score > alpha:
            found.cell = searcher.best_cell
        if score is None:
            return False
        if alpha < score < beta or score >= PROVED:
            found.score, found.depth = score, depth
            return True
        margin = 2 * margin if margin < WIDEST_ASPIRATION else 2 * WIN
        if score <= alpha:
            alpha = max(score - margin, -WIN)
        else:
            beta = min(score + margin, WIN)


def _avoid_refuted_moves(searcher: Searcher, found: Finding, opponent: int, budget: int) -> None:
    """While the opponent has a forced win after the best move, look for another move."""
    refuted = set()
    while found.cell not in refuted and abs(found.score) < PROVED:
        with searcher.after(found.cell):
            if not searcher.prove(opponent, budget):
                return
        refuted.add(found.cell)
        # The search finds the refutation in the table.
        if not _iterate(searcher, found, found.depth):
            return
