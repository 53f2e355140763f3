"""Solving a position on a finite board: its result, its main line and its certificate."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harary_engine.games.board import BoardPosition
from harary_engine.proofs.certificate import MAX_BYTES, write_certificate
from harary_engine.solvers.board.bounds import Bounds
from harary_engine.solvers.board.certify import Certifier, TooLargeError
from harary_engine.solvers.board.checkpoint import open_checkpoint
from harary_engine.solvers.board.main_line import main_line
from harary_engine.solvers.board.oracle import Oracle
from harary_engine.solvers.board.simplify import Simplifier
from harary_engine.solvers.common.task import Solution, StoppedError, Task


def solve_position(position: BoardPosition, task: Task) -> Solution:
    return _Run(position, task).solve()


class _Run:
    def __init__(self, position: BoardPosition, task: Task) -> None:
        self._position, self._task = position, task
        self._oracle = Oracle(position, task)
        self._bounds = Bounds(position, self._oracle)
        self._certifier: Certifier | None = None
        self._checkpoint = None
        if task.checkpoint:
            self._checkpoint = open_checkpoint(task.checkpoint, position, self._oracle.table)

    def solve(self) -> Solution:
        self._oracle.on_tick = self._tick
        try:
            return self._solve()
        finally:
            # Left in place, this cycle would keep the table until the next garbage collection.
            self._oracle.on_tick = None

    def _solve(self) -> Solution:
        with suppress(StoppedError):
            self._bounds.narrow(self._task.shortest)
        if self._checkpoint:
            self._checkpoint.save(self._oracle.table.costlier_entries)
        solution = self._bounds.solution()
        if solution.result == "unknown":
            return solution
        if solution.moves is None:
            solution = replace(solution, moves=main_line(self._oracle, self._position, solution))
        if self._task.proof:
            solution = self._certified(solution, self._task.proof)
        return replace(solution, nodes=self._oracle.nodes)

    def _certified(self, solution: Solution, path: Path) -> Solution:
        if self._task.simplify:
            self._certifier = Simplifier(self._position, self._oracle, self._task)
        else:
            self._certifier = Certifier(self._position, self._oracle)
        try:
            write_certificate(path, self._certifier.certify(solution))
        except StoppedError:
            return replace(solution, note="Stopped before the certificate was written.")
        except TooLargeError:
            note = f"No certificate was written: it would pass the limit of {MAX_BYTES >> 20} MB."
            return replace(solution, note=note)
        return replace(solution, note=self._certifier.note or solution.note)

    def _tick(self) -> None:
        if self._checkpoint:
            self._checkpoint.save_if_due(self._oracle.table.costlier_entries)
        self._task.report(self._oracle.nodes, str(self._certifier or self._bounds))
