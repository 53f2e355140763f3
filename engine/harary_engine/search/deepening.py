"""Iterative deepening, with the threat-space search between the iterations."""

from typing import NamedTuple

from harary_engine.kernel.jit import Record, inline, kernel
from harary_engine.kernel.machine import Words
from harary_engine.kernel.records import widen
from harary_engine.search.alphabeta import UNDECIDED, search_root
from harary_engine.search.board import mover, nodes_spent
from harary_engine.search.direct_threats import NO_WIN
from harary_engine.search.evaluation import make_move, unmake_move
from harary_engine.search.moves import list_blocks
from harary_engine.search.state import NO_CELL, PROVED, SCORE_ONE, WIN
from harary_engine.search.threat_space import vct

LEAST_THREAT_NODES = 200
ASPIRATION = SCORE_ONE // 4
WIDEST_ASPIRATION = 4 * SCORE_ONE
ASPIRATION_DEPTH = 4


class _Best(NamedTuple):
    cell: int
    score: int
    depth: int
    is_final: bool
    """Whether to stop here: it is proved, no move matters, or the budget is spent."""


@inline
def _aspiration_search(
    state: Record, table: Words, busy: Words, flag: Words, best: _Best, depth: int
) -> _Best:
    """One iteration. A window near the last score cuts off more, but a score outside it costs a
    wider re-search."""
    margin = ASPIRATION if depth >= ASPIRATION_DEPTH else 2 * WIN
    alpha, beta = max(best.score - margin, -WIN), min(best.score + margin, WIN)
    while True:
        score, cell = search_root(state, table, busy, flag, depth, alpha, beta)
        if score == UNDECIDED:
            return _Best(cell, best.score, best.depth, True)
        if alpha < score < beta or score >= PROVED:
            return _Best(cell, score, depth, abs(score) >= PROVED or cell == NO_CELL)
        margin = 2 * margin if margin < WIDEST_ASPIRATION else 2 * WIN
        if score <= alpha:
            alpha = max(score - margin, -WIN)
        else:
            beta = min(score + margin, WIN)


@inline
def _is_refuted(state: Record, table: Words, flag: Words, cell: int, budget: int) -> bool:
    opponent = 1 - mover(state)
    make_move(state, cell)
    plies, _ = vct(state, table, flag, opponent, budget)
    unmake_move(state, cell)
    return plies != NO_WIN


@kernel
def deepen(
    state: Record, table: Words, busy: Words, flag: Words, most_depth: int, threat_share: float
) -> tuple[int, int, int, int, bool]:
    """Search ever deeper, until the result is proved or the budget is spent.

    Returns the fields of a `SearchResult`.
    """
    is_forced, best = list_blocks(state) == 1, _Best(widen(NO_CELL), widen(0), widen(0), False)
    depth, budget, repeats, refuted = widen(1), widen(0), 0, NO_CELL
    # Reductions make a search shallower than its depth, so it goes past the end of the game.
    while depth <= min(most_depth, 2 * (state.cell_count - state.step)):
        # Step 1. Alpha-beta. The shallower iterations repay their cost by ordering its moves.
        nodes_before = nodes_spent(state)
        best = _aspiration_search(state, table, busy, flag, best, depth)
        if best.is_final or is_forced:
            break
        # Step 2. VCT for the mover, which sees much further than alpha-beta but only attacks.
        if threat_share and not repeats:
            iteration_nodes = nodes_spent(state) - nodes_before
            budget = max(LEAST_THREAT_NODES, int(threat_share * iteration_nodes))
            plies, cell = vct(state, table, flag, mover(state), budget)
            if plies != NO_WIN:
                best = _Best(cell, WIN - plies, depth, True)
                break
        # Step 3. VCT for the opponent, after the best move only. If that wins, the iteration is
        # run again, and finds the refutation in the table.
        is_new = threat_share > 0 and best.cell != refuted and repeats < state.cell_count
        if is_new and _is_refuted(state, table, flag, best.cell, budget):
            repeats, refuted = repeats + 1, best.cell
        else:
            depth, repeats, refuted = depth + 1, 0, NO_CELL
    return best.cell, best.score, best.depth, nodes_spent(state), is_forced
