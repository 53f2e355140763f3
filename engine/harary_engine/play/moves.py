"""Lists of moves, and the order in which to try them.

The list of a ply is `state.moves[ply][:count]`. It is never sorted: most nodes try only a move or
two, and finding the largest entry vectorises. An entry of 0 is no move.

    30            10 9        0
    |   priority    |   cell   |
"""

import numpy as np

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.play.board import current_ply, mover, nearest_threat
from harary_engine.play.evaluation import potential_for
from harary_engine.play.state import NO_CELL, NO_SET, widen

CELL_BITS = 10
CELL_MASK = (1 << CELL_BITS) - 1
TOP_PRIORITY = (1 << 20) - 1
BEFORE_ALL = (1 << 31) - 1


@inline
def move_entry(cell: int, priority: int) -> int:
    return min(priority, TOP_PRIORITY - 1) << CELL_BITS | cell


@inline
def next_entry(state: Record, count: int, previous: int) -> int:
    """The entry to try after `previous`, which is at first BEFORE_ALL; 0 when none is left."""
    entries, limit, best = state.moves[current_ply(state)], np.int32(previous), np.int32(0)
    for i in range(count):
        best = max(best, entries[i] if entries[i] < limit else np.int32(0))
    return widen(best)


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
    """Turn the cells that `tally_set` gathered into entries."""
    entries = state.moves[current_ply(state)]
    for i in range(count):
        cell = widen(entries[i])
        entries[i] = move_entry(cell, widen(state.tally[cell]))
        state.tally[cell] = 0


@routine
def list_blocks(state: Record) -> int:
    """List the cells of the opponent's nearest threat; returns 0 if there is no threat.

    A mover who cannot finish in this turn must take one of them in it, and may as well do so now.
    """
    threat = nearest_threat(state, 1 - mover(state), state.turn_stones)
    if threat == NO_SET:
        return 0
    count = tally_set(state, threat, 1, 0)
    rank_by_tally(state, count)
    return count


@inline
def keep_zone_moves(state: Record, count: int) -> None:
    entries = state.moves[current_ply(state)]
    for i in range(count):
        if state.zone[entries[i] & CELL_MASK] != state.zone_stamp:
            entries[i] = 0


@routine
def list_by_potential(state: Record, hint: int, zone_only: bool) -> int:
    """List every cell that lies in a live set, `hint` first. No other cell is a better move."""
    ply, player = current_ply(state), mover(state)
    entries, row, stamp = state.moves[ply], state.potential[ply], state.zone_stamp
    for cell in range(state.cell_count):
        both = row[cell] & state.empty[cell]
        own, other = potential_for(player, both), potential_for(1 - player, both)
        entry = move_entry(cell, own + other + (own >> 2) + state.jitter[cell])
        is_wanted = (both != 0) & ((not zone_only) | (state.zone[cell] == stamp))
        entries[cell] = entry if is_wanted else 0
    killer = state.killer[ply]
    if killer != NO_CELL and entries[killer]:
        entries[killer] = move_entry(killer, 2 * (widen(entries[killer]) >> CELL_BITS))
    if hint != NO_CELL and entries[hint]:
        entries[hint] = TOP_PRIORITY << CELL_BITS | hint
    count: int = state.cell_count
    return count
