"""Fitting the network's weights to examples, with Adam."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from harary_engine.kernel.lanes import LANES
from harary_engine.search.network.gradients import add_slopes
from harary_engine.search.network.line_patterns import PATTERNS, geometry, views
from harary_engine.search.network.weights import Floats, Weights, pattern_vectors, swap_halves

SIDE = 15
EXAMPLE = np.dtype(
    [
        ("board", np.uint8, SIDE * SIDE),  # 1 for the mover's stones, 2 for the opponent's
        ("value", np.float32),  # the mover's expected points
        ("move", np.int16),  # NO_CELL where every move loses
    ]
)
BATCH = 512
HELD_OUT_SHARE = 0.03
# The hidden layer's inputs are sums over the board, and so are large.
LEARNING_RATES = (0.008, 0.008, 0.001, 0.008, 0.004)
MOMENTUM, VARIANCE_MOMENTUM = 0.9, 0.99


class Epoch(NamedTuple):
    weights: Weights
    value_loss: float
    """On the examples held out, as is `policy_loss`."""
    policy_loss: float


def random_weights(random: np.random.Generator) -> Weights:
    stones = views().stones[:, None]
    # Views start alike where they hold as many stones, so that rare ones start near common ones.
    vectors = (
        random.normal(0.1, 0.12, LANES) * stones
        - 0.03
        + random.normal(0, 0.02, (len(stones), LANES))
    )
    arrays = (
        vectors,
        random.normal(0.1, 0.1, LANES),
        random.normal(0, 0.02, (LANES, LANES)),
        np.zeros(LANES),
        random.normal(0, 0.1, LANES),
    )
    return Weights(*(array.astype(np.float32) for array in arrays))


def fit(
    start: Weights, examples: NDArray[Any], epochs: int, random: np.random.Generator
) -> Iterator[Epoch]:
    weights = Weights(*(array.copy() for array in start))
    held_out, training = np.split(examples, [int(HELD_OUT_SHARE * len(examples))])
    means, variances = ([np.zeros_like(array) for array in weights] for _ in range(2))
    batches = max(1, len(training) // BATCH)
    for epoch in range(epochs):
        for number, batch in enumerate(np.array_split(random.permutation(len(training)), batches)):
            step = epoch * batches + number + 1
            rate = min(step / 50, 1 - step / (epochs * batches + 1))
            slopes = _slopes(weights, training[batch])[0]
            for array, slope, mean, variance, own_rate in zip(
                weights, slopes, means, variances, LEARNING_RATES, strict=True
            ):
                mean += (1 - MOMENTUM) * (slope - mean)
                variance += (1 - VARIANCE_MOMENTUM) * (slope * slope - variance)
                array -= rate * own_rate * mean / (np.sqrt(variance) + 1e-3)
            # A cell that sees no stone has no features, so the board's size does not matter.
            is_bare = views().stones == 0
            weights.view_vectors[is_bare] = weights.view_vectors[is_bare].clip(max=0)
        yield Epoch(weights, *_slopes(weights, held_out)[1])


def _slopes(weights: Weights, examples: NDArray[Any]) -> tuple[Weights, tuple[float, float]]:
    by_pattern = weights._replace(view_vectors=pattern_vectors(weights.view_vectors))
    slopes = Weights(*(np.zeros_like(array) for array in by_pattern))
    losses = add_slopes(examples, geometry(SIDE, SIDE), by_pattern, slopes)
    own, other = (_sum_by_view(slopes.view_vectors, player) for player in range(2))
    return slopes._replace(view_vectors=own + swap_halves(other)), losses


def _sum_by_view(by_pattern: Floats, player: int) -> Floats:
    ones = np.ones(PATTERNS, np.float32)
    gather = sparse.csc_array((ones, views().of_pattern[player], np.arange(PATTERNS + 1)))
    return np.asarray(gather @ by_pattern)
