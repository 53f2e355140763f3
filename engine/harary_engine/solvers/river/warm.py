"""Calls every kernel of the river solver once."""

from harary_engine.games.names import Options
from harary_engine.games.river import load
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.river.solver import solve_position


def warm_up() -> None:
    solve_position(load("soldiers", Options({})).start(), Task())
