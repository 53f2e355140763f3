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
from harary_engine.solvers.common.task import Solution, Task
from harary_engine.stop import StoppedError


def solve_position(position: BoardPosition, task: Task) -> Solution:
    oracle = Oracle(position, task)
    bounds = Bounds(position, oracle)
    checkpoint = task.checkpoint and open_checkpoint(task.checkpoint, position, oracle.table)
    certifier: Certifier | None = None

    def tick() -> None:
        if checkpoint:
            checkpoint.save_if_due(oracle.table.costlier_entries)
        task.report(oracle.nodes, str(certifier or bounds))

    oracle.on_tick = tick
    try:
        with suppress(StoppedError):
            bounds.narrow(task.shortest)
        if checkpoint:
            checkpoint.save(oracle.table.costlier_entries)
        solution = bounds.solution()
        if solution.result == "unknown":
            return solution
        if solution.moves is None:
            solution = replace(solution, moves=main_line(oracle, position, solution))
        if task.proof:
            certifier = (
                Simplifier(position, oracle, task) if task.simplify else Certifier(position, oracle)
            )
            solution = replace(solution, note=_write_proof(certifier, solution, task.proof))
        return replace(solution, nodes=oracle.nodes)
    finally:
        # Left in place, this cycle would keep the table until the next garbage collection.
        oracle.on_tick = None


def _write_proof(certifier: Certifier, solution: Solution, path: Path) -> str | None:
    """Returns the note for the solution."""
    try:
        write_certificate(path, certifier.certify(solution))
    except StoppedError:
        return "Stopped before the certificate was written."
    except TooLargeError:
        return f"No certificate was written: it would pass the limit of {MAX_BYTES >> 20} MB."
    return certifier.note or solution.note
