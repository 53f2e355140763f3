"""Taking a node's moves in turn, so that threads share them out: simplified ABDADA.

A thread marks the positions that it is searching. Another one defers a move to such a position
until it has tried the rest, and by then the table often holds the answer. No thread ever waits, at
the price of some repeated work. Alone, a thread simply takes the moves in order.
"""

from harary_engine.kernel.jit import Record, inline
from harary_engine.kernel.machine import Words, lowest_bit
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, key_after
from harary_engine.search.moves import CELL_MASK, HASH_MOVE, next_move, priority_gap, top_move
from harary_engine.search.pruning import PLY, is_late_move_pruned
from harary_engine.search.state import MOST_DEFERRED

BUSY_SLOTS = 1 << 10
# A shallower search is over before another thread could step in.
LEAST_SHARED_DEPTH = 3 * PLY
LIST_IS_SPENT = -1


@inline
def mark_busy(busy: Words, key: int, depth: int, mark: int) -> None:
    """`mark` is the key while the position is being searched, and 0 afterwards."""
    if depth >= LEAST_SHARED_DEPTH:
        busy[key & (BUSY_SLOTS - 1)] = mark


@inline
def pick_first(state: Record, count: int, hash_cell: int) -> int:
    """The table's move if the list holds it at its own index, and otherwise the top one."""
    ply = current_ply(state)
    state.last_rank[ply] = state.deferred_ranks[ply] = 0
    move = state.moves[ply, hash_cell] if 0 <= hash_cell < count else 0
    if move and (move & CELL_MASK) == hash_cell:
        state.moves[ply, hash_cell] |= HASH_MOVE
    return top_move(state, count)


@inline
def pick_next(
    state: Record, busy: Words, count: int, move: int, top: int, depth: int, may_prune: bool
) -> tuple[int, int]:
    """The move to try after `move`, or 0, and its rank in the node's order."""
    ply = current_ply(state)
    # First pass: the moves in order, until they run out or are pruned, deferring the busy ones.
    while state.last_rank[ply] != LIST_IS_SPENT:
        move, rank = next_move(state, count, move), state.last_rank[ply] + 1
        if not move or (may_prune and is_late_move_pruned(depth, rank, priority_gap(top, move))):
            state.last_rank[ply] = LIST_IS_SPENT
            break
        state.last_rank[ply] = rank
        if depth < LEAST_SHARED_DEPTH or rank >= MOST_DEFERRED:
            return move, rank
        key = key_after(state, move & CELL_MASK)
        if busy[key & (BUSY_SLOTS - 1)] != key:
            return move, rank
        state.deferred[ply, rank] = move
        state.deferred_ranks[ply] |= 1 << rank
    # Second pass: the deferred moves, busy or not.
    if not state.deferred_ranks[ply]:
        return 0, 0
    rank = lowest_bit(state.deferred_ranks[ply])
    state.deferred_ranks[ply] ^= 1 << rank
    return widen(state.deferred[ply, rank]), rank
