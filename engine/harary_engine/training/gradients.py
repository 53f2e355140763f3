"""The network in floating point, forwards and backwards, for one batch of examples.

It is written out because the first layer is a sparse lookup, which a general framework runs about
ten times slower on a processor.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numba
import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.intrinsics import F
from harary_engine.kernel.jit import Record, inline
from harary_engine.kernel.lanes import (
    Lanes,
    broadcast,
    larger,
    row,
    set_row,
    smaller,
    sum_lanes,
    where_above,
)
from harary_engine.kernel.records import LANES, aligned_zeros
from harary_engine.search.network.line_patterns import LINES, Geometry
from harary_engine.search.network.set_patterns import BIAS, SetGeometry
from harary_engine.search.network.views import NO_VIEW
from harary_engine.search.network.weights import (
    FEATURE_ONE,
    FEATURE_TOP,
    UNIT_TOP,
    USUAL_ERROR,
    Floats,
    Weights,
)

TOP = FEATURE_TOP / FEATURE_ONE
POLICY_SHARE = 0.15
# Lower ones would give subnormal numbers, which are slow.
LEAST_LOGIT = np.float32(-30)
# To the volatility, all logits past this are alike, no error is nil, and no outlier counts fully.
SURE_LOGIT, LEAST_ERROR, LARGEST_SURPRISE = 3.5, 0.1, 9.0
CELL, PATTERN = 0, 1
# Rows of scratch space: the total features, each layer's hidden units, and the policy in context.
TOTAL, UNITS, SECOND_UNITS, POLICY = range(4)

Board = NDArray[np.uint8]
Seen = NDArray[np.int64]
"""Rows of a CELL and a PATTERN that it sees."""


def aligned_floats(*shape: int) -> Floats:
    return aligned_zeros(4 * math.prod(shape)).view(np.float32).reshape(shape)


class Scratch(NamedTuple):
    seen: Seen
    inputs: Seen
    """In place of each pattern, the rows of the players' views of it."""
    features: Floats
    errors: Floats
    heads: Floats
    head_slopes: Floats
    moments: Floats
    """The sums over the batch of the total features, and of their squares."""

    @classmethod
    def of(cls, cells: int, most_seen: int) -> "Scratch":
        seen, inputs = (np.empty((count, 2), np.int64) for count in (most_seen, 2 * most_seen))
        shapes = (cells, LANES), (cells,), (4, LANES), (4, LANES), (2, LANES)
        return cls(seen, inputs, *(aligned_floats(*shape) for shape in shapes))


def _compiled(function: F) -> F:
    """As a `routine`, but it may reorder sums."""
    return cast(F, numba.njit(function, fastmath=True, error_model="numpy", nogil=True, _nrt=False))


@_compiled
def list_lines(board: Board, geometry: Geometry, seen: Seen, builders: int) -> int:
    for cell in range(len(board)):
        for line in range(LINES):
            seen[cell * LINES + line, CELL] = cell
            seen[cell * LINES + line, PATTERN] = geometry.empty_patterns[cell, line]
    for stone in range(len(board)):
        for i in range(geometry.seen_by_count[stone] if board[stone] else 0):
            by = geometry.seen_by[stone, i]
            seen[np.int64(by[0]) * LINES + by[1], PATTERN] += np.int64(board[stone]) * by[2]
    return len(board) * LINES


@_compiled
def list_sets(board: Board, geometry: SetGeometry, seen: Seen, builders: int) -> int:
    """`builders` has the bits of the marks, 1 and 2, of the players whose sets count."""
    count = len(board)
    for cell in range(count):
        seen[cell, CELL], seen[cell, PATTERN] = cell, BIAS
    for set_id, pattern in enumerate(geometry.empty_patterns):
        entries, marks = range(geometry.starts[set_id], geometry.starts[set_id + 1]), 0
        for i in entries:
            marks |= board[geometry.cells[i]]
            pattern += geometry.steps[i] * (board[geometry.cells[i]] != 0)
        if marks != 1 | 2 and marks & builders:
            for i in entries:
                seen[count, CELL] = geometry.cells[i]
                seen[count, PATTERN] = pattern + geometry.roles[i] + (marks - 1) * geometry.half
                count += 1
    return count


@inline
def _add_to_row(rows: Floats, number: int, vector: Lanes) -> None:
    set_row(rows, number, row(rows, number) + vector)


@_compiled
def _heads(features: Floats, example: Record, weights: Weights, heads: Floats) -> None:
    total = broadcast(0.0)
    for cell in range(len(features)):
        total += row(features, cell)
    set_row(heads, TOTAL, total)
    hidden = row(weights.hidden_bias, 0) + row(weights.turn_bias, 0) * float(example.later_stones)
    for lane in range(LANES):
        hidden += row(weights.hidden, lane) * heads[TOTAL, lane]
    set_row(heads, UNITS, larger(hidden, 0.0))
    policy, second = row(weights.policy, 0), row(weights.second_bias, 0)
    for unit in range(LANES):
        second += row(weights.second, unit) * heads[UNITS, unit]
        policy += row(weights.context, unit) * min(heads[UNITS, unit], UNIT_TOP)
    set_row(heads, SECOND_UNITS, larger(second, 0.0))
    set_row(heads, POLICY, policy)


@_compiled
def _policy_loss(features: Floats, example: Record, heads: Floats, errors: Floats) -> float:
    """The cross-entropy of the move. It writes its slope along each cell's logit."""
    top, total = np.float32(-1e9), np.float32(0)
    for cell in range(len(errors)):
        errors[cell] = sum_lanes(row(features, cell) * row(heads, POLICY))
        top = top if example.board[cell] else max(top, errors[cell])
    for cell in range(len(errors)):
        errors[cell] = 0 if example.board[cell] else np.exp(max(errors[cell] - top, LEAST_LOGIT))
        total += errors[cell]
    loss, share = -np.log(errors[example.move] / total + 1e-9), POLICY_SHARE * (example.move >= 0)
    for cell in range(len(errors)):
        errors[cell] = share * (errors[cell] / total - (cell == example.move))
    return float(loss) if share else 0.0


@_compiled
def _add_volatility_slopes(
    example: Record, logit: float, weights: Weights, slopes: Weights, heads: Floats
) -> None:
    """The volatility is fitted as the log scale of a Laplace distribution of the logit's error.
    It only reads the hidden units, so that it takes nothing from the value or the policy."""
    label = np.log((example.value + 1e-6) / (1 - example.value + 1e-6))
    error = min(max(label, -SURE_LOGIT), SURE_LOGIT) - min(max(logit, -SURE_LOGIT), SURE_LOGIT)
    units, second = row(heads, UNITS), row(heads, SECOND_UNITS)
    log_scale = sum_lanes(units * row(weights.volatility, 0) + second * row(weights.volatility, 1))
    surprise = (
        (abs(error) + LEAST_ERROR) / USUAL_ERROR * np.exp(-np.maximum(log_scale, LEAST_LOGIT))
    )
    slope = 1 - min(surprise, LARGEST_SURPRISE)
    _add_to_row(slopes.volatility, 0, units * slope)
    _add_to_row(slopes.volatility, 1, second * slope)


@_compiled
def _back_through_heads(
    example: Record, weights: Weights, slopes: Weights, heads: Floats, head_slopes: Floats
) -> float:
    """From the slope along the POLICY to that along the TOTAL; returns the value's loss."""
    units, policy_slope = row(heads, UNITS), row(head_slopes, POLICY)
    second = row(heads, SECOND_UNITS)
    logit = sum_lanes(units * row(weights.output, 0) + second * row(weights.second_output, 0))
    error = 0.5 + 0.5 * np.tanh(logit / 2) - example.value
    _add_volatility_slopes(example, logit, weights, slopes, heads)
    second_slope = where_above(second, 0.0, row(weights.second_output, 0) * error)
    _add_to_row(slopes.output, 0, units * error)
    _add_to_row(slopes.second_output, 0, second * error)
    _add_to_row(slopes.second_bias, 0, second_slope)
    _add_to_row(slopes.policy, 0, policy_slope)
    for unit in range(LANES):
        _add_to_row(slopes.context, unit, policy_slope * min(heads[UNITS, unit], UNIT_TOP))
        _add_to_row(slopes.second, unit, second_slope * heads[UNITS, unit])
        back = row(weights.second, unit) * second_slope
        if heads[UNITS, unit] < UNIT_TOP:
            back += row(weights.context, unit) * policy_slope
        head_slopes[UNITS, unit] = sum_lanes(back)
    slope = where_above(units, 0.0, row(head_slopes, UNITS) + row(weights.output, 0) * error)
    _add_to_row(slopes.hidden_bias, 0, slope)
    _add_to_row(slopes.turn_bias, 0, slope * float(example.later_stones))
    for lane in range(LANES):
        _add_to_row(slopes.hidden, lane, slope * heads[TOTAL, lane])
        head_slopes[TOTAL, lane] = sum_lanes(row(weights.hidden, lane) * slope)
    return float(np.logaddexp(0, logit) - example.value * logit)


@_compiled
def add_slopes(
    examples: NDArray[Any],
    list_seen: Callable[..., int],
    geometry: Geometry | SetGeometry,
    scratch: Scratch,
    view_of_pattern: NDArray[np.int64],
    weights: Weights,
    slopes: Weights,
) -> tuple[float, float]:
    """Add the loss's gradient to `slopes`; returns the mean losses of the value and the move.

    In both `weights` and `slopes`, `view_vectors` is by player and view.
    """
    value_loss = policy_loss = 0.0
    seen, inputs, features, errors, heads, head_slopes, moments = scratch
    cells, views = len(features), weights.view_vectors.shape[1]
    for example in examples:
        count = 0
        for i in range(list_seen(example.board, geometry, seen, example.builders)):
            for player in range(2):
                cell, view = seen[i, CELL], view_of_pattern[player, seen[i, PATTERN]]
                inputs[count, CELL], inputs[count, PATTERN] = cell, player * views + view
                count += view != NO_VIEW
        for cell in range(cells):
            set_row(features, cell, broadcast(0.0))
        for i in range(count):
            _add_to_row(features, inputs[i, CELL], row(weights.view_vectors, inputs[i, PATTERN]))
        for cell in range(cells):
            set_row(features, cell, smaller(larger(row(features, cell), 0.0), TOP))

        _heads(features, example, weights, heads)
        _add_to_row(moments, 0, row(heads, TOTAL))
        _add_to_row(moments, 1, row(heads, TOTAL) * row(heads, TOTAL))
        policy_loss += _policy_loss(features, example, heads, errors)
        policy_slope = broadcast(0.0)
        for cell in range(cells):
            policy_slope += row(features, cell) * errors[cell]
        set_row(head_slopes, POLICY, policy_slope)
        value_loss += _back_through_heads(example, weights, slopes, heads, head_slopes)

        # Each cell's features give way to their slopes.
        for cell in range(cells):
            own = row(features, cell)
            slope = where_above(
                own, 0.0, row(head_slopes, TOTAL) + row(heads, POLICY) * errors[cell]
            )
            set_row(features, cell, where_above(broadcast(TOP), own, slope))
        for i in range(count):
            _add_to_row(slopes.view_vectors, inputs[i, PATTERN], row(features, inputs[i, CELL]))
    return value_loss / len(examples), policy_loss / len(examples)
