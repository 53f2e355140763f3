"""Where alpha-beta spends and saves its effort. These rules guide play; no proof rests on them.

A move's *rank* is its place in the node's order, from 0. Its *gap* is how far its priority lies
below the node's highest: the log of how many times less likely it is to be best. The figures were
tuned together, by SPSA in self-play at gomoku.
"""

from harary_engine.kernel.jit import inline
from harary_engine.search.evaluation import Evaluation
from harary_engine.search.state import NO_CELL, PRIORITY_ONE, PROVED, VOLATILITY_ONE
from harary_engine.search.table import AT_MOST, Entry

# Depth is counted in eighths of a ply.
PLY = 8
# Fractional extensions: an only move takes little depth, and so does the answer to a VCF threat.
BLOCK_COST = 2
DEFENCE_COST = 3

# In depth for each unit of volatility: for the node itself, and for all below it.
OWN_VOLATILITY_DEPTH = 10
LATER_VOLATILITY_DEPTH = 4

# Internal iterative reduction, from this depth on.
LEAST_IIR_DEPTH = 12
UNSEEN_REDUCTION = 14
FAILED_REDUCTION = 4

# The top move's lead over the next: what is usual, the most that counts, and a ply's worth.
USUAL_LEAD, LONGEST_LEAD = 48, 192
LEAD_A_PLY = 150

# Late move reductions are in sixteenths of the units of depth.
LMR_BASE = 195
LMR_A_RANK = 14
LMR_A_GAP = 85
LEAST_REDUCED_DEPTH = 10

# Each pair is a base, and what each ply of depth adds to it. The first is in sixteenths of a move.
MOST_MOVES, MOST_MOVES_A_PLY = 47, 40
WIDEST_GAP, WIDEST_GAP_A_PLY = 85, 62
RAZOR_MARGIN, RAZOR_MARGIN_A_PLY = 113, 360
FUTILITY_MARGIN_A_PLY = 112
FUTILITY_MARGIN_A_VOLATILITY = 45
LONG_TURN_DIVISOR = 4  # tuned at Connect6

DOUBT_A_GAP = 18
MOST_DOUBTED_GAP = 400


@inline
def own_depth(depth: int, evaluation: Evaluation) -> int:
    """The depth by which a node is pruned. A sharp position goes on past the horizon, as in a
    quiescence search, and a calm one stops short of it."""
    return depth + OWN_VOLATILITY_DEPTH * evaluation.volatility // VOLATILITY_ONE


@inline
def move_cost(cost: int, depth: int, evaluation: Evaluation, stored: Entry, lead: int) -> int:
    """The depth that each move takes at a node that has a choice, from its usual `cost`."""
    # A node with no good move in the table is new or failed last time, and seldom matters.
    if depth >= LEAST_IIR_DEPTH and stored.cell == NO_CELL:
        cost += UNSEEN_REDUCTION
    elif depth >= LEAST_IIR_DEPTH and stored.bound == AT_MOST:
        cost += FAILED_REDUCTION
    # A move that stands out is nearly forced.
    cost -= PLY * (min(lead, LONGEST_LEAD) - USUAL_LEAD) // LEAD_A_PLY
    cost -= (LATER_VOLATILITY_DEPTH * evaluation.volatility + VOLATILITY_ONE // 2) // VOLATILITY_ONE
    return max(cost, 1)


@inline
def reduced_depth(depth: int, rank: int, gap: int) -> int:
    """Late move reductions: the depth to which a move is searched at first."""
    if rank == 0 or depth <= LEAST_REDUCED_DEPTH:
        return depth
    reduction = (LMR_BASE + LMR_A_RANK * rank + LMR_A_GAP * gap // PRIORITY_ONE) // 16
    return max(depth - reduction, LEAST_REDUCED_DEPTH)


@inline
def doubt(gap: int) -> int:
    """What to take off the evaluation after an unlikely move. Of many evaluations, the best is
    probably too good, and the priorities are a second opinion."""
    return DOUBT_A_GAP * min(gap, MOST_DOUBTED_GAP) // PRIORITY_ONE


@inline
def is_late_move_pruned(depth: int, rank: int, gap: int) -> bool:
    """Whether a move after the first, and all that follow it, may be left out. This buys depth,
    and hides a move that looks poor until an iteration is deep enough to let it in."""
    is_late = 16 * (rank + 1) > MOST_MOVES + MOST_MOVES_A_PLY * max(depth, 1) // PLY
    return is_late or gap > WIDEST_GAP + WIDEST_GAP_A_PLY * max(depth, 1) // PLY


@inline
def is_futile(evaluation: Evaluation, depth: int, alpha: int, beta: int, turn_stones: int) -> bool:
    """Whether the evaluation lies so far outside the window that a search would hardly bring it
    in. It is wrong where the evaluation misses a tactic, so the margins grow with the depth."""
    score, volatility = evaluation
    if depth <= 0:  # stand pat
        return score >= beta
    # The main line is always searched, and so is every attempt to complete a proof.
    if beta - alpha > 1 or abs(alpha) >= PROVED - 1:
        return False
    # Reverse futility pruning above the window, and razoring below it.
    margin = FUTILITY_MARGIN_A_PLY + FUTILITY_MARGIN_A_VOLATILITY * volatility // VOLATILITY_ONE
    if turn_stones > 1:
        margin //= LONG_TURN_DIVISOR
    is_above = score - max(margin, 0) * depth // PLY >= beta
    return is_above or score + RAZOR_MARGIN + RAZOR_MARGIN_A_PLY * depth // PLY <= alpha
