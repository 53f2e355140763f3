"""Training the network online, from a replay buffer of the search's own results."""

import threading
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board.limits import MAX_SET_SIZE
from harary_engine.kernel.records import LANES, aligned_records
from harary_engine.solvers.plane.cards.board import BLOCKED
from harary_engine.solvers.plane.cards.gradients import SCRATCH, adam, add_gradients
from harary_engine.solvers.plane.cards.live_sets import KINDS
from harary_engine.solvers.plane.cards.network import WEIGHTS
from harary_engine.solvers.plane.cards.state import EXAMPLE
from harary_engine.stop import Stop, StoppedError

BATCH = 48
# Between two looks at the stop flag.
EXAMPLES_AT_ONCE = 24
USES_OF_AN_EXAMPLE = 3
# Batches come from the later half of the examples, since the early ones had a worse guide.
LEAST_SPAN, MOST_SPAN = 2000, 100_000
RATE = 0.005
WARM_UP_STEPS = 10
# Polyak averaging: the search uses a running mean of the weights, which lags but is steadier.
AVERAGING = 0.02


def fresh_weights(window: np.void, random: np.random.Generator) -> NDArray[Any]:
    """Sets start alike where they lack as many stones, and larger the fewer they lack."""
    weights = aligned_records(WEIGHTS)
    scales = 0.6 ** (np.arange(MAX_SET_SIZE + 1) - 2)
    for layer in weights[0]["layers"]:
        by_lack = random.normal(0, scales[:, None], (len(scales), LANES))
        for form in range(window["form_count"]):
            size, first = window["form_size"][form], window["first_kind"][form]
            taken = np.arange(min(1 << size, KINDS))
            layer["kinds"][(first + taken) % KINDS] = by_lack[size - np.bitwise_count(taken)]
        layer["inward"] = random.normal(0, 0.15, LANES)
        layer["outward"] = random.normal(0, 0.5, LANES)
        layer["mix"] = random.normal(0, 0.15, (LANES, LANES))
        layer["update"] = random.normal(0, 0.08, (LANES, LANES))
    turns = weights[0]["turns"]
    turns["start"] = random.normal(0, 0.2, turns["start"].shape)
    turns["pools"] = random.normal(0, 0.1, turns["pools"].shape)
    turns["pool_bias"] = 0.1
    return weights


def new_scratch() -> NDArray[Any]:
    """A thread's scratch space for `Learner.learn`."""
    scratch = aligned_records(SCRATCH)
    scratch[0]["board"]["marks"] = BLOCKED
    return scratch


def aligned_copy(weights: NDArray[Any]) -> NDArray[Any]:
    copy = aligned_records(WEIGHTS)
    copy[:] = weights
    return copy


class Learner:
    """Any thread may call `learn`. Only the short step that changes the weights takes the lock."""

    def __init__(self, window: np.void, weights: NDArray[Any], examples: NDArray[Any]) -> None:
        """`examples` are those that `weights` have already been fitted to."""
        self.weights, self._latest = aligned_copy(weights), aligned_copy(weights)
        self._means, self._variances = np.zeros((2, WEIGHTS.itemsize // 4), np.float32)
        self._window, self._lock = window, threading.Lock()
        self._examples = np.zeros(MOST_SPAN, EXAMPLE)
        self._added = self._steps = self._uses_owed = 0
        self._add(examples)
        self._added_before = len(examples)

    @property
    def examples(self) -> NDArray[Any]:
        """The latest, in order."""
        return self._examples[np.arange(max(self._added - MOST_SPAN, 0), self._added) % MOST_SPAN]

    def learn(
        self, examples: NDArray[Any], scratch: NDArray[Any], random: np.random.Generator, stop: Stop
    ) -> None:
        with self._lock:
            self._add(examples)
            steps, self._uses_owed = divmod(
                self._uses_owed + USES_OF_AN_EXAMPLE * len(examples), BATCH
            )
        with suppress(StoppedError):
            for _ in range(steps):
                self._step(scratch, random, stop)

    def _add(self, examples: NDArray[Any]) -> None:
        self._examples[(self._added + np.arange(len(examples))) % MOST_SPAN] = examples
        self._added += len(examples)

    def _step(self, scratch: NDArray[Any], random: np.random.Generator, stop: Stop) -> None:
        span = min(LEAST_SPAN + (self._added + self._added_before) // 2, self._added, MOST_SPAN)
        symmetries = random.integers(self._window["symmetry_count"], size=BATCH)
        with self._lock:
            ages = random.integers(span, size=BATCH)
            batch = self._examples[(self._added - 1 - ages) % MOST_SPAN]
        gradients = aligned_records(WEIGHTS)
        for start in stop.checking(range(0, BATCH, EXAMPLES_AT_ONCE)):
            part, latest = slice(start, start + EXAMPLES_AT_ONCE), self._latest[0]
            add_gradients(
                scratch, self._window, latest, gradients[0], batch[part], symmetries[part]
            )
        with self._lock:
            self._steps += 1
            rate = RATE * min(1, self._steps / WARM_UP_STEPS)
            averaging = max(AVERAGING, 5 * BATCH / (5 * BATCH + USES_OF_AN_EXAMPLE * self._added))
            latest, averaged = self._latest.view(np.float32), self.weights.view(np.float32)
            flat_gradients = gradients.view(np.float32)
            adam(latest, averaged, flat_gradients, self._means, self._variances, rate, averaging)
