"""One search of a puzzle's states: it owns the memory, and counts with Python's exact integers."""

import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.river.model import State
from harary_engine.kernel.machine import Words
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.river import kernels
from harary_engine.solvers.river.graph import (
    NO_NODE,
    NODE,
    START,
    TOTALS,
    UNREACHED,
    Graph,
    index_nodes,
)
from harary_engine.solvers.river.kernels import BACK, FORWARD, FROM, MOVE_NUMBER, TO
from harary_engine.solvers.river.moves import MOVE, Scratch
from harary_engine.solvers.river.program import Program
from harary_engine.stop import run_workers

T = TypeVar("T")

FIRST_SLOTS = 1 << 10
MOST_SLOTS = 1 << 31
GROWTH = 4
SLOTS_FOR_A_NODE = 2
# These keep every stretch between two looks at the stop flag to a few milliseconds.
BYTES_COPIED_AT_ONCE = 2 << 20
LINKS_AT_ONCE = 1 << 12
DICT_ENTRY_BYTES = 160


class Search:
    def __init__(self, program: Program, start: State, task: Task) -> None:
        """Raises `StoppedError` if the stop comes before a large program is built."""
        self.program, self._task = program, task
        self.starts_as_wanted = program.wanted.holds(start)
        self._rules = rules = program.build(task.stop)
        key = program.key(start)
        self._scratch = Scratch(
            found=np.empty((program.most_steps, rules.planes.shape[1]), np.int64),
            moves=np.empty(program.most_moves, MOVE).view(np.recarray),
            key=key,
        )
        self._links = np.empty(
            (program.most_moves + LINKS_AT_ONCE, len(kernels.LINK_COLUMNS)), np.int64
        )
        self._totals = totals = np.zeros(1, TOTALS).view(np.recarray)[0]
        totals.node_count, totals.open_count, totals.best_cost = START + 1, 1, UNREACHED
        self._fixed_bytes = _bytes_in(*rules, *self._scratch, self._links)
        self._graph = graph = self._new_graph(FIRST_SLOTS, FIRST_SLOTS // SLOTS_FOR_A_NODE)
        graph.keys[START], graph.heap[0] = key, START
        index_nodes(graph, START, START + 1)

    @property
    def states(self) -> int:
        """How many states have been met so far."""
        return int(self._totals.node_count) - START

    @property
    def moves_tried(self) -> int:
        return int(self._totals.moves_tried)

    @property
    def best_cost(self) -> int | None:
        """The cost of the cheapest path known that ends in a wanted move."""
        return None if self._totals.best_cost == UNREACHED else int(self._totals.best_cost)

    @property
    def lower_bound(self) -> int:
        """No such path costs less."""
        graph, totals = self._graph, self._totals
        frontier = graph.nodes[graph.heap[0]].cost + 1 if totals.open_count else UNREACHED
        return int(min(frontier, totals.best_cost))

    @property
    def why_unfinished(self) -> str:
        cause = (
            "was stopped" if self._task.stop.is_set() else f"filled its {self._task.memory_mb} MB"
        )
        return f"The search {cause} after {self.states} states."

    def run(self, job: Callable[[], T]) -> T:
        """Do a job with this search on a worker thread, and report on it meanwhile."""

        def tick() -> None:
            self._task.report(self.moves_tried, f"{self.states} states")

        return run_workers([job], self._task.stop, tick)[0]

    def explore(self, *, to_the_end: bool = False) -> bool:
        """Settle the cheapest wanted move, or meet every state. False if a limit came first."""
        while True:
            outcome = kernels.explore(
                self._rules, self._graph, self._scratch, to_the_end, self._task.stop.flag
            )
            if outcome != kernels.FULL or not self._grow():
                return outcome == kernels.DONE

    def best_path(self) -> Words:
        # Every move costs something, and only the last can reach a state for the second time.
        moves = np.empty(min(self._totals.best_cost, self.states), np.int64)
        return moves[: kernels.trace_back(self._graph, moves)][::-1]

    def count_solutions(self) -> int | None:
        """How many cheapest solutions there are, once `explore` has found one; None at a limit."""
        # The ways on from each node that the walk back has reached, and not yet passed.
        ways: dict[int, int] = {}
        spare_bytes = self._spare_bytes()
        node, current, onward = int(self._totals.last_closed), NO_NODE, 1
        while node != NO_NODE:
            links, node = self._tight_links(node, BACK)
            for later, earlier in zip(links[:, FROM].tolist(), links[:, TO].tolist(), strict=True):
                if later != current:
                    if self._task.stop.is_set():
                        return None
                    current, onward = later, ways.pop(later, 1)
                ways[earlier] = ways.get(earlier, 0) + onward
            used_bytes = len(ways) * (DICT_ENTRY_BYTES + sys.getsizeof(onward))
            if self._task.stop.is_set() or used_bytes > spare_bytes:
                return None
        return ways[START]

    def solutions(self) -> Iterator[list[str]]:
        """Every cheapest solution, once they have been counted."""
        path: list[int] = []
        untried = [(0, START, 0)]
        while untried and not self._task.stop.is_set():
            depth, node, move = untried.pop()
            path[depth:] = [move]
            if self._graph.nodes[node].is_wanted:
                yield self.program.spell(path[1:])
            else:
                links = self._tight_links(node, FORWARD)[0][::-1].tolist()
                untried += [(depth + 1, link[TO], link[MOVE_NUMBER]) for link in links]

    def _tight_links(self, node: int, way: int) -> tuple[Words, int]:
        rules, stop = self._rules, self._task.stop.flag
        count, node = kernels.tight_links(
            rules, self._graph, self._scratch, node, way, self._links, stop
        )
        return self._links[:count], node

    def _spare_bytes(self) -> int:
        return (self._task.memory_mb << 20) - self._fixed_bytes - _bytes_in(*self._graph)

    def _new_graph(self, slots: int, nodes: int) -> Graph:
        return Graph(
            totals=self._totals,
            nodes=np.zeros(nodes, NODE).view(np.recarray),
            keys=np.empty((nodes, len(self._scratch.key)), np.int64),
            slots=np.zeros(slots, np.int32),
            heap=np.empty(nodes, np.int32),
        )

    def _grow(self) -> bool:
        """Move to a larger graph, if there is room for it beside the old one."""
        old = self._graph
        node_bytes = _bytes_in(old.nodes, old.keys, old.heap) // len(old.nodes)
        slots = min(len(old.slots) * GROWTH, MOST_SLOTS)
        room = (self._spare_bytes() - slots * old.slots.itemsize) // node_bytes
        nodes = min(slots // SLOTS_FOR_A_NODE, room)
        if nodes <= len(old.nodes):
            return False
        try:
            new = self._new_graph(slots, nodes)
        except MemoryError:
            return False
        count, batch = int(self._totals.node_count), BYTES_COPIED_AT_ONCE // node_bytes
        for first in range(0, count, batch):
            if self._task.stop.is_set():
                return False
            part = slice(first, min(first + batch, count))
            new.nodes[part], new.keys[part] = old.nodes[part], old.keys[part]
            new.heap[part] = old.heap[part]
            index_nodes(new, max(first, START), part.stop)
        self._graph = new
        return True


def _bytes_in(*arrays: NDArray[Any]) -> int:
    return sum(array.nbytes for array in arrays)
