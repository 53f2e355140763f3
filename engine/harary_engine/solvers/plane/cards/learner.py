"""Fitting the network to the search's own results, while the search goes on."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board.limits import MAX_SET_SIZE
from harary_engine.kernel.lanes import LANES
from harary_engine.kernel.records import aligned_records
from harary_engine.solvers.plane.cards.field import BLOCKED
from harary_engine.solvers.plane.cards.gradients import BLACKBOARD, adam, add_slopes
from harary_engine.solvers.plane.cards.live_sets import KINDS
from harary_engine.solvers.plane.cards.network import WEIGHTS
from harary_engine.solvers.plane.cards.state import LESSON

BATCH = 96
USES_OF_A_LESSON = 3
# Batches come from the later half of the lessons, since the early ones had a worse guide.
LEAST_SPAN, MOST_SPAN = 2000, 100_000
RATE = 0.003
WARM_UP_STEPS = 10
# The search uses a running mean of the weights, which is steadier than the latest.
AVERAGING = 0.02


def fresh_weights(window: np.void, random: np.random.Generator) -> NDArray[Any]:
    """Sets start alike where they lack as many stones, and louder the fewer they lack."""
    weights = aligned_records(WEIGHTS)
    loudness = 0.6 ** (np.arange(MAX_SET_SIZE + 1) - 2)
    for layer in weights[0]["layers"]:
        by_lack = random.normal(0, loudness[:, None], (len(loudness), LANES))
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


def new_blackboard() -> NDArray[Any]:
    """A thread's scratch space for `Learner.learn`."""
    board = aligned_records(BLACKBOARD)
    board[0]["field"]["marks"] = BLOCKED
    return board


def aligned_copy(weights: NDArray[Any]) -> NDArray[Any]:
    copy = aligned_records(WEIGHTS)
    copy[:] = weights
    return copy


class Learner:
    """Any thread may call `learn`. Only the short step that changes the weights takes the lock."""

    def __init__(self, window: np.void, weights: NDArray[Any], lessons: NDArray[Any]) -> None:
        """`lessons` are those that `weights` have already been fitted to."""
        self.weights, self._latest = aligned_copy(weights), aligned_copy(weights)
        self._means, self._variances = np.zeros((2, WEIGHTS.itemsize // 4), np.float32)
        self._window, self._lock = window, threading.Lock()
        self._lessons = np.zeros(MOST_SPAN, LESSON)
        self._added = self._steps = self._uses_owed = 0
        self._add(lessons)
        self._added_before = len(lessons)

    @property
    def lessons(self) -> NDArray[Any]:
        """The latest, in order."""
        return self._lessons[np.arange(max(self._added - MOST_SPAN, 0), self._added) % MOST_SPAN]

    def learn(
        self, lessons: NDArray[Any], board: NDArray[Any], random: np.random.Generator
    ) -> None:
        with self._lock:
            self._add(lessons)
            steps, self._uses_owed = divmod(
                self._uses_owed + USES_OF_A_LESSON * len(lessons), BATCH
            )
        for _ in range(steps):
            self._step(board, random)

    def _add(self, lessons: NDArray[Any]) -> None:
        self._lessons[(self._added + np.arange(len(lessons))) % MOST_SPAN] = lessons
        self._added += len(lessons)

    def _step(self, board: NDArray[Any], random: np.random.Generator) -> None:
        span = min(LEAST_SPAN + (self._added + self._added_before) // 2, self._added, MOST_SPAN)
        symmetries = random.integers(self._window["symmetry_count"], size=BATCH)
        with self._lock:
            batch = self._lessons[(self._added - 1 - random.integers(span, size=BATCH)) % MOST_SPAN]
        slopes = aligned_records(WEIGHTS)
        add_slopes(board, self._window, self._latest[0], slopes[0], batch, symmetries)
        with self._lock:
            self._steps += 1
            rate = RATE * min(1, self._steps / WARM_UP_STEPS)
            averaging = max(AVERAGING, 5 * BATCH / (5 * BATCH + USES_OF_A_LESSON * self._added))
            latest, averaged = self._latest.view(np.float32), self.weights.view(np.float32)
            flat_slopes = slopes.view(np.float32)
            adam(latest, averaged, flat_slopes, self._means, self._variances, rate, averaging)
