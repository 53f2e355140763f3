"""Iterative deepening, with the threat-space search between the iterations."""

from dataclasses import dataclass

from harary_engine.games.board import BoardPosition
from harary_engine.play.levels import Level
from harary_engine.play.searcher import Searcher
from harary_engine.play.state import NO_CELL, PROVED, WIN

# Attack and defence each get this share of the nodes that the last iteration took.
THREAT_SHARE = 0.25
LEAST_THREAT_NODES = 500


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
        if searcher.state.root_move_count == 1 and not wants_proof:
            break
        if level.proves_threats:
            budget = max(LEAST_THREAT_NODES, int(THREAT_SHARE * (searcher.nodes - nodes_before)))
            if plies := searcher.prove(position.player, budget):
                return Finding(searcher.best_cell, WIN - plies, depth)
            _avoid_refuted_moves(searcher, found, 1 - position.player, budget)
    return found


def _iterate(searcher: Searcher, found: Finding, depth: int) -> bool:
    """Improve `found` by one search; returns whether that search was completed."""
    score = searcher.search(depth)
    found.cell = searcher.best_cell
    if score is not None:
        found.score, found.depth = score, depth
    return score is not None


def _avoid_refuted_moves(searcher: Searcher, found: Finding, opponent: int, budget: int) -> None:
    """While the opponent has a forced win after the best move, look for another move."""
    refuted = set()
    while found.cell not in refuted and abs(found.score) < PROVED:
        with searcher.after(found.cell):
            if not searcher.prove(opponent, budget):
                return
        refuted.add(found.cell)
        # The refutation is in the table, which a search reads from depth 2 on.
        if not _iterate(searcher, found, max(found.depth, 2)):
            return
