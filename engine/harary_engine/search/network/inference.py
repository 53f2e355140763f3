"""The network for five in a row, kept up to date stone by stone. See network_weights.py."""

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.lanes import (
    LANES,
    Lanes,
    clamp_lanes,
    load_lanes,
    store_lanes,
    sum_lanes,
    sum_rows,
    widen_lanes,
)
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, mover
from harary_engine.search.network.line_patterns import LINES
from harary_engine.search.network.weights import (
    FEATURE_ONE,
    FEATURE_TOP,
    HIDDEN_ONE,
    HIDDEN_SHIFT,
    OUTPUT_ONE,
    POLICY_ONE,
)
from harary_engine.search.state import PRIORITY_ONE, SCORE_ONE

HIDDEN_TOP = (1 << 31) - 1
OUTPUT_SUM_ONE = FEATURE_ONE * HIDDEN_ONE * OUTPUT_ONE >> HIDDEN_SHIFT
# Features drop this many bits, so that a logit's sum fits in 16.
POLICY_SHIFT = 1
LOGIT_SHIFT = (FEATURE_ONE * POLICY_ONE // PRIORITY_ONE).bit_length() - 1 - POLICY_SHIFT
# Keeps every priority positive.
LOGIT_OFFSET = 64 * PRIORITY_ONE


@inline
def _features(state: Record, cell: int) -> Lanes:
    return clamp_lanes(load_lanes(state.accumulator[cell]), FEATURE_TOP)


@inline
def _change_pattern(state: Record, stone: int, i: int, digit: int) -> tuple[int, Lanes, Lanes]:
    """Add `digit` for a stone to the i-th pattern that sees it.

    Returns that pattern's cell, and the cell's accumulator before and after.
    """
    cell, line = state.seen_by[stone, i, 0], state.seen_by[stone, i, 1]
    old = state.pattern[cell, line]
    state.pattern[cell, line] = widen(old) + digit * widen(state.seen_by[stone, i, 2])
    new = state.pattern[cell, line]
    before = load_lanes(state.accumulator[cell])
    after = before + load_lanes(state.pattern_vector[new]) - load_lanes(state.pattern_vector[old])
    store_lanes(state.accumulator[cell], after)
    return cell, before, after


@routine
def start_network(state: Record) -> None:
    """Fill in the accumulators and the root's total from the patterns."""
    total = load_lanes(state.feature_total[0]) & 0
    for cell in range(state.cell_count):
        accumulator = total & 0
        for line in range(LINES):
            accumulator = accumulator + load_lanes(state.pattern_vector[state.pattern[cell, line]])
        store_lanes(state.accumulator[cell], accumulator)
        total = total + (_features(state, cell) & int(state.empty[cell]))
    store_lanes(state.feature_total[0], total)


@routine
def advance_network(state: Record, stone: int) -> None:
    """Account for the mover's stone, before it is placed."""
    ply, digit = current_ply(state), mover(state) + 1
    total = load_lanes(state.feature_total[ply]) - _features(state, stone)
    for i in range(state.seen_by_count[stone]):
        cell, before, after = _change_pattern(state, stone, i, digit)
        change = clamp_lanes(after, FEATURE_TOP) - clamp_lanes(before, FEATURE_TOP)
        total = total + (change & int(state.empty[cell]))
    store_lanes(state.feature_total[ply + 1], total)


@routine
def retreat_network(state: Record, stone: int) -> None:
    """Undo `advance_network`, after the stone is lifted."""
    digit = mover(state) + 1
    for i in range(state.seen_by_count[stone]):
        _change_pattern(state, stone, i, -digit)


@routine
def network_score(state: Record) -> int:
    total, weights = state.feature_total[current_ply(state)], state.hidden[mover(state)]
    hidden = load_lanes(state.hidden_bias)
    for lane in range(LANES):
        hidden = hidden + load_lanes(weights[lane]) * int(widen(total[lane]))
    active = clamp_lanes(hidden, HIDDEN_TOP) >> HIDDEN_SHIFT
    return sum_lanes(active * load_lanes(state.output)) * SCORE_ONE // OUTPUT_SUM_ONE


@routine
def network_priorities(state: Record) -> None:
    priorities = state.moves[current_ply(state)]
    policy = load_lanes(state.policy[mover(state)])
    for first in range(0, state.cell_count, LANES):
        for i in range(LANES):
            store_lanes(state.products[i], (_features(state, first + i) >> POLICY_SHIFT) * policy)
        logits = widen_lanes(sum_rows(state.products)) >> LOGIT_SHIFT
        store_lanes(priorities[first : first + LANES], logits + LOGIT_OFFSET)
