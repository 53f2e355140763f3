"""What keeps a player who follows the best move from going round in circles.

A search may finish at one position and run out of time at the next, where a fresh answer could
undo the last. So the rest of each recent solution is kept for the position after its first move,
and the next answer is never worse than that.
"""

from collections import OrderedDict
from itertools import chain
from typing import NamedTuple

from harary_engine.games.hanoi.pegs import Route, neighbours
from harary_engine.solve.hanoi.problem import Bounds, Problem

# Enough for the games of a class to take turns on one engine.
MOST_PROMISES = 128


class Promise(NamedTuple):
    pegs_touched: bytes
    """The source and the target of each move."""
    lower_bound: int


_promises: OrderedDict[Problem, Promise] = OrderedDict()


def make_promise(problem: Problem, path: list[Route], lower_bound: int) -> None:
    ((_, after),) = neighbours(problem.start, path[:1])
    rest = problem._replace(start=after).trimmed()
    promise = Promise(bytes(chain.from_iterable(path[1:])), lower_bound - 1)
    earlier = _promises.pop(rest, promise)
    _promises[rest] = min(promise, earlier, key=lambda kept: len(kept.pegs_touched))
    if len(_promises) > MOST_PROMISES:
        _promises.popitem(last=False)


def keep_promise(problem: Problem, bounds: Bounds) -> None:
    if promise := _promises.get(problem):
        pegs = promise.pegs_touched
        bounds.offer(list(zip(pegs[::2], pegs[1::2], strict=True)))
        bounds.rule_out_below(promise.lower_bound)
