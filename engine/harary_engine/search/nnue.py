"""The NNUE: a network whose first layer is updated stone by stone.

A stone changes only the patterns of the cells near it, so a move costs a few vector
additions instead of a pass over the board. network/weights.py gives the network's shape. The
patterns are lines in five in a row, and otherwise those of set_accumulators.py.
"""

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.lanes import (
    Lanes,
    larger,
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
    UNIT_ONE,
    UNIT_TOP,
)
from harary_engine.search.state import PRIORITY_ONE, SCORE_ONE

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


@inline
def _change_pattern(state: Record, stone: int, i: int, digit: int) -> Lanes:
    """Add `digit` for a stone to the i-th pattern that sees it, and so to a cell's accumulator.

    Returns the change in that cell's features.
    """
    cell, line = state.seen_by[stone, i, 0], state.seen_by[stone, i, 1]
    old = state.pattern[cell, line]
    state.pattern[cell, line] = widen(old) + digit * widen(state.seen_by[stone, i, 2])
    new = state.pattern[cell, line]
    before = row(state.accumulator, cell)
    after = before + row(state.pattern_vector, new) - row(state.pattern_vector, old)
    set_row(state.accumulator, cell, after)
    change: Lanes = _features(after) - _features(before)
    return change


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
    """Account for the mover's stone, before it is placed."""
    ply, digit = current_ply(state), mover(state) + 1
    total = row(state.feature_total, ply)
    for i in range(state.seen_by_count[stone]):
        total += _change_pattern(state, stone, i, digit)
    set_row(state.feature_total, ply + 1, total)


@routine
def retreat_lines(state: Record, stone: int) -> None:
    """Undo `advance_lines`, after the stone is lifted."""
    digit = mover(state) + 1
    for i in range(state.seen_by_count[stone]):
        _change_pattern(state, stone, i, -digit)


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
    total, weights = state.feature_total[current_ply(state)], state.hidden[mover(state)]
    later_stones = min(widen(state.stones_left[state.step]), state.turn_stones) - 1
    hidden = row(state.hidden_bias, 0) + row(state.turn_bias, 0) * int(later_stones)
    for lane in range(LANES):
        hidden += row(weights, lane) * int(widen(total[lane]) & 0xFFFF)
    set_row(state.units, 0, larger(hidden, 0) >> HIDDEN_SHIFT)
    state.units_key = position_key(state)


@routine
def network_score(state: Record) -> int:
    work_out_units(state)
    second = row(state.second_bias, 0)
    for unit in range(LANES):
        second += row(state.second, unit) * int(widen(state.units[unit]))
    terms = (larger(second, 0) >> SECOND_SHIFT) * row(state.output, 1)
    output = widen(sum_lanes(terms + row(state.units, 0) * row(state.output, 0)))
    return output * SCORE_ONE // (UNIT_ONE * OUTPUT_ONE)


@inline
def _policy_in_context(state: Record) -> Lanes:
    if state.units_key != position_key(state):
        work_out_units(state)
    context = state.context[mover(state)]
    policy = row(state.policy, mover(state)) + (1 << CONTEXT_SHIFT >> 1)
    for unit in range(LANES):
        policy += row(context, unit) * int(min(widen(state.units[unit]), UNIT_TOP * UNIT_ONE))
    return narrow_lanes(policy >> CONTEXT_SHIFT)


@routine
def network_priorities(state: Record) -> None:
    priorities, policy = state.moves[current_ply(state)], _policy_in_context(state)
    for first in range(0, state.cell_count, LANES):
        for i in range(LANES):
            features = _features(row(state.accumulator, first + i) >> int(state.extra_bits))
            set_row(state.products, i, (features >> POLICY_SHIFT) * policy)
        logits = widen_lanes(sum_rows(state.products)) >> LOGIT_SHIFT
        set_row(priorities, first // LANES, logits + LOGIT_OFFSET)
