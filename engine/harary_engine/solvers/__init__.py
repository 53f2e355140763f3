"""Proving a position. The solver of a family is `solve_position` in `solve/FAMILY/solver.py`."""

from harary_engine.solvers.dispatch import solve
from harary_engine.solvers.task import Progress, Solution

__all__ = ["Progress", "Solution", "solve"]
