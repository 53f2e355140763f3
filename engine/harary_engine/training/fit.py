"""Fitting the network's weights to examples, with Adam."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame
from harary_engine.kernel.lanes import LANES
from harary_engine.search.network.files import LARGEST_WEIGHT
from harary_engine.search.network.line_patterns import LINES, geometry, is_five_in_a_row
from harary_engine.search.network.set_patterns import set_geometry
from harary_engine.search.network.views import Views
from harary_engine.search.network.weights import (
    Floats,
    Weights,
    players_vectors,
    swap_halves,
    views_of,
)
from harary_engine.stop import Stop
from harary_engine.training.gradients import (
    Scratch,
    add_slopes,
    aligned_floats,
    list_lines,
    list_sets,
)
from harary_engine.training.self_play import example_type

BATCH = 256
HELD_OUT_SHARE = 0.03
LEARNING_RATES = (0.015, 0.02, 0.01, 0.02, 0.01, 0.02, 0.008, 0.01, 0.01, 0.01)
MOMENTS_RATE = 0.05
TINY = 1e-20
MOMENTUM, VARIANCE_MOMENTUM = 0.9, 0.99


class Epoch(NamedTuple):
    weights: Weights
    value_loss: float
    """On the examples held out, as is `policy_loss`."""
    policy_loss: float

    def __str__(self) -> str:
        return f"held-out loss: value {self.value_loss:.4f}, move {self.policy_loss:.3f}"


def random_weights(game: BoardGame, random: np.random.Generator) -> Weights:
    views = views_of(game)
    # Views start alike where they are worth as much, so that rare ones start near common ones.
    noise = random.normal(-0.03, 0.02, (len(views.worth), LANES)) * views.pace[:, None] ** 2
    vectors = random.normal(0.1, 0.12, LANES) * views.worth[:, None] + noise
    arrays = (
        vectors,
        random.normal(0.1, 0.1, LANES),
        random.normal(0, 0.02, (LANES, LANES)),
        np.zeros(LANES),
        random.normal(0, 0.1, LANES),
        np.zeros(LANES),
        np.zeros((LANES, LANES)),
        random.normal(0, 0.15, (LANES, LANES)),
        np.zeros(LANES),
        random.normal(0, 0.1, LANES),
    )
    return Weights(*(array.astype(np.float32) for array in arrays))


class _Batch(NamedTuple):
    slopes: Weights
    losses: tuple[float, float]
    moments: Floats
    """The mean of the total features, and that of their squares."""


class _Adam:
    """The hidden layer's inputs are sums over the board, whose sizes differ a thousandfold. It
    takes the steps that it would with standardised inputs, or else half of its units die."""

    def __init__(self, weights: Weights, views: Views) -> None:
        self._weights, self._views = weights, views
        self._means, self._variances = ([np.zeros_like(a) for a in weights] for _ in range(2))
        self._moments: Floats | None = None

    def step(self, batch: _Batch, rate: float) -> None:
        weights, held = self._weights, batch.moments if self._moments is None else self._moments
        self._moments = mean_input, mean_square = held + MOMENTS_RATE * (batch.moments - held)
        spread = np.sqrt(abs(mean_square - mean_input**2) + 1)
        batch.slopes.hidden[:] -= np.outer(mean_input, batch.slopes.hidden_bias)
        steps = Weights(*map(self._step, batch.slopes, self._means, self._variances))
        steps.view_vectors[:] *= self._views.pace[:, None].astype(np.float32)
        steps.hidden[:] /= spread[:, None]
        for step, own_rate in zip(steps, LEARNING_RATES, strict=True):
            step *= rate * own_rate
        steps.hidden_bias[:] -= mean_input @ steps.hidden
        for array, step in zip(weights, steps, strict=True):
            np.clip(array - step, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=array)
        # A cell that sees no stone has no features, so the board's size does not matter.
        is_bare = self._views.worth == 0
        weights.view_vectors[is_bare] = weights.view_vectors[is_bare].clip(max=0)

    @staticmethod
    def _step(slope: Floats, mean: Floats, variance: Floats) -> Floats:
        mean += (1 - MOMENTUM) * (slope - mean)
        variance += (1 - VARIANCE_MOMENTUM) * (slope * slope - variance)
        # The moments of a rare view would decay to subnormal numbers, which are slow.
        mean += TINY
        variance += TINY
        step: Floats = mean / (np.sqrt(variance) + 1e-3)
        return step


def fit(
    game: BoardGame,
    start: Weights,
    examples: NDArray[Any],
    epochs: int,
    random: np.random.Generator,
    stop: Stop,
) -> Iterator[Epoch]:
    """The first examples are held out. A stop raises `StoppedError`."""
    weights = Weights(*(array.copy() for array in start))
    if not weights.second_output.any():
        # A file of an earlier version has no second layer, and one of zeros could not learn.
        weights = weights._replace(second=random_weights(game, random).second)
    adam = _Adam(weights, views_of(game))
    held_out, training = np.split(examples, [1 + int(HELD_OUT_SHARE * len(examples))])
    batches = max(1, len(training) // BATCH)
    for epoch in range(epochs):
        for number, batch in enumerate(np.array_split(random.permutation(len(training)), batches)):
            stop.check()
            step = epoch * batches + number + 1
            rate = min(step / 50, 1 - step / (epochs * batches + 1))
            adam.step(_slopes(game, weights, training.take(batch)), rate)
        yield Epoch(weights, *_slopes(game, weights, held_out).losses)


def time_fit(game: BoardGame) -> float:
    """Compile the fit, and guess the seconds that it takes for an example."""
    random, examples = np.random.default_rng(0), np.zeros(BATCH, example_type(game))
    examples["board"] = random.choice(3, examples["board"].shape, p=[0.9, 0.05, 0.05])
    examples["builders"], weights = 1 | 2, random_weights(game, random)
    _slopes(game, weights, examples[:1])
    started = time.perf_counter()
    _slopes(game, weights, examples)
    return (time.perf_counter() - started) / BATCH


def _slopes(game: BoardGame, weights: Weights, examples: NDArray[Any]) -> _Batch:
    views = views_of(game)
    vectors = aligned_floats(2, *weights.view_vectors.shape)
    vectors[:] = players_vectors(weights.view_vectors, views)
    by_player = weights._replace(view_vectors=vectors)
    slopes = Weights(*(aligned_floats(*array.shape) for array in by_player))
    listing: tuple[Any, Any, Scratch]
    cells = game.cell_count
    if is_five_in_a_row(game):
        lines = geometry(game.layout.width, game.layout.height)
        listing = list_lines, lines, Scratch.of(cells, LINES * cells)
    else:
        sets = set_geometry(game)
        listing = list_sets, sets, Scratch.of(cells, cells + len(sets.cells))
    losses = add_slopes(examples, *listing, views.of_pattern, by_player, slopes)
    mover, opponent = slopes.view_vectors
    slopes = slopes._replace(view_vectors=mover + swap_halves(opponent))
    return _Batch(slopes, losses, listing[-1].moments / len(examples))
