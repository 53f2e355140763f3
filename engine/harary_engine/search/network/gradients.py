"""The network in floating point, forwards and backwards, for one batch of examples.

It is written out because the first layer is a sparse lookup, which a general framework runs about
ten times slower on a processor.
"""

from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.intrinsics import F
from harary_engine.search.network.line_patterns import LINES, Geometry
from harary_engine.search.network.weights import FEATURE_ONE, FEATURE_TOP, Floats, Weights

TOP = np.float32(FEATURE_TOP / FEATURE_ONE)
ZERO = np.float32(0)
POLICY_SHARE = 0.15


def _compiled(function: F) -> F:
    return cast(F, numba.njit(function, fastmath=True, error_model="numpy"))


@_compiled
def _patterns(board: NDArray[np.uint8], geometry: Geometry) -> NDArray[np.uint16]:
    patterns = geometry.empty_patterns.copy()
    for stone in range(len(board)):
        for i in range(geometry.seen_by_count[stone] if board[stone] else 0):
            seen = geometry.seen_by[stone, i]
            patterns[seen[0], seen[1]] += board[stone] * seen[2]
    return patterns


@_compiled
def _features(patterns: NDArray[np.uint16], vectors: Floats) -> Floats:
    features = np.empty((len(patterns), vectors.shape[1]), np.float32)
    for cell in range(len(patterns)):
        a, b, c, d = patterns[cell, 0], patterns[cell, 1], patterns[cell, 2], patterns[cell, 3]
        for lane in range(vectors.shape[1]):
            total = vectors[a, lane] + vectors[b, lane] + vectors[c, lane] + vectors[d, lane]
            features[cell, lane] = min(max(total, ZERO), TOP)
    return features


@_compiled
def _value_head(
    features: Floats, value: float, weights: Weights, slopes: Weights
) -> tuple[float, Floats]:
    """The cross-entropy of the value, and its slope along each lane of any cell's features."""
    total = np.ones(len(features), np.float32) @ features
    hidden = np.maximum(total @ weights.hidden + weights.hidden_bias, ZERO)
    logit = hidden @ weights.output
    error = np.float32(0.5 + 0.5 * np.tanh(logit / 2) - value)
    hidden_slope = error * weights.output * (hidden > 0)
    for unit in range(len(hidden)):
        slopes.output[unit] += error * hidden[unit]
        slopes.hidden_bias[unit] += hidden_slope[unit]
    for lane in range(len(total)):
        for unit in range(len(hidden)):
            slopes.hidden[lane, unit] += total[lane] * hidden_slope[unit]
    return np.logaddexp(0, logit) - value * logit, weights.hidden @ hidden_slope


@_compiled
def _policy_head(
    features: Floats, choice: int, weights: Weights, slopes: Weights
) -> tuple[float, Floats]:
    """The cross-entropy of the move, and its slope along each cell's logit."""
    if choice < 0:
        return 0.0, np.zeros(len(features), np.float32)
    logits = features @ weights.policy
    errors = np.exp(logits - logits.max())
    errors /= errors.sum()
    loss = -np.log(errors[choice] + 1e-9)
    errors[choice] -= 1
    errors *= np.float32(POLICY_SHARE)
    slopes.policy[:] += errors @ features
    return loss, errors


@_compiled
def add_slopes(
    examples: NDArray[Any], geometry: Geometry, weights: Weights, slopes: Weights
) -> tuple[float, float]:
    """Add the loss's gradient to `slopes`; returns the mean losses of the value and the move.

    In both `weights` and `slopes`, `view_vectors` has a row for each pattern.
    """
    value_loss = policy_loss = 0.0
    lanes = len(weights.policy)
    slope = np.empty(lanes, np.float32)
    for example in examples:
        is_empty = example.board == 0
        patterns = _patterns(example.board, geometry)[is_empty]
        features = _features(patterns, weights.view_vectors)
        loss, lane_slopes = _value_head(features, example.value, weights, slopes)
        value_loss += loss
        choice = is_empty[: example.move].sum() if example.move >= 0 else -1
        loss, logit_slopes = _policy_head(features, choice, weights, slopes)
        policy_loss += loss
        for cell in range(len(patterns)):
            for lane in range(lanes):
                is_active = (features[cell, lane] > ZERO) & (features[cell, lane] < TOP)
                both = lane_slopes[lane] + logit_slopes[cell] * weights.policy[lane]
                slope[lane] = both if is_active else ZERO
            for line in range(LINES):
                row = slopes.view_vectors[patterns[cell, line]]
                for lane in range(lanes):
                    row[lane] += slope[lane]
    return value_loss / len(examples), policy_loss / len(examples)
