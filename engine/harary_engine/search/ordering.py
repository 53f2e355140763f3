"""Alpha-beta's list of moves: the evaluation's priorities, and what the search has learnt so far.

A priority also decides how far a move is reduced, so each bonus is in the units of one.
"""

import numpy as np

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, mover
from harary_engine.search.evaluation import write_priorities
from harary_engine.search.moves import CELL_BITS, TOP_PRIORITY
from harary_engine.search.network.line_patterns import LINES
from harary_engine.search.pruning import PLY
from harary_engine.search.state import NO_CELL

# The history heuristic favours moves that cut off elsewhere. It counts in 64ths of a priority.
HISTORY_SHIFT = 6
HISTORY_TOP = 69
HISTORY_GAIN = 70
HISTORY_LOSS = 17
COUNTERMOVE_BONUS = 56
# For the cells in line with the mover's last stone, and with the one before it.
FOLLOW_UP_BONUS = 50
LATER_FOLLOW_UP_BONUS = 35


@inline
def _favour(state: Record, cell: int, bonus: int) -> None:
    priorities = state.moves[current_ply(state)]
    priorities[cell] += bonus * (priorities[cell] > 0)


@inline
def _favour_follow_ups(state: Record, plies_ago: int, bonus: int) -> None:
    """A move that has nothing to do with an earlier one could have come first, and be found so."""
    if state.sees_lines and current_ply(state) >= plies_ago:
        stone = state.played[current_ply(state) - plies_ago]
        for i in range(LINES, state.seen_by_count[stone]):
            _favour(state, widen(state.seen_by[stone, i, 0]), bonus)


@routine
def list_by_priority(state: Record, zone_only: bool) -> int:
    """List every move that may be the best. Each cell's move is at its own index."""
    ply, player = current_ply(state), mover(state)
    write_priorities(state)
    countermove = widen(state.countermove[player, state.played[ply - 1]]) if ply > 0 else NO_CELL
    if countermove != NO_CELL:
        _favour(state, countermove, widen(COUNTERMOVE_BONUS))
    _favour_follow_ups(state, widen(2), widen(FOLLOW_UP_BONUS))
    _favour_follow_ups(state, widen(4), widen(LATER_FOLLOW_UP_BONUS))

    moves, history = state.moves[ply], state.history[player]
    stamp, count = state.zone_stamp, widen(state.cell_count)
    # In 32 bits, a vector holds twice as many cells.
    least, most = np.int32(1), np.int32(TOP_PRIORITY - 1)
    for cell in range(count):
        is_in_zone = (not zone_only) | (state.zone[cell] == stamp)
        is_wanted = (moves[cell] > 0) & (state.empty[cell] != 0) & is_in_zone
        priority = np.int32(moves[cell] + state.jitter[cell] + (history[cell] >> HISTORY_SHIFT))
        moves[cell] = np.int32(min(max(priority, least), most) << CELL_BITS | cell) * is_wanted
    return count


@inline
def _add_to_history(state: Record, cell: int, amount: int) -> None:
    """The nearer a move's history is to either end, the less it moves that way."""
    held, top = widen(state.history[mover(state), cell]), HISTORY_TOP << HISTORY_SHIFT
    state.history[mover(state), cell] = held + amount - held * min(abs(amount), top) // top


@inline
def learn_from_move(state: Record, cell: int, depth: int, cuts_off: bool, fails: bool) -> None:
    """`fails` is for a move that did not beat the node's alpha."""
    ply = current_ply(state)
    if cuts_off:
        _add_to_history(state, cell, HISTORY_GAIN * max(depth // PLY, 0))
        if ply > 0:
            state.countermove[mover(state), state.played[ply - 1]] = cell
    elif fails:
        _add_to_history(state, cell, -HISTORY_LOSS * max(depth, 0) // PLY)
