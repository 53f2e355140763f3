"""The Adam optimiser, for the network's weights.

The hidden layer's inputs are sums over the board, whose sizes differ a thousandfold. That layer
takes the steps that it would with standardised inputs, since otherwise half of its units die.
"""

import numpy as np

from harary_engine.search.network.files import LARGEST_WEIGHT
from harary_engine.search.network.views import Views
from harary_engine.search.network.weights import Floats, Weights

# For each field of `Weights`.
LEARNING_RATES = (0.015, 0.02, 0.01, 0.02, 0.01, 0.02, 0.008, 0.01, 0.01, 0.01, 0.004)
MOMENTUM, VARIANCE_MOMENTUM, INPUT_MOMENTUM = 0.9, 0.99, 0.95
# Without it, the moments of a rare view decay to subnormal numbers, which are slow.
TINY = 1e-20


class Adam:
    def __init__(self, weights: Weights, views: Views) -> None:
        """It changes `weights` in place."""
        self._weights, self._views = weights, views
        self._means, self._variances = ([np.zeros_like(a) for a in weights] for _ in range(2))
        self._inputs: Floats | None = None

    def step(self, slopes: Weights, inputs: Floats, rate: float) -> None:
        """`inputs` is the batch's mean of the hidden layer's inputs, and that of their squares."""
        if self._inputs is None:
            self._inputs = inputs.copy()
        self._inputs += (1 - INPUT_MOMENTUM) * (inputs - self._inputs)
        mean_input, mean_square = self._inputs
        slopes.hidden[:] -= np.outer(mean_input, slopes.hidden_bias)
        steps = Weights(*map(_direction, slopes, self._means, self._variances))
        for step, own_rate in zip(steps, LEARNING_RATES, strict=True):
            step *= rate * own_rate
        steps.view_vectors[:] *= self._views.pace[:, None].astype(np.float32)
        steps.hidden[:] /= np.sqrt(abs(mean_square - mean_input**2) + 1)[:, None]
        steps.hidden_bias[:] -= mean_input @ steps.hidden
        for array, step in zip(self._weights, steps, strict=True):
            np.clip(array - step, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=array)
        # A cell that sees no stone has no features, so the board's size does not matter.
        vectors, is_bare = self._weights.view_vectors, self._views.worth == 0
        vectors[is_bare] = vectors[is_bare].clip(max=0)


def _direction(slope: Floats, mean: Floats, variance: Floats) -> Floats:
    mean += (1 - MOMENTUM) * (slope - mean) + TINY
    variance += (1 - VARIANCE_MOMENTUM) * (slope * slope - variance) + TINY
    return np.asarray(mean / (np.sqrt(variance) + 1e-3), np.float32)
