"""The threads, the library and the table of one search, which grow as it goes on."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardPosition
from harary_engine.kernel.records import aligned_zeros
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.strong import storage
from harary_engine.solvers.strong.knowledge import SAVED_ESTIMATE, Knowledge
from harary_engine.solvers.strong.library import (
    NO_CARD,
    Library,
    card_bytes,
    new_library,
)
from harary_engine.solvers.strong.search import BUSY_SLOTS, search
from harary_engine.solvers.strong.setup import Worker, symmetries_of
from harary_engine.solvers.strong.table import BUCKET_WORDS, LOST, WORK_SHIFT
from harary_engine.stop import Stop, run_workers

FIRST_CARDS = 1 << 13
FIRST_TABLE_BYTES = 1 << 18
GROWTH = 4
TABLE_SHARE = 1 / 6
TABLE_BYTES_A_NODE = 16
# What took fewer nodes than this is as quickly found again.
LEAST_SAVED_WORK = 64
MOST_SUBTREE_ESTIMATES = 2000
# A search this small is over before other threads could help.
MOST_UNTHREADED_NODES = 5000


class Prover:
    def __init__(self, root: BoardPosition, task: Task, line: Sequence[int] = ()) -> None:
        """With a `line` of cells and passes, it searches only the position after them."""
        self.root, self._task, self._line = root, task, np.array(line, np.int64)
        memory, game = task.memory_mb << 20, root.game
        self._most_table_words = int(memory * TABLE_SHARE) // (8 * BUCKET_WORDS) * BUCKET_WORDS
        # Growing the table, or saving, takes as much again as the table.
        each = card_bytes(game.cell_count, len(game.winning_sets))
        self.most_cards = int(memory * (1 - 2 * TABLE_SHARE)) // each
        self._table = aligned_zeros(FIRST_TABLE_BYTES).view(np.int64)
        self._received: deque[Knowledge] = deque()
        self.busy = np.zeros(BUSY_SLOTS, np.int64)
        self.workers: list[Worker] = []
        self.costs = [0.0, 0.0]
        """By attacker, as the last attempt left it."""

    @cached_property
    def library(self) -> Library:
        return new_library(min(FIRST_CARDS, self.most_cards), *symmetries_of(self.root.game))

    @property
    def nodes(self) -> int:
        return sum(int(worker.thread["nodes"]) for worker in self.workers)

    def knowledge(self, least_work: int = LEAST_SAVED_WORK) -> Knowledge:
        """Safe while threads search."""
        held = storage.costliest_cards(self.library, self.most_cards // 2, least_work)
        # After a stop, a checkpoint's cards may still be waiting to be worked out.
        cards = max([held, *self._received], key=lambda each: len(each.lengths))
        return cards._replace(estimates=storage.estimates_of(self._table, least_work))

    def estimates_below(self, key: int, step: int, least_work: int) -> NDArray[Any]:
        """Those of one position, and of the positions after it that have had `least_work`."""
        estimates = np.zeros(MOST_SUBTREE_ESTIMATES, SAVED_ESTIMATE)
        estimates["key"], steps = key, np.full(len(estimates), step, np.int64)
        state = self.workers[0].state
        count = storage.list_subtree(state, self._table, least_work, steps, estimates)
        return np.unique(estimates[:count][estimates["entry"][:count] >> WORK_SHIFT > 0])

    def receive(self, knowledge: Knowledge) -> None:
        """Its cards are worked out when the search goes on."""
        self._grow_table(LEAST_SAVED_WORK * len(knowledge.estimates))
        storage.add_estimates(self._table, knowledge.estimates)
        self._received.append(knowledge)

    def attempt(self, attacker: int, nodes: int, on_tick: Callable[[], None] | None = None) -> int:
        """A card that fits the root, or NO_CARD if that takes more than about so many nodes."""
        stop, last_node, card = self._task.stop, self.nodes + nodes, NO_CARD
        workers = self._posed(attacker, self._task.threads if nodes > MOST_UNTHREADED_NODES else 1)
        self._grow_table(last_node)
        while card == NO_CARD and self.costs[attacker] < LOST and self.nodes < last_node:
            if self._received:
                run_workers([self._take_in], stop)
            stop.check()
            budget = -(-(last_node - self.nodes) // len(workers))
            with stop.within(None) as done:
                jobs = [partial(self._race, worker, budget, done) for worker in workers]
                card, self.costs[attacker] = max(run_workers(jobs, done, on_tick))
            if card == NO_CARD and any(worker.thread["is_full"] for worker in workers):
                self._make_room()
        return card

    def _race(self, worker: Worker, budget: int, done: Stop) -> tuple[int, float]:
        """The first thread to return ends the others."""
        shared = self.library, self._table, self.busy, done.flag
        result = search(worker.state, worker.thread, *shared, self._line, budget)
        done.set()
        return result

    def _posed(self, attacker: int, count: int) -> list[Worker]:
        while len(self.workers) < count:
            self._task.stop.check()
            self.workers.append(Worker(self.root))
        for worker in self.workers[:count]:
            worker.pose(attacker, self.library)
            worker.thread["has_company"] = count > 1 or self._task.cluster is not None
        return self.workers[:count]

    def _grow_table(self, nodes: int) -> None:
        words = len(self._table)
        while words < min(nodes * TABLE_BYTES_A_NODE // 8, self._most_table_words):
            words = min(words * GROWTH, self._most_table_words)
        if words > len(self._table):
            estimates = storage.estimates_of(self._table, 1)
            self._table = aligned_zeros(8 * words).view(np.int64)
            storage.add_estimates(self._table, estimates)

    def _make_room(self) -> None:
        """Start a larger library, or past the limit an equal one with the costlier half."""
        old = self.library
        capacity = min(len(old.cards) * GROWTH, self.most_cards)
        self._received.appendleft(storage.costliest_cards(old, capacity // 2))
        self.library = new_library(capacity, old.cell_images, old.set_images)
        for worker in self.workers:
            worker.thread["is_full"] = False

    def _take_in(self) -> None:
        worker, stop = self.workers[0], self._task.stop
        while self._received and not stop.is_set():
            knowledge = self._received[0]
            cards = np.empty(len(knowledge.lengths), np.int32)
            if storage.add_cards(
                worker.state, worker.thread, self.library, stop.flag, knowledge, cards
            ):
                self._received.popleft()
            elif not stop.is_set():
                if len(self.library.cards) == self.most_cards:
                    self._received.popleft()
                self._make_room()
