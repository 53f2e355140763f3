"""Fitting the network's weights to examples."""

import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame
from harary_engine.kernel.records import LANES
from harary_engine.search.network.line_patterns import LINES, Geometry, geometry, is_five_in_a_row
from harary_engine.search.network.set_patterns import SetGeometry, set_geometry
from harary_engine.search.network.weights import (
    Floats,
    Weights,
    players_vectors,
    swap_halves,
    views_of,
)
from harary_engine.stop import Stop
from harary_engine.training.adam import Adam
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
        np.zeros((2, LANES)),
    )
    return Weights(*(array.astype(np.float32) for array in arrays))


class _Batch(NamedTuple):
    slopes: Weights
    losses: tuple[float, float]
    moments: Floats
    """The mean of the total features, and that of their squares."""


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
    adam = Adam(weights, views_of(game))
    held_out, training = np.split(examples, [1 + int(HELD_OUT_SHARE * len(examples))])
    batches = max(1, len(training) // BATCH)
    for epoch in range(epochs):
        for number, batch in enumerate(np.array_split(random.permutation(len(training)), batches)):
            stop.check()
            step = epoch * batches + number + 1
            rate = min(step / 50, 1 - step / (epochs * batches + 1))
            slopes, _, moments = _slopes(game, weights, training.take(batch))
            adam.step(slopes, moments, rate)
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
    list_seen: Callable[..., int]
    layout: Geometry | SetGeometry
    if is_five_in_a_row(game):
        list_seen, layout = list_lines, geometry(game.layout.width, game.layout.height)
        scratch = Scratch.of(game.cell_count, LINES * game.cell_count)
    else:
        list_seen, layout = list_sets, set_geometry(game)
        scratch = Scratch.of(game.cell_count, game.cell_count + len(layout.cells))
    losses = add_slopes(examples, list_seen, layout, scratch, views.of_pattern, by_player, slopes)
    mover, opponent = slopes.view_vectors
    slopes = slopes._replace(view_vectors=mover + swap_halves(opponent))
    return _Batch(slopes, losses, scratch.moments / np.float32(len(examples)))
