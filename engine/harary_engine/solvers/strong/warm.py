"""Calls every kernel of this package once."""

from harary_engine.games import load_game
from harary_engine.games.board import BoardPosition
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.strong.prover import Prover
from harary_engine.solvers.strong.search import mark_busy


def warm_up() -> None:
    position = load_game("domino:board=2x2").start()
    assert isinstance(position, BoardPosition)
    prover = Prover(position, Task(memory_mb=1))
    prover.receive(prover.knowledge())
    prover.attempt(position.player, 1)
    prover.estimates_below(0, 0, 1)
    mark_busy(prover.busy, 0)
