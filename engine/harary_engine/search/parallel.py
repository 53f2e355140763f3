"""Threads that search the same position with one table. move_picker.py shares out their moves."""

from functools import partial

import numpy as np

from harary_engine.games.board import BoardPosition
from harary_engine.search.network.files import WeightsFinder, shipped_weights
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.searcher import Searcher, SearchResult
from harary_engine.search.table import new_table
from harary_engine.stop import Stop, run_workers

# The plies that it is worth to have had a move checked by the main thread's threat-space search.
CHECK_WORTH = 1


class ParallelSearch:
    def __init__(
        self, threads: int, table_mb: int, seed: int, find_weights: WeightsFinder = shipped_weights
    ) -> None:
        table, self.random = new_table(table_mb), np.random.default_rng(seed)
        self.main, *self._helpers = (Searcher(table, find_weights) for _ in range(threads))
        for helper in self._helpers:
            helper.busy = self.main.busy

    def race(
        self,
        position: BoardPosition,
        main: SearchParameters,
        helpers: SearchParameters | None,
        nodes: int | None,
        stop: Stop,
    ) -> SearchResult:
        """The best result of any thread, with the nodes of all. The first to end stops the others.

        With no parameters for the `helpers`, the main thread searches alone.
        """
        searchers = [self.main]
        self.main.begin(position, main, nodes, self.random)
        for helper in self._helpers:
            if helpers and not stop.is_set():
                helper.begin(position, helpers, nodes, self.random)
                searchers.append(helper)
        with stop.within(None) as finished:

            def work(searcher: Searcher) -> SearchResult:
                result = searcher.search(finished)
                finished.set()
                return result

            results = run_workers([partial(work, searcher) for searcher in searchers], finished)

        def merit(result: SearchResult) -> tuple[bool, int]:
            return result.is_proved, result.depth + CHECK_WORTH * (result is results[0])

        return max(results, key=merit)._replace(nodes=sum(result.nodes for result in results))
