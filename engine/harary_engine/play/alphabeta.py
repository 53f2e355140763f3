"""Principal variation search, one stone a ply.

Late moves are reduced and the latest are not tried, but only once a move is known that does not
lose. A score beyond PROVED is therefore a proof, and any other score is an opinion.
"""

from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words
from harary_engine.play.board import (
    current_ply,
    is_out_of_budget,
    lift,
    mover,
    place,
    position_key,
)
from harary_engine.play.direct_threats import NO_WIN, threatened_win, win_by_direct_threats
from harary_engine.play.evaluation import advance_potential, evaluate
from harary_engine.play.moves import (
    BEFORE_ALL,
    CELL_MASK,
    list_blocks,
    list_by_potential,
    next_entry,
)
from harary_engine.play.state import MAX_PLY, NO_CELL, PROVED, WIN, widen
from harary_engine.play.table import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    NO_ENTRY,
    entry_bound,
    entry_cell,
    entry_depth,
    entry_score,
    make_entry,
    prefetch_bucket,
    probe,
    store,
)

DRAW = 0
UNDECIDED = -2 * WIN
# A node tries this many moves, and more for each ply of depth.
BASE_WIDTH = 4
WIDTH_PER_DEPTH = 3
UNREDUCED_MOVES = 2


@inline
def _shift_win(score: int, plies: int) -> int:
    """A score with any win or loss in it `plies` later. The table counts from the node itself."""
    if abs(score) < PROVED:
        return score
    return score - plies if score > 0 else score + plies


@inline
def _stored_score(entry: int, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The score with which a table entry settles a node, or UNDECIDED."""
    score, bound = _shift_win(entry_score(entry), ply), entry_bound(entry)
    if ply == 0:
        return UNDECIDED
    if (score >= PROVED and bound & AT_LEAST) or (score <= -PROVED and bound & AT_MOST):
        return score
    if entry_depth(entry) < depth or abs(score) >= PROVED:
        return UNDECIDED
    if bound == EXACT or (bound == AT_LEAST and score >= beta):
        return score
    return score if bound == AT_MOST and score <= alpha else UNDECIDED


@inline
def _remember(state: Record, table: Words, depth: int, score: int, alpha: int, beta: int) -> None:
    ply = current_ply(state)
    bound = AT_LEAST if score >= beta else EXACT if score > alpha else AT_MOST
    entry = make_entry(state.best_move[ply], bound, depth, _shift_win(score, -ply))
    store(table, position_key(state), entry, state.age)


@inline
def _reduction(depth: int, tried: int) -> int:
    """How much shallower a late move is searched at first; never so much that it is a leaf."""
    if tried < UNREDUCED_MOVES:
        return 0
    return max(0, min(1 + (tried + depth) // 10, depth - 2))


@inline
def _expand(state: Record, depth: int, hint: int) -> tuple[int, int, int]:
    """List a node's moves. Returns their count, the depth below, and the score without them:
    that of a leaf, of a win by direct threats, or of the moves that were left out as lost."""
    ply = current_ply(state)
    plies = win_by_direct_threats(state)
    if plies != NO_WIN:
        return 0, depth, WIN - ply - plies
    if ply >= MAX_PLY - 2:
        return 0, depth, evaluate(state)
    blocks = list_blocks(state)
    if blocks:
        # A forced block costs no depth, so a leaf is never in the middle of an exchange.
        return blocks, depth if blocks == 1 else max(depth - 1, 0), -WIN
    if depth == 0:
        return 0, depth, evaluate(state)
    plies = threatened_win(state)
    floor = -WIN if plies == NO_WIN else ply + plies - WIN
    return list_by_potential(state, hint, plies != NO_WIN), depth - 1, floor


@routine
def _search(state: Record, table: Words, flag: Words, depth: int, alpha: int, beta: int) -> int:
    """The score for the mover: exact within (alpha, beta), and otherwise a bound beyond them.

    It means nothing once `state.aborted` is set.
    """
    state.nodes += 1
    if is_out_of_budget(state, flag):
        return DRAW
    ply, player = current_ply(state), mover(state)
    stored = probe(table, position_key(state)) if depth > 0 else NO_ENTRY
    score = _stored_score(stored, ply, depth, alpha, beta)
    if score != UNDECIDED:
        return score

    count, depth_below, floor = _expand(state, depth, entry_cell(stored))
    entry = next_entry(state, count, BEFORE_ALL)
    if not entry:
        return DRAW if floor == -WIN else floor

    best, tried, first_alpha = -WIN, 0, alpha
    while entry and (tried < BASE_WIDTH + WIDTH_PER_DEPTH * depth or best <= -PROVED):
        cell = entry & CELL_MASK
        next_key = state.key ^ state.stone_keys[player, cell] ^ state.step_keys[state.step + 1]
        if depth_below > 0:
            prefetch_bucket(table, next_key)
        advance_potential(state, cell)
        place(state, cell)
        sign = 1 if mover(state) == player else -1
        # A move after the first must beat alpha in a cheap search to earn a full one.
        reduction, ceiling = _reduction(depth, tried), alpha + 1 if tried else beta
        while True:
            low, high = (alpha, ceiling) if sign > 0 else (-ceiling, -alpha)
            score = sign * _search(state, table, flag, depth_below - reduction, low, high)
            if score <= alpha or (reduction == 0 and (ceiling == beta or score >= beta)):
                break
            reduction, ceiling = 0, ceiling if reduction else beta
        lift(state, cell)
        if state.aborted:
            return DRAW
        tried += 1
        if score > best:
            if score > alpha or tried == 1:
                state.best_move[ply] = cell
            best, alpha = score, max(alpha, score)
        if best >= min(beta, PROVED):
            state.killer[ply] = cell
            break
        entry = next_entry(state, count, entry)

    best = max(best, floor)
    if ply == 0:
        state.root_move_count = tried
    if depth > 0:
        _remember(state, table, depth, best, first_alpha, beta)
    return best


@kernel
def search_root(state: Record, table: Words, flag: Words, depth: int) -> int:
    """The mover's score. `state.best_move[0]` is the best move so far, even if it was aborted."""
    return _search(state, table, flag, depth, widen(-WIN), widen(WIN))


@kernel
def stored_move(state: Record, table: Words) -> int:
    """The move that the table holds for this position, or NO_CELL."""
    cell = entry_cell(probe(table, position_key(state)))
    return cell if 0 <= cell < state.cell_count and state.empty[cell] else NO_CELL
