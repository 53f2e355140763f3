"""Proving a position. Each layer imports only from those below it:

tables/                         tables of results
move_values.py, dispatch.py     the entry points, which call `solve_position` in FAMILY/solver.py
plane/                          the infinite board, which also searches finite ones
board/, hanoi/, river/          the other families
common/                         the task, its solution, and the checkpoint file
"""

from harary_engine.solvers.common.task import Progress, Solution
from harary_engine.solvers.dispatch import solve

__all__ = ["Progress", "Solution", "solve"]
