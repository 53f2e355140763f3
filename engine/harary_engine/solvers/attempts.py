"""For work that is made of many searches, some of which are tried again with more time."""

from dataclasses import replace

from harary_engine.games import Game, Position
from harary_engine.solvers.dispatch import solve
from harary_engine.solvers.task import Progress, Solution, Task

UNKNOWN = Solution("unknown")


def search(subject: Game | Position, task: Task, seconds: float | None) -> Solution:
    if task.on_progress:
        task.on_progress(Progress(0, "starting"))
    return solve(
        subject,
        shortest=task.shortest,
        seconds=seconds,
        threads=task.threads,
        memory_mb=task.memory_mb,
        proof=task.proof,
        simplify=task.simplify if task.proof else 0.0,
        stop=task.stop,
        on_progress=task.on_progress,
    )


def subtask(task: Task, label: str, nodes_so_far: int = 0) -> Task:
    """`task`, with its progress reported as a part of the whole."""

    def report(progress: Progress) -> None:
        if task.on_progress:
            task.on_progress(Progress(nodes_so_far + progress.nodes, f"{label}: {progress.status}"))

    return replace(task, on_progress=report)


def is_settled(solution: Solution, shortest: bool) -> bool:
    """Whether more time could prove no more. A puzzle always asks for its least cost."""
    if solution.result == "unknown":
        return False
    wants_least = solution.result == "solved" or (shortest and solution.length is not None)
    return solution.optimal or not wants_least


def best_of(earlier: Solution, later: Solution) -> Solution:
    """What two searches of one position proved, and what they cost together."""

    def doubt(solution: Solution) -> tuple[bool, bool, int, int]:
        is_unknown = solution.result == "unknown"
        return is_unknown, not solution.optimal, solution.length or 0, -(solution.lower_bound or 0)

    return replace(
        min(later, earlier, key=doubt),
        nodes=earlier.nodes + later.nodes,
        seconds=earlier.seconds + later.seconds,
    )
