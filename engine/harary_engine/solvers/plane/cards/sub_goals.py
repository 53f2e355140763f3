"""Handing the open positions of a search to a cluster, and taking in the cards that come back."""

from collections import deque
from concurrent.futures import Future
from typing import cast

from harary_engine.games import load_game
from harary_engine.games.board import PlaneGame
from harary_engine.kernel.compiler import prepare
from harary_engine.solvers.common.task import Cluster, Task
from harary_engine.solvers.plane.cards.board import MAKER
from harary_engine.solvers.plane.cards.card_graphs import CardGraph
from harary_engine.solvers.plane.cards.prover import Knowledge, Prover
from harary_engine.solvers.plane.cards.searcher import Goal
from harary_engine.stop import Stop

CARDS_SENT = 20_000
REPLIES_FOLLOWED = 4
# A task cannot be called back, so it must be short, and yet worth its journey.
LEAST_NODES, MOST_NODES = 20_000, 300_000


class ClusterSearch:
    def __init__(self, cluster: Cluster, game: PlaneGame, memory_mb: int) -> None:
        self.nodes = 0
        self._cluster, self._game, self._memory_mb = cluster, game, memory_mb
        self._running: dict[Future[tuple[CardGraph, int]], Goal] = {}

    def exchange(self, prover: Prover, goal: Goal, nodes: int) -> None:
        """Take in what has come back, and give each free slot a sub-goal. It waits for nothing."""
        finished = [future for future in self._running if future.done()]
        for future in finished:
            del self._running[future]
            self.nodes += future.result()[1]
        if finished:
            prover.take_in([future.result()[0] for future in finished])
        slots = self._cluster.slots
        fresh = [
            each for each in sub_goals(prover, goal, slots) if each not in self._running.values()
        ]
        if fresh := fresh[: max(slots - len(self._running), 0)]:
            known = prover.knowledge(CARDS_SENT)
            known = known._replace(examples=known.examples[:0])
            nodes = min(max(nodes, LEAST_NODES), MOST_NODES)
            for each in fresh:
                job = self._game.name, known, each, nodes, self._memory_mb
                self._running[self._cluster.submit(_search_sub_goal, *job)] = each

    def cancel(self) -> None:
        for future in self._running:
            future.cancel()


def sub_goals(prover: Prover, goal: Goal, count: int) -> list[Goal]:
    """Unproved positions with Maker to move, after his best moves and Breaker's likeliest replies.

    They lie no deeper than is needed to have `count` of them.
    """
    searcher, shared = prover.searcher, prover.shared(Stop())
    found, waiting = list[Goal](), deque([goal])
    while waiting and len(found) < count:
        position = waiting.popleft()
        result = searcher.search(shared, position, 0)
        moves = list(searcher.open_moves())[:REPLIES_FOLLOWED] if result.card is None else []
        if position.turn == MAKER and moves:
            found += [position] if position != goal else []
            moves = [moves[0] if result.best_move is None else result.best_move]
        waiting.extend(position.after(move) for move in moves)
    return found


def _search_sub_goal(
    name: str, known: Knowledge, goal: Goal, nodes: int, memory_mb: int
) -> tuple[CardGraph, int]:
    """On a worker: its cards after searching `goal`, and the nodes that it took."""
    prepare("solvers.plane.cards")
    game = cast(PlaneGame, load_game(name))
    prover = Prover(game.rules, Task(memory_mb=memory_mb), known)
    prover.clear_table(nodes)
    prover.search(goal, nodes)
    return prover.knowledge().graph, prover.nodes
