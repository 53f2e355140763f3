"""Handing open positions to a cluster, and taking in what comes back, with no rounds to wait for.

Each sub-goal lies on the line that the search itself would take next. It is marked as busy, as if
another thread were there, so that the next line goes elsewhere. It takes along the cards that
answer the other replies, since much of their proofs will serve again.
"""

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
from harary_engine.solvers.strong.storage import costliest_cards
from harary_engine.solvers.strong.table import LOST

# A task cannot be called back, so it must be a small share of the search, yet worth its journey.
TASK_SHARE = 1 / 64
LEAST_TASK_NODES, MOST_TASK_NODES = 50_000, 400_000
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
    cards: Knowledge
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
        """Send its first position that follows a reply and has had less work than a task does."""
        prover = self._prover
        root, worker, line = prover.root, prover.workers[0], []
        thread, owner = worker.thread, root.game.rules.owner
        share = int(TASK_SHARE * (self.nodes + prover.nodes))
        nodes = min(max(share, LEAST_TASK_NODES), MOST_TASK_NODES)
        for ply, cell in enumerate(thread["line"].tolist()):
            step, key = root.move_count + ply, int(thread["line_keys"][ply])
            if cell == NO_CELL or key in self._running.values():
                return
            line.append(cell)
            if owner(step) != attacker == owner(step + 1) and thread["line_work"][ply] < nodes:
                filing_key = int(thread["free_keys"][ply, 0] ^ worker.state["step_keys"][0])
                most = int(SENT_CARDS_A_NODE * nodes)
                cards = costliest_cards(prover.library, most, key=filing_key)
                goal = SubGoal(root.game.name, root.moves, attacker, line, cards, nodes)
                self._running[self._cluster.submit(_search_sub_goal, goal, self._memory_mb)] = key
                return


def _search_sub_goal(goal: SubGoal, memory_mb: int) -> tuple[Knowledge, int]:
    """On a worker: what it has found by searching `goal`, and the nodes that it took."""
    game = load_game(goal.game)
    assert isinstance(game, BoardGame)
    prepare("search", "solvers.strong")
    prover = Prover(game.position(goal.root_moves), Task(memory_mb=memory_mb), goal.line)
    # What was sent counts as the least work here, which keeps it from being sent back.
    filings = goal.cards.filings.copy()
    filings["work"] = 1
    prover.receive(goal.cards._replace(filings=filings))
    prover.attempt(goal.attacker, goal.nodes)
    found = prover.knowledge()
    return found._replace(filings=found.filings[found.filings["work"] > 1]), prover.nodes
