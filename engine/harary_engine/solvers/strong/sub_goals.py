"""Handing open positions to a cluster, and taking in what comes back, with no rounds to wait for.

Each sub-goal lies on the line that the search itself would take next. It is marked as busy, as if
another thread were there, so that the next line goes elsewhere. It takes along its estimates, and
the cards that answer the other replies, since much of their proofs will serve again.
"""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from harary_engine.games import load_game
from harary_engine.games.board import BoardGame
from harary_engine.kernel.compiler import prepare
from harary_engine.search.state import NO_CELL
from harary_engine.solvers.common.task import Cluster, Task
from harary_engine.solvers.strong.knowledge import Knowledge
from harary_engine.solvers.strong.library import NO_CARD
from harary_engine.solvers.strong.prover import Prover
from harary_engine.solvers.strong.search import mark_busy
from harary_engine.solvers.strong.storage import added_work, costliest_cards
from harary_engine.solvers.strong.table import LOST

# A task cannot be called back, so it must be a small share of the search, yet worth its journey.
TASK_SHARE = 1 / 16
LEAST_TASK_NODES, MOST_TASK_NODES = 20_000, 400_000
# A position that has had less than this share of a task's nodes is searched afresh.
SENT_WORK_SHARE = 1 / 400
# Working out a card takes about as long as a node.
SENT_CARDS_A_NODE = 1 / 2
# The search here goes on in turns of this many nodes, which settle what is too small to send.
OWN_NODES = 10_000
TRIES_A_SLOT = 4


class SubGoal(NamedTuple):
    game: str
    root_moves: list[str]
    attacker: int
    line: list[int]
    """The cells and passes from the root."""
    knowledge: Knowledge
    nodes: int


class ClusterSearch:
    def __init__(self, cluster: Cluster, prover: Prover, task: Task) -> None:
        self.nodes = 0
        self._cluster, self._prover, self._memory_mb = cluster, prover, task.memory_mb
        self._running: dict[Future[tuple[Knowledge, int]], int] = {}
        """The table's key for each."""

    def attempt(self, attacker: int, nodes: int, on_tick: Callable[[], None] | None) -> int:
        """As `Prover.attempt`, counting the cluster's nodes too."""
        prover, card, slots = self._prover, NO_CARD, self._cluster.slots
        last_node = self.nodes + prover.nodes + nodes
        while card == NO_CARD and self.nodes + prover.nodes < last_node:
            for future in [future for future in self._running if future.done()]:
                del self._running[future]
                knowledge, spent = future.result()
                prover.receive(knowledge)
                self.nodes += spent
            card = self._search(attacker, OWN_NODES)
            for _ in range(TRIES_A_SLOT * (slots - len(self._running))):
                if card == NO_CARD and len(self._running) < slots:
                    card = self._search(attacker, 1)
                    self._send_last_line(attacker)
            if prover.costs[attacker] >= LOST:
                break
            if on_tick:
                on_tick()
        return card

    def cancel(self) -> None:
        for future in self._running:
            future.cancel()

    def _search(self, attacker: int, nodes: int) -> int:
        self._prover.busy[:] = 0
        for key in self._running.values():
            mark_busy(self._prover.busy, key)
        return self._prover.attempt(attacker, nodes)

    def _send_last_line(self, attacker: int) -> None:
        """Send its first position that follows a reply and has had no more work than a task may."""
        root, thread = self._prover.root, self._prover.workers[0].thread
        share = int(TASK_SHARE * (self.nodes + self._prover.nodes))
        most_work, owner = min(max(share, LEAST_TASK_NODES), MOST_TASK_NODES), root.game.rules.owner
        for ply, cell in enumerate(thread["line"].tolist()):
            step, key = root.move_count + ply, int(thread["line_keys"][ply])
            if cell == NO_CELL or key in self._running.values():
                return
            if owner(step) != attacker == owner(step + 1) and thread["line_work"][ply] <= most_work:
                goal = self._sub_goal(attacker, ply)
                self._running[self._cluster.submit(_search_sub_goal, goal, self._memory_mb)] = key
                return

    def _sub_goal(self, attacker: int, ply: int) -> SubGoal:
        """The position after this ply of the last line."""
        prover = self._prover
        root, thread = prover.root, prover.workers[0].thread
        # Costs rise with work, so far more of it than its rivals have had would make it look worse.
        nodes = max(LEAST_TASK_NODES, int(thread["line_work"][ply]))
        filing_key = int(thread["line_filing_keys"][ply])
        cards = costliest_cards(prover.library, int(SENT_CARDS_A_NODE * nodes), key=filing_key)
        # They count as the least work on the worker, which keeps them from being sent back.
        cards.filings["work"] = 1
        key, step = int(thread["line_keys"][ply]), root.move_count + ply + 1
        estimates = prover.estimates_below(key, step, math.ceil(SENT_WORK_SHARE * nodes))
        knowledge, line = cards._replace(estimates=estimates), thread["line"][: ply + 1].tolist()
        return SubGoal(root.game.name, root.moves, attacker, line, knowledge, nodes)


def _search_sub_goal(goal: SubGoal, memory_mb: int) -> tuple[Knowledge, int]:
    """On a worker: what it has added to the goal's knowledge, and the nodes that it took."""
    game = load_game(goal.game)
    assert isinstance(game, BoardGame)
    prepare("search", "solvers.strong")
    prover = Prover(game.position(goal.root_moves), Task(memory_mb=memory_mb), goal.line)
    prover.receive(goal.knowledge)
    prover.attempt(goal.attacker, goal.nodes)
    found = prover.knowledge()
    filings = found.filings[found.filings["work"] > 1]
    estimates = added_work(found.estimates, goal.knowledge.estimates)
    return found._replace(filings=filings, estimates=estimates), prover.nodes
