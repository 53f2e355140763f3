"""The NNUE: a network whose first layer is updated stone by stone.

A stone changes only the patterns of the cells near it, so a move costs a few vector
additions instead of a pass over the board. network/weights.py gives the network's shape. The
patterns are lines in five in a row, and otherwise those of set_accumulators.py.
"""

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.lanes import (
    Lanes,
    Rows,
    larger,
    matrix_product,
    narrow_lanes,
    row,
    set_row,
    smaller,
    sum_lanes,
    sum_rows,
    widen_lanes,
)
from harary_engine.kernel.records import LANES, widen
from harary_engine.search.board import current_ply, mover, position_key
from harary_engine.search.network.line_patterns import LINES
from harary_engine.search.network.weights import (
    CONTEXT_ONE,
    FEATURE_ONE,
    FEATURE_TOP,
    HIDDEN_SHIFT,
    OUTPUT_ONE,
    POLICY_ONE,
    SECOND_SHIFT,
    TOTAL_OFFSET,
    UNIT_ONE,
    UNIT_TOP,
)
from harary_engine.search.state import PRIORITY_ONE, SCORE_ONE, VOLATILITY_ONE

LARGEST_UNIT = (1 << 15) - 1
CONTEXT_SHIFT = (UNIT_ONE * CONTEXT_ONE // POLICY_ONE).bit_length() - 1
# Features drop this many bits, so that a logit's sum fits in 16.
POLICY_SHIFT = 2
LOGIT_SHIFT = (FEATURE_ONE * POLICY_ONE // PRIORITY_ONE).bit_length() - 1 - POLICY_SHIFT
# Proofs leave out the moves with no priority. With this, no sum of 16 bits can give one.
LOGIT_OFFSET = (1 << 15 >> LOGIT_SHIFT) + 1


@inline
def _features(accumulator: Lanes) -> Lanes:
    """The clipped ReLU."""
    return smaller(larger(accumulator, 0), FEATURE_TOP)


@routine
def start_lines(state: Record) -> None:
    """Fill in the accumulators and the root's total from the patterns."""
    total = row(state.feature_total, 0) & 0
    for cell in range(state.cell_count):
        accumulator = total & 0
        for line in range(LINES):
            accumulator += row(state.pattern_vector, state.pattern[cell, line])
        set_row(state.accumulator, cell, accumulator)
        total += _features(accumulator)
    set_row(state.feature_total, 0, total)


@routine
def advance_lines(state: Record, stone: int) -> None:
    """Add the mover's stone, before it is placed, to each pattern that sees it."""
    ply, digit = current_ply(state), mover(state) + 1
    total, replaced = row(state.feature_total, ply), state.replaced[ply]
    for i in range(state.seen_by_count[stone]):
        cell, line = state.seen_by[stone, i, 0], state.seen_by[stone, i, 1]
        old = state.pattern[cell, line]
        state.pattern[cell, line] = widen(old) + digit * widen(state.seen_by[stone, i, 2])
        new = state.pattern[cell, line]
        before = set_row(replaced, i, row(state.accumulator, cell))
        after = before + row(state.pattern_vector, new) - row(state.pattern_vector, old)
        set_row(state.accumulator, cell, after)
        total += _features(after) - _features(before)
    set_row(state.feature_total, ply + 1, total)


@routine
def retreat_lines(state: Record, stone: int) -> None:
    """Undo `advance_lines`, after the stone is lifted."""
    replaced, digit = state.replaced[current_ply(state)], mover(state) + 1
    for i in range(state.seen_by_count[stone]):
        cell, line = state.seen_by[stone, i, 0], state.seen_by[stone, i, 1]
        state.pattern[cell, line] -= digit * widen(state.seen_by[stone, i, 2])
        set_row(state.accumulator, cell, row(replaced, i))
    # The stone's own cell came first, and changed once for each line.
    set_row(state.accumulator, stone, row(replaced, 0))


@inline
def _add_up_features(state: Record) -> None:
    """A stone changes so many cells' sets that the total is cheaper to work out afresh."""
    total, bits = row(state.feature_total, 0) & 0, int(state.extra_bits)
    for cell in range(state.cell_count):
        total += _features(row(state.accumulator, cell) >> bits)
    set_row(state.feature_total, current_ply(state), total)


@routine
def work_out_units(state: Record) -> None:
    """The first hidden layer, which both the score and the priorities need."""
    if not state.sees_lines:
        _add_up_features(state)
    set_row(state.inputs, 0, row(state.feature_total, current_ply(state)) + TOTAL_OFFSET)
    later_stones = min(widen(state.stones_left[state.step]), state.turn_stones) - 1
    hidden = row(state.hidden_bias, 0) + row(state.turn_bias, 0) * int(later_stones)
    hidden += matrix_product(state.inputs, state.hidden[mover(state)])
    set_row(state.units, 0, narrow_lanes(smaller(larger(hidden, 0) >> HIDDEN_SHIFT, LARGEST_UNIT)))
    state.units_key = position_key(state)


@inline
def _head(weights: Rows, units: Lanes, second_units: Lanes, one: int) -> int:
    output = widen(sum_lanes(units * row(weights, 0) + second_units * row(weights, 1)))
    return output * one // (UNIT_ONE * OUTPUT_ONE)


@routine
def network_score(state: Record) -> tuple[int, int]:
    """The mover's score, and its volatility."""
    work_out_units(state)
    second = row(state.second_bias, 0) + matrix_product(state.units, state.second)
    units, second_units = widen_lanes(row(state.units, 0)), larger(second, 0) >> SECOND_SHIFT
    return (
        _head(state.output, units, second_units, widen(SCORE_ONE)),
        _head(state.volatility, units, second_units, widen(VOLATILITY_ONE)),
    )


@inline
def _policy_in_context(state: Record) -> Lanes:
    if state.units_key != position_key(state):
        work_out_units(state)
    set_row(state.inputs, 0, smaller(row(state.units, 0), UNIT_TOP * UNIT_ONE))
    policy = row(state.policy, mover(state)) + (1 << CONTEXT_SHIFT >> 1)
    policy += matrix_product(state.inputs, state.context[mover(state)])
    return narrow_lanes(policy >> CONTEXT_SHIFT)


@routine
def network_priorities(state: Record) -> None:
    priorities, policy = state.moves[current_ply(state)], _policy_in_context(state)
    bits = int(state.extra_bits) + POLICY_SHIFT
    for first in range(0, state.cell_count, LANES):
        for i in range(LANES):
            features = larger(row(state.accumulator, first + i) >> bits, 0)
            set_row(state.products, i, smaller(features, FEATURE_TOP >> POLICY_SHIFT) * policy)
        logits = widen_lanes(sum_rows(state.products)) >> LOGIT_SHIFT
        set_row(priorities, first // LANES, logits + LOGIT_OFFSET)
