"""Principal variation search, one stone a ply.

Moves are left out (see pruning.py) only once one is known that is not proved to lose, and a node
that is cut short returns its evaluation. A score beyond PROVED is therefore a proof, and any other
score is an opinion.
"""

from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words
from harary_engine.search.board import (
    current_ply,
    is_out_of_budget,
    key_after,
    mover,
    nearest_threat,
    nodes_searched,
    position_key,
)
from harary_engine.search.direct_threats import NO_WIN, threatened_win, win_by_direct_threats
from harary_engine.search.evaluation import evaluate, make_move, unmake_move
from harary_engine.search.move_picker import mark_busy, pick_next, start_picking
from harary_engine.search.moves import (
    BEFORE_ALL,
    CELL_MASK,
    add_to_history,
    entry_priority,
    list_blocks,
    list_by_priority,
    next_entry,
    put_first,
)
from harary_engine.search.pruning import (
    ANSWER_COST,
    PLY,
    is_settled_by,
    reduction_for,
)
from harary_engine.search.state import MAX_PLY, NO_CELL, NO_SET, PROVED, WIN
from harary_engine.search.table import (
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
def _expand(state: Record, depth: int, alpha: int, beta: int) -> tuple[int, int, int]:
    """List a node's moves. Returns their count, the depth that a move costs, and the score without
    them: that of a leaf, of a win by direct threats, or of the moves left out as lost."""
    ply = current_ply(state)
    is_forced = nearest_threat(state, 1 - mover(state), state.turn_stones) != NO_SET
    guess = DRAW if is_forced else evaluate(state)
    if not is_forced and is_settled_by(guess, depth, alpha, beta):
        return 0, 0, guess
    plies = win_by_direct_threats(state)
    if plies != NO_WIN:
        return 0, 0, WIN - ply - plies
    if ply >= MAX_PLY - 2 or (depth <= 0 and not is_forced):
        return 0, 0, guess
    if is_forced:
        # An only move costs no depth, so a leaf is never in the middle of an exchange.
        blocks = list_blocks(state)
        return blocks, 0 if blocks == 1 else PLY, -WIN
    plies = threatened_win(state)
    if plies == NO_WIN:
        return list_by_priority(state, False), PLY, -WIN
    return list_by_priority(state, True), ANSWER_COST, ply + plies - WIN


@routine
def _search(
    state: Record, table: Words, busy: Words, flag: Words, depth: int, alpha: int, beta: int
) -> int:
    """The score for the mover: exact within (alpha, beta), and otherwise a bound beyond them.

    It means nothing once `state.aborted` is set.
    """
    state.nodes += 1
    if is_out_of_budget(state, flag):
        return DRAW
    ply, player = current_ply(state), mover(state)
    # A leaf costs less than a miss in the table; but the root's moves may have refutations there.
    stored = probe(table, position_key(state)) if depth > 0 or ply == 1 else NO_ENTRY
    score = _stored_score(stored, ply, depth, alpha, beta)
    if score != UNDECIDED:
        return score

    count, cost, floor = _expand(state, depth, alpha, beta)
    favourite = next_entry(state, count, BEFORE_ALL)
    if not favourite:
        return DRAW if floor == -WIN else floor
    put_first(state, count, entry_cell(stored))

    best, tried, first_alpha = -WIN, 0, alpha
    entry = next_entry(state, count, BEFORE_ALL)
    start_picking(state)
    while entry:
        cell, doubt = entry & CELL_MASK, entry_priority(favourite) - entry_priority(entry)
        # A move after the first must beat alpha in a cheap search to earn a full one.
        reduction = reduction_for(tried, doubt)
        ceiling = alpha + 1 if tried else beta
        key = key_after(state, cell)
        if depth - cost - reduction > 0:
            prefetch_bucket(table, key)
        mark_busy(busy, key, depth, True)
        make_move(state, cell)
        sign = 1 if mover(state) == player else -1
        while True:
            low, high = (alpha, ceiling) if sign > 0 else (-ceiling, -alpha)
            score = sign * _search(
                state, table, busy, flag, max(depth - cost - reduction, 0), low, high
            )
            was_reduced = reduction > 0 and depth > cost
            is_final = not was_reduced and (ceiling == beta or score >= beta)
            if is_final or score <= alpha or state.aborted:
                break
            reduction, ceiling = 0, ceiling if was_reduced else beta
        unmake_move(state, cell)
        mark_busy(busy, key, depth, False)
        if state.aborted:
            return DRAW
        if score > best:
            if score > alpha or tried == 0 or best <= -PROVED:
                state.best_move[ply] = cell
            best, alpha = score, max(alpha, score)
        if best >= min(beta, PROVED):
            add_to_history(state, cell, depth // PLY if count > 1 else 0)
            break
        may_prune = best > -PROVED and ply > 0
        entry, tried = pick_next(state, busy, count, entry, favourite, depth, may_prune)

    best = max(best, floor)
    if depth > 0:
        _remember(state, table, depth, best, first_alpha, beta)
    return best


@kernel
def search_root(
    state: Record,
    table: Words,
    busy: Words,
    flag: Words,
    node_limit: int,
    plies: int,
    alpha: int,
    beta: int,
) -> tuple[int, int, int]:
    """The mover's score or UNDECIDED, the best move so far, and the nodes so far."""
    state.node_limit, state.aborted = node_limit, False
    score = _search(state, table, busy, flag, plies * PLY, alpha, beta)
    return UNDECIDED if state.aborted else score, state.best_move[0], nodes_searched(state)


@kernel
def stored_move(state: Record, table: Words) -> int:
    """The move that the table holds for this position, or NO_CELL."""
    cell = entry_cell(probe(table, position_key(state)))
    return cell if 0 <= cell < state.cell_count and state.empty[cell] else NO_CELL
