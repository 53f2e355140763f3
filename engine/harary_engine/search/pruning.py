"""Where alpha-beta saves its effort. These rules guide play; no proved result rests on them.

A move's *rank* is its place in the node's order, from 0. Its *gap* is how far its priority lies
below the node's highest: the log of how many times less likely it is to be best. The figures were
tuned by self-play.
"""

from harary_engine.kernel.jit import inline
from harary_engine.search.state import PRIORITY_ONE, PROVED

# Depth is counted in eighths of a ply.
PLY = 8
# A fractional extension: answering a threat leaves few choices, so it takes less depth.
DEFENCE_COST = 5

# Each pair is a base, and what each ply of depth adds to it.
MOST_MOVES, MOST_MOVES_A_PLY = 5, 2.5
WIDEST_GAP, WIDEST_GAP_A_PLY = 210, 50
FUTILITY_MARGIN, FUTILITY_MARGIN_A_PLY = 20, 130
RAZOR_MARGIN, RAZOR_MARGIN_A_PLY = 280, 220


@inline
def late_move_reduction(rank: int, gap: int) -> int:
    """How much shallower a move is searched at first: a ply for each factor of e in its gap."""
    return gap * PLY // PRIORITY_ONE + rank if rank else 0


@inline
def is_late_move_pruned(depth: int, rank: int, gap: int) -> bool:
    """Whether a move after the first, and all that follow it, may be left out. This buys depth,
    and hides a move that looks poor until an iteration is deep enough to let it in."""
    plies = depth / PLY
    is_late = rank + 1 > MOST_MOVES + MOST_MOVES_A_PLY * plies
    return is_late or gap > WIDEST_GAP + WIDEST_GAP_A_PLY * plies


@inline
def is_futile(evaluation: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether the evaluation lies so far outside the window that a search would hardly bring it
    in. It is wrong where the evaluation misses a tactic, so the margins grow with the depth."""
    if depth <= 0:  # stand pat
        return evaluation >= beta
    # The main line is always searched, and so is every attempt to complete a proof.
    if beta - alpha > 1 or abs(alpha) >= PROVED - 1:
        return False
    # Reverse futility pruning above the window, and razoring below it.
    is_above = evaluation - FUTILITY_MARGIN - FUTILITY_MARGIN_A_PLY * depth // PLY >= beta
    return is_above or evaluation + RAZOR_MARGIN + RAZOR_MARGIN_A_PLY * depth // PLY <= alpha
