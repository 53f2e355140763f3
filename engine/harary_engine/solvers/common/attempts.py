"""For work that is made of many searches, some of which are tried again with more time."""

import time
from collections.abc import Callable
from dataclasses import replace

from harary_engine.solvers.common.task import Progress, Solution, Task
from harary_engine.stop import StoppedError

UNKNOWN = Solution("unknown")
STOPPED_EARLY = Solution("unknown", note="Stopped before the search began.")


def timed(search: Callable[[Task], Solution], task: Task, seconds: float | None) -> Solution:
    """One search, which is stopped after `seconds` and says how long it took."""
    started = time.perf_counter()
    with task.stop.within(seconds) as deadline:
        solution = unless_stopped(lambda: search(replace(task, stop=deadline)))
    return replace(solution, seconds=time.perf_counter() - started)


def unless_stopped(search: Callable[[], Solution]) -> Solution:
    """For a search whose set-up gives way to a stop."""
    try:
        return search()
    except StoppedError:
        return STOPPED_EARLY


def subtask(task: Task, label: str, nodes_so_far: int = 0) -> Task:
    """`task`, with its start and its progress reported as a part of the whole."""

    def report(progress: Progress) -> None:
        task.report(nodes_so_far + progress.nodes, f"{label}: {progress.status}")

    report(Progress(0, "starting"))
    return replace(task, on_progress=report)


def is_settled(solution: Solution, shortest: bool) -> bool:
    """Whether more time could prove no more. A puzzle always asks for its least cost."""
    if solution.result == "unknown":
        return False
    wants_least = solution.result == "solved" or (shortest and solution.length is not None)
    return solution.optimal or not wants_least


def best_of(earlier: Solution, later: Solution) -> Solution:
    """What two searches of one position proved, and what they cost together."""

    def doubt(each: Solution) -> list[int]:
        is_unknown = each.result == "unknown"
        return [is_unknown, not each.optimal, each.length or 0, -(each.lower_bound or 0)]

    nodes, seconds = earlier.nodes + later.nodes, earlier.seconds + later.seconds
    return replace(min(later, earlier, key=doubt), nodes=nodes, seconds=seconds)
