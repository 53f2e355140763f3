"""Alpha-beta as a principal variation search (PVS), one stone a ply.

Moves are left out (see pruning.py) only once one is known that is not proved to lose, and a node
that is cut short returns its evaluation. A score beyond PROVED is therefore a proof, and any other
score is an opinion.
"""

from typing import NamedTuple

from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words
from harary_engine.kernel.records import widen
from harary_engine.search.board import (
    current_ply,
    has_one_stone_a_turn,
    is_out_of_budget,
    key_after,
    mover,
    nearest_threat,
    position_key,
)
from harary_engine.search.direct_threats import NO_WIN, null_move_threat, vcf
from harary_engine.search.evaluation import Evaluation, evaluate, make_move, unmake_move
from harary_engine.search.move_picker import mark_busy, pick_first, pick_next
from harary_engine.search.moves import CELL_MASK, list_blocks, next_move, priority_gap, top_move
from harary_engine.search.ordering import learn_from_move, list_by_priority
from harary_engine.search.pruning import (
    BLOCK_COST,
    DEFENCE_COST,
    PLY,
    doubt,
    is_futile,
    move_cost,
    own_depth,
    reduced_depth,
)
from harary_engine.search.state import MAX_PLY, NO_CELL, NO_SET, PROVED, WIN
from harary_engine.search.table import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    NO_ENTRY,
    Entry,
    prefetch_bucket,
    probe,
    store,
)

DRAW = 0
UNDECIDED = -2 * WIN


class _MoveList(NamedTuple):
    length: int
    cost: int
    """The depth that each move takes."""
    unlisted_score: int
    """Of the moves left out as lost, or -WIN."""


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

    # Step 1. Transposition table. A leaf costs less than a miss in it, so leaves do not look,
    # except after the root's moves, which the threat-space search may have refuted there.
    stored = probe(table, position_key(state)) if depth > 0 or ply == 1 else NO_ENTRY
    score = _table_cutoff(stored, ply, depth, alpha, beta)
    if score != UNDECIDED:
        return score

    # Step 2. Static evaluation, futility pruning, and VCF as the quiescence search.
    is_forced = nearest_threat(state, 1 - player, state.turn_stones) != NO_SET
    evaluation = _evaluate_node(state, is_forced)
    reach = own_depth(depth, evaluation) if ply > 0 else depth
    score = _static_cutoff(state, is_forced, evaluation, reach, alpha, beta)
    if score != UNDECIDED:
        return score

    # Step 3. Move generation. The table's move is tried first, then the rest by priority.
    moves = _list_moves(state, is_forced)
    top = top_move(state, moves.length)
    if not top:
        return DRAW if moves.unlisted_score == -WIN else moves.unlisted_score
    lead = priority_gap(top, next_move(state, moves.length, top))
    is_plain = ply == 0 or is_forced
    full_depth = depth - (
        moves.cost if is_plain else move_cost(moves.cost, depth, evaluation, stored, lead)
    )
    move, rank = pick_first(state, moves.length, stored.cell), widen(0)
    best, first_alpha = -WIN, alpha
    while move:
        cell, key = move & CELL_MASK, key_after(state, move & CELL_MASK)
        first_depth = reduced_depth(full_depth, rank, priority_gap(top, move))
        if first_depth > 0:
            prefetch_bucket(table, key)
        mark_busy(busy, key, reach, key)
        make_move(state, cell)
        # With several stones a turn, the same player may move again.
        sign = 1 if mover(state) == player else -1
        low, high = (alpha, beta) if sign > 0 else (-beta, -alpha)
        null_low = low if sign > 0 else high - 1
        penalty = -state.doubt[ply] if is_forced else doubt(priority_gap(top, move)) * (ply > 0)
        state.played[ply], state.doubt[ply + 1] = cell, -sign * penalty

        # Step 4. Late move reductions (LMR): a later move must first beat alpha in a shallower
        # search. That refutes most of them cheaply, but may find a good one an iteration late.
        score = alpha + 1
        if first_depth < full_depth:
            score = sign * _search(state, table, busy, flag, first_depth, null_low, null_low + 1)
        # Step 5. Null-window search, which is cheap since it asks only whether the move is better.
        if rank > 0 and score > alpha and not state.aborted:
            score = sign * _search(state, table, busy, flag, full_depth, null_low, null_low + 1)
        # Step 6. Full-window search, for the first move and any that may become the best.
        if rank == 0 or (alpha < score < beta and not state.aborted):
            score = sign * _search(state, table, busy, flag, full_depth, low, high)
        unmake_move(state, cell)
        mark_busy(busy, key, reach, widen(0))
        if state.aborted:
            return _give_up(state, ply, cell)

        # Step 7. A new best move, or a beta cut-off. The order of later moves learns from it.
        if score > best and (score > alpha or rank == 0 or best <= -PROVED):
            state.best_move[ply] = cell
        best, alpha = max(best, score), max(alpha, score)
        cuts_off = best >= min(beta, PROVED)
        if not is_forced:
            learn_from_move(state, cell, depth, cuts_off, score <= first_alpha)
        if cuts_off:
            break

        # Step 8. The next move, after late move pruning and ABDADA.
        may_prune = best > -PROVED and ply > 0
        move, rank = pick_next(state, busy, moves.length, move, top, reach, may_prune)

    # Step 9. Store the result.
    best = max(best, moves.unlisted_score)
    _remember(state, table, depth, best, first_alpha, beta)
    return best


@inline
def _give_up(state: Record, ply: int, cell: int) -> int:
    """The root needs a move even if it has finished searching none."""
    if ply == 0 and state.best_move[0] == NO_CELL:
        state.best_move[0] = cell
    return DRAW


@inline
def _shift_win(score: int, plies: int) -> int:
    """A score with any win or loss in it `plies` later. The table counts from the node itself."""
    if abs(score) < PROVED:
        return score
    return score - plies if score > 0 else score + plies


@inline
def _table_cutoff(entry: Entry, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The score with which a table entry settles a node, or UNDECIDED."""
    score, bound = _shift_win(entry.score, ply), entry.bound
    if ply == 0:
        return UNDECIDED
    if (score >= PROVED and (bound & AT_LEAST)) or (score <= -PROVED and (bound & AT_MOST)):
        return score
    if entry.depth < depth or abs(score) >= PROVED:
        return UNDECIDED
    if bound == EXACT or (bound == AT_LEAST and score >= beta):
        return score
    return score if bound == AT_MOST and score <= alpha else UNDECIDED


@inline
def _evaluate_node(state: Record, is_forced: bool) -> Evaluation:
    """A mover who must block is never evaluated, so that no leaf lies within an exchange."""
    if is_forced:
        return Evaluation(widen(DRAW), widen(0))
    score, volatility = evaluate(state)
    return Evaluation(score + state.doubt[current_ply(state)], volatility)


@inline
def _static_cutoff(
    state: Record, is_forced: bool, evaluation: Evaluation, depth: int, alpha: int, beta: int
) -> int:
    """A node's score if its moves need no search, or UNDECIDED."""
    ply, score = current_ply(state), evaluation.score
    if not is_forced and is_futile(evaluation, depth, alpha, beta, state.turn_stones):
        # What stands in for a search claims less.
        return score - (score - beta) // 3 if depth > 0 and score >= beta else score
    plies = NO_WIN if state.lacks_vcf[ply] else vcf(state)
    if plies != NO_WIN:
        return WIN - ply - plies
    is_leaf = ply >= MAX_PLY - 2 or (depth <= 0 and not is_forced)
    return score if is_leaf else UNDECIDED


@inline
def _list_moves(state: Record, is_forced: bool) -> _MoveList:
    state.lacks_vcf[current_ply(state) + 1] = False
    if is_forced:
        blocks = list_blocks(state)
        return _MoveList(blocks, BLOCK_COST if blocks == 1 else PLY, -WIN)
    # A threat costs one more VCF search to find, and leaves only the moves in its zone to try.
    plies = null_move_threat(state)
    length = list_by_priority(state, plies != NO_WIN)
    if plies == NO_WIN:
        # An extra stone never hurts, so no move gives the opponent a VCF that a pass does not.
        state.lacks_vcf[current_ply(state) + 1] = has_one_stone_a_turn(state)
        return _MoveList(length, PLY, -WIN)
    return _MoveList(length, DEFENCE_COST, current_ply(state) + plies - WIN)


@inline
def _remember(state: Record, table: Words, depth: int, best: int, alpha: int, beta: int) -> None:
    if depth > 0:
        ply = current_ply(state)
        bound = AT_LEAST if best >= beta else EXACT if best > alpha else AT_MOST
        entry = Entry(state.best_move[ply], bound, depth, _shift_win(best, -ply))
        store(table, position_key(state), entry, state.age)


@inline
def search_root(
    state: Record, table: Words, busy: Words, flag: Words, plies: int, alpha: int, beta: int
) -> tuple[int, int]:
    """The mover's score or UNDECIDED, and the best move so far."""
    state.aborted, state.node_limit = False, state.most_nodes
    # Depth 1 keeps the move from being a blunder, and in a usual game it is brief.
    state.grace_nodes = state.brief_nodes if plies == 1 else 0
    score = _search(state, table, busy, flag, plies * PLY, alpha, beta)
    return UNDECIDED if state.aborted else score, state.best_move[0]


@kernel
def stored_move(state: Record, table: Words) -> int:
    """The move that the table holds for this position, or NO_CELL."""
    cell = probe(table, position_key(state)).cell
    return cell if 0 <= cell < state.cell_count and state.empty[cell] else NO_CELL
