"""Training a network in rounds: games with the latest weights, and a fit to the latest games.

Until there are weights, the games are played with potentials.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.errors import HararyError
from harary_engine.files import MB
from harary_engine.games import Game
from harary_engine.games.board import BoardGame
from harary_engine.kernel.compiler import prepare
from harary_engine.search.network.files import read_network, write_network
from harary_engine.search.network.weights import Weights
from harary_engine.solvers.common.checkpoint_file import CheckpointFile
from harary_engine.solvers.common.task import Task
from harary_engine.stop import StoppedError, run_workers
from harary_engine.training.fit import Epoch, fit, random_weights, time_fit
from harary_engine.training.self_play import example_type, play_games

CHECKPOINT_VERSION = 1
FIRST_ROUND = 10_000
GROWTH = 0.5
"""Each later round adds this share of the examples that there are."""
MOST_KEPT_BYTES = 512 * MB
LEAST_EXAMPLES = 100
# A fit goes through about this many examples, in a number of epochs within these bounds.
EXAMPLES_A_FIT, LEAST_EPOCHS, MOST_EPOCHS = 600_000, 2, 6
# Another round must have time for its own fit, the last one, and as long again to play.
FITS_A_ROUND = 3


class Trainer:
    def __init__(
        self, game: BoardGame, out: Path, task: Task, nodes: int, seed: int | None
    ) -> None:
        """Each move of its games is searched for `nodes` nodes."""
        self._game, self._out, self._task, self._nodes = game, out, task, nodes
        self._random = np.random.default_rng(seed)
        self._is_fitting = False
        self.weights: Weights | None = None
        self.examples = np.zeros(0, example_type(game))
        """The newest come first, where `fit` takes those that it holds out."""
        self.most_examples = MOST_KEPT_BYTES // self.examples.itemsize
        self.last_epoch: Epoch | None = None
        self.seconds_an_example = 0.0
        """In one epoch of the last fit."""
        self.positions_played = 0

    def play(self, is_enough: Callable[[int], bool], epochs: int = 0) -> None:
        """Add examples until a stop, or until `is_enough` says so of their number.

        With `epochs`, one thread first fits the earlier examples while the others play.
        """
        games: list[NDArray[Any]] = []
        before, self._is_fitting = self.positions_played, epochs > 0

        def work(random: np.random.Generator, epochs: int) -> None:
            if epochs:
                with suppress(StoppedError):
                    self._fit(epochs, lambda _: None)
            for examples in play_games(self._game, lambda: self.weights, self._nodes, random, done):
                games.append(examples)
                self.positions_played += len(examples)
                if not self._is_fitting and is_enough(self.positions_played - before):
                    done.set()

        with self._task.stop.within(None) as done:
            first, *others = self._random.spawn(self._task.threads)
            jobs = [partial(work, first, epochs), *(partial(work, each, 0) for each in others)]
            run_workers(jobs, done, self._report)
        self.examples = np.concatenate([*games, self.examples])[: self.most_examples]

    def fit(self, epochs: int, on_epoch: Callable[[Epoch], None] = lambda _: None) -> None:
        """Writes the file once all the epochs are done. A stop raises `StoppedError`."""
        self._is_fitting = True
        run_workers([partial(self._fit, epochs, on_epoch)], self._task.stop, self._report)

    def _fit(self, epochs: int, on_epoch: Callable[[Epoch], None]) -> None:
        start, last = self.weights or random_weights(self._game, self._random), None
        started = time.monotonic()
        for epoch in fit(self._game, start, self.examples, epochs, self._random, self._task.stop):
            on_epoch(last := epoch)
        if last:
            self.seconds_an_example = (time.monotonic() - started) / (epochs * len(self.examples))
            self.weights, self.last_epoch = last.weights, last
            write_network(self._out, self._game, last.weights)
        self._is_fitting = False

    def _report(self) -> None:
        doing = "fitting" if self._is_fitting else "playing"
        losses = f"; {self.last_epoch}" if self.last_epoch else ""
        status = f"{self.positions_played:,} positions; {doing}{losses}"
        self._task.report(self.positions_played * self._nodes, status)


def _epochs_for(examples: int) -> int:
    return max(LEAST_EPOCHS, min(EXAMPLES_A_FIT // max(examples, 1), MOST_EPOCHS))


class _Schedule:
    def __init__(self, trainer: Trainer, seconds: float) -> None:
        self._trainer, self._end = trainer, time.monotonic() + seconds

    def has_time_for(self, fits: int, new_examples: int = 0) -> bool:
        trainer, now = self._trainer, time.monotonic()
        count = min(len(trainer.examples) + new_examples, trainer.most_examples)
        return now + fits * trainer.seconds_an_example * count * _epochs_for(count) < self._end

    def ends_round(self, new_examples: int) -> bool:
        is_full = new_examples >= max(FIRST_ROUND, GROWTH * len(self._trainer.examples))
        if is_full and self.has_time_for(FITS_A_ROUND, new_examples):
            return True
        return not self.has_time_for(1, new_examples)


def train(
    game: Game, out: Path, seconds: float, task: Task, nodes: int, seed: int | None = None
) -> Trainer:
    """Train for about `seconds`, going on from `out` and the checkpoint if they exist."""
    if not isinstance(game, BoardGame):
        raise HararyError(f"a network is for a game on a finite board, which {game.name} is not")
    trainer, kind = Trainer(game, out, task, nodes, seed), example_type(game)
    if out.exists():
        network = read_network(out)
        network.check_serves(game)
        trainer.weights = network.weights
    checkpoint = task.checkpoint and CheckpointFile(
        task.checkpoint, f"training {game.name}", CHECKPOINT_VERSION, {"examples": kind}
    )
    if checkpoint and (saved := checkpoint.read(kind)):
        [trainer.examples] = saved
        if not _are_in_range(trainer.examples, game):
            raise checkpoint.refusal("is damaged")
    prepare("search")
    trainer.seconds_an_example = time_fit(game)
    schedule, epochs = _Schedule(trainer, seconds), 0
    while True:
        trainer.play(schedule.ends_round, epochs)
        if checkpoint:
            checkpoint.save(lambda: [trainer.examples])
        epochs = _epochs_for(len(trainer.examples))
        if task.stop.is_set() or len(trainer.examples) < LEAST_EXAMPLES:
            return trainer
        if not schedule.has_time_for(FITS_A_ROUND - 1):
            with suppress(StoppedError):
                trainer.fit(epochs)
            return trainer


def _are_in_range(examples: NDArray[Any], game: BoardGame) -> bool:
    """The compiled fit takes these on trust."""
    moves = examples["move"]
    return bool(
        (examples["board"] <= 2).all() and ((moves >= -1) & (moves < game.cell_count)).all()
    )
