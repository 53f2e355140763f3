"""Lists of moves, and the order in which to try them.

The list of a ply is `state.moves[ply][:count]`. It is never sorted: most nodes try only a move or
two, and finding the largest vectorises. A move is one number, and 0 is no move:

       30   29          10 9        0
    | hash |   priority   |   cell   |
"""

import numpy as np

from harary_engine.kernel.jit import Record, inline
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, mover, nearest_threat
from harary_engine.search.state import NO_SET

CELL_BITS = 10
CELL_MASK = (1 << CELL_BITS) - 1
TOP_PRIORITY = (1 << 20) - 1
HASH_MOVE = 1 << 30  # marks the transposition table's move
BEFORE_ALL = (1 << 31) - 1


@inline
def pack_move(cell: int, priority: int) -> int:
    return (min(priority, TOP_PRIORITY - 1) << CELL_BITS) | cell


@inline
def priority_gap(top: int, move: int) -> int:
    return ((top >> CELL_BITS) & TOP_PRIORITY) - ((move >> CELL_BITS) & TOP_PRIORITY)


@inline
def next_move(state: Record, count: int, previous: int) -> int:
    """The move to try after `previous`; 0 when none is left."""
    moves, limit, best = state.moves[current_ply(state)], np.int32(previous), np.int32(0)
    for i in range(count):
        best = max(best, moves[i] if moves[i] < limit else np.int32(0))
    return widen(best)


@inline
def top_move(state: Record, count: int) -> int:
    return next_move(state, count, widen(BEFORE_ALL))


@inline
def tally_set(state: Record, set_id: int, amount: int, count: int) -> int:
    """Add the set's empty cells to a list of `count` cells, each once; returns the new count."""
    cells = state.moves[current_ply(state)]
    for i in range(state.set_start[set_id], state.set_start[set_id + 1]):
        cell = state.set_cells[i]
        if state.empty[cell]:
            if state.tally[cell] == 0:
                cells[count] = cell
                count += 1
            state.tally[cell] += amount
    return count


@inline
def rank_by_tally(state: Record, count: int) -> None:
    """Turn the cells that `tally_set` gathered into moves."""
    moves = state.moves[current_ply(state)]
    for i in range(count):
        cell = widen(moves[i])
        moves[i] = pack_move(cell, widen(state.tally[cell]))
        state.tally[cell] = 0


@inline
def list_blocks(state: Record) -> int:
    """List the cells of the opponent's nearest threat; returns 0 if there is no threat.

    A mover who cannot finish in this turn must take one of them in it, and may as well do so now.
    """
    threat = nearest_threat(state, 1 - mover(state), state.turn_stones)
    if threat == NO_SET:
        return 0
    count = tally_set(state, threat, widen(1), widen(0))
    rank_by_tally(state, count)
    return count


@inline
def keep_zone_moves(state: Record, count: int) -> None:
    moves = state.moves[current_ply(state)]
    for i in range(count):
        if state.zone[moves[i] & CELL_MASK] != state.zone_stamp:
            moves[i] = 0
