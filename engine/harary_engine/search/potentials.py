"""The value of a position and of its moves in any game, from the potential of the empty cells.

A cell's potential for a player is the total weight of that player's live sets through it. Both
players' potentials share a word, so that one addition updates the two:

    63            32 31             0
    |    second     |     first     |

Each ply has its own row, copied from the ply before, so there is nothing to undo.
"""

import math

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, mover
from harary_engine.search.state import NEED_VALUES, SCORE_ONE

HALF_BITS = 32
HALF_MASK = (1 << HALF_BITS) - 1

MANTISSA_BITS = 23
FLOAT_ONE_BITS = 127 << MANTISSA_BITS

TOP_WEIGHT = 4096

# The figures below were tuned by self-play at Snaky.
# How many times more a set is worth with one turn's stones added.
GROWTH = 3.3
# The unit of potential, in cells of an empty board.
TYPICAL_CELLS = 2.0
# What a cell's potential adds to a player's total, beside its square.
LINEAR_SHARE = 0.08
# The log-odds for each factor of e between the players' totals, and for having the move.
LEAD_WORTH = 3.0
TEMPO = 0.6
# How a move's priority weighs building against blocking, and its rise for each doubling.
BUILDING, BLOCKING = 29, 16
PRIORITY_A_DOUBLING = 152


def set_weights(largest_set: int, turn_stones: int) -> NDArray[np.int64]:
    """The weight of a set by its need: at least 1 while it is live, and otherwise 0."""
    growth = min(GROWTH ** (turn_stones**-0.5), TOP_WEIGHT ** (1 / largest_set))
    weights = np.zeros(NEED_VALUES, np.int64)
    weights[1 : largest_set + 1] = TOP_WEIGHT / growth ** np.arange(largest_set)
    return weights


@inline
def potential_for(player: int, both: int) -> int:
    return (both >> (HALF_BITS * player)) & HALF_MASK


@inline
def _add_to_set(state: Record, row: NDArray[np.int64], set_id: int, change: int) -> None:
    for i in range(state.set_start[set_id], state.set_start[set_id + 1]):
        row[state.set_cells[i]] += change


@routine
def start_potential(state: Record) -> None:
    row = state.potential[0]
    for cell in range(state.cell_count):
        row[cell] = 0
    for set_id in range(state.set_count):
        first, second = state.weight[state.need[0, set_id]], state.weight[state.need[1, set_id]]
        _add_to_set(state, row, set_id, first + (second << HALF_BITS))


@routine
def advance_potential(state: Record, cell: int) -> None:
    """Fill in the next ply's potentials for a stone on `cell`, before it is placed."""
    ply, player = current_ply(state), mover(state)
    before, after = state.potential[ply], state.potential[ply + 1]
    for other_cell in range(state.cell_count):
        after[other_cell] = before[other_cell]
    own_unit, other_unit = 1 << (HALF_BITS * player), 1 << (HALF_BITS * (1 - player))
    for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
        set_id = state.cell_sets[i]
        need = state.need[player, set_id]
        gain = state.weight[np.uint16(need - 1)] - state.weight[need]
        loss = state.weight[state.need[1 - player, set_id]]
        if gain | loss:
            _add_to_set(state, after, set_id, gain * own_unit - loss * other_unit)


@routine
def potential_score(state: Record) -> int:
    """The log of the ratio of the players' totals, which means much the same in every game.

    Squaring rewards cells where several promising sets cross.
    """
    row, player = state.potential[current_ply(state)], mover(state)
    first_squares = second_squares = sums = 0
    for cell in range(state.cell_count):
        both = row[cell] & state.empty[cell]
        first, second = both & HALF_MASK, (both >> HALF_BITS) & HALF_MASK
        first_squares += first * first
        second_squares += second * second
        sums += both
    unit = state.typical_potential
    first_total = unit + (sums & HALF_MASK) * LINEAR_SHARE + first_squares / unit
    second_total = unit + ((sums >> HALF_BITS) & HALF_MASK) * LINEAR_SHARE + second_squares / unit
    ratio = second_total / first_total if player else first_total / second_total
    turn_left = state.stones_left[state.step] / state.turn_stones
    return int(SCORE_ONE * (LEAD_WORTH * math.log(ratio) + TEMPO * (2 * turn_left - 1)))


@routine
def potential_priorities(state: Record) -> None:
    """A cell in no live set gets 0: any other move is at least as good."""
    ply, player = current_ply(state), mover(state)
    priorities, row = state.moves[ply], state.potential[ply]
    for cell in range(state.cell_count):
        own, other = potential_for(player, row[cell]), potential_for(1 - player, row[cell])
        worth = own * BUILDING + other * BLOCKING
        # The bits of a float, read as an integer, are close to its logarithm; and this vectorises.
        log2 = widen(np.float32(np.int32(worth)).view(np.int32)) - FLOAT_ONE_BITS
        priorities[cell] = (log2 * PRIORITY_A_DOUBLING) >> MANTISSA_BITS if worth else 0
