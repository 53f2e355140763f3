"""Where alpha-beta saves its effort. These rules guide play; no proved result rests on them.

A move's *doubt* is how far its priority lies below the node's highest: the log of how many times
less likely it is to be best. The figures were tuned by self-play.
"""

from harary_engine.kernel.jit import inline
from harary_engine.search.state import PRIORITY_ONE, PROVED

# Depth is counted in eighths of a ply.
PLY = 8
# Answering a threat leaves few choices, so it takes less depth than a free move.
ANSWER_COST = 5

# Each pair is a base, and what each ply of depth adds to it.
WIDTH, WIDTH_A_PLY = 5, 2.5
MOST_DOUBT, MOST_DOUBT_A_PLY = 210, 50
SAFE_LEAD, SAFE_LEAD_A_PLY = 20, 130
HOPELESS_GAP, HOPELESS_GAP_A_PLY = 280, 220


@inline
def reduction_for(tried: int, doubt: int) -> int:
    """How much shallower a move is searched at first: a ply for each factor of e in its doubt."""
    return doubt * PLY // PRIORITY_ONE + tried if tried else 0


@inline
def is_pruned(depth: int, tried: int, doubt: int) -> bool:
    """Whether a move after the first, and all that follow it, may be left out."""
    plies = depth / PLY
    return tried + 1 > WIDTH + WIDTH_A_PLY * plies or doubt > MOST_DOUBT + MOST_DOUBT_A_PLY * plies


@inline
def is_settled_by(guess: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether the evaluation lies so far outside the window that no search would bring it in."""
    if depth <= 0:
        return guess >= beta
    # The main line is always searched, and so is every attempt to complete a proof.
    if beta - alpha > 1 or abs(alpha) >= PROVED - 1:
        return False
    is_safe = guess - SAFE_LEAD - SAFE_LEAD_A_PLY * depth // PLY >= beta
    return is_safe or guess + HOPELESS_GAP + HOPELESS_GAP_A_PLY * depth // PLY <= alpha
