"""Taking a node's moves in turn, so that threads share them out.

A thread marks the positions that it is searching. Another one puts a move to such a position off
until it has tried the rest, and by then the table often holds the answer. Alone, a thread simply
takes the moves in order.
"""

from harary_engine.kernel.jit import Record, inline
from harary_engine.kernel.machine import Words, lowest_bit
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, key_after
from harary_engine.search.moves import CELL_MASK, entry_priority, next_entry
from harary_engine.search.pruning import PLY, is_pruned
from harary_engine.search.state import MOST_PUT_OFF

BUSY_SLOTS = 1 << 10
# A shallower search is over before another thread could step in.
LEAST_SHARED_DEPTH = 3 * PLY
LIST_IS_SPENT = -1


@inline
def mark_busy(busy: Words, key: int, depth: int, is_busy: bool) -> None:
    if depth >= LEAST_SHARED_DEPTH:
        busy[key & BUSY_SLOTS - 1] = key if is_busy else 0


@inline
def start_picking(state: Record) -> None:
    ply = current_ply(state)
    state.picked[ply] = state.put_off_places[ply] = 0


@inline
def pick_next(
    state: Record, busy: Words, count: int, entry: int, favourite: int, depth: int, may_prune: bool
) -> tuple[int, int]:
    """The entry to try after `entry`, or 0, and its place in the node's order."""
    ply = current_ply(state)
    while state.picked[ply] != LIST_IS_SPENT:
        entry, place = next_entry(state, count, entry), state.picked[ply] + 1
        doubt = entry_priority(favourite) - entry_priority(entry)
        if not entry or (may_prune and is_pruned(depth, place, doubt)):
            state.picked[ply] = LIST_IS_SPENT
            break
        state.picked[ply] = place
        if depth < LEAST_SHARED_DEPTH or place >= MOST_PUT_OFF:
            return entry, place
        key = key_after(state, entry & CELL_MASK)
        if busy[key & BUSY_SLOTS - 1] != key:
            return entry, place
        state.put_off[ply, place] = entry
        state.put_off_places[ply] |= 1 << place
    if not state.put_off_places[ply]:
        return 0, 0
    place = lowest_bit(state.put_off_places[ply])
    state.put_off_places[ply] ^= 1 << place
    return widen(state.put_off[ply, place]), place
