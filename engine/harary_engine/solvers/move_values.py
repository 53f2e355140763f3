"""The proved value of every legal move of a position."""

import time
from collections.abc import Callable
from dataclasses import replace
from math import inf

from harary_engine.games import Position
from harary_engine.games.board import BoardPosition
from harary_engine.solvers.common.attempts import UNKNOWN, best_of, is_settled, subtask
from harary_engine.solvers.common.task import Progress, Solution, Task
from harary_engine.solvers.dispatch import check_limits, prepare_solver, run_solver
from harary_engine.stop import Stop

# Every move gets a moment before any gets longer, so an early stop finds the easy ones done.
ROUND_SECONDS = (0.2, inf, inf)

Renaming = dict[str, str]
"""Where a symmetry takes each cell."""


def value_moves(
    position: Position,
    *,
    shortest: bool = False,
    seconds: float | None = None,
    threads: int = 1,
    memory_mb: int = Task.memory_mb,
    stop: Stop | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> dict[str, Solution]:
    """For each legal move in order, what is proved about `position` if that move is played.

    A value's `length` and `moves` count from `position`, so they include the move. The moves
    share `seconds`, and those not proved by then are `unknown`. The rest is as for `solve`.
    """
    check_limits(seconds, threads, memory_mb)
    prepare_solver(position)
    twins = _symmetric_moves(position)
    distinct = dict.fromkeys(original for original, _ in twins.values())
    children = {move: position.play(move) for move in distinct}
    with (stop or Stop()).within(seconds) as deadline:
        task = Task(deadline, shortest, threads, memory_mb, on_progress=on_progress)
        values = _share_time(children, task, inf if seconds is None else seconds)
    return {
        move: _renamed(_before_move(position, children[original], values[original]), renaming)
        for move, (original, renaming) in twins.items()
    }


def _share_time(children: dict[str, Position], task: Task, seconds: float) -> dict[str, Solution]:
    """In each round the open moves share the time equally, and a quick one leaves more behind."""
    values = {move: _final_value(child) for move, child in children.items()}
    time_given = dict.fromkeys(values, 0.0)
    ends = time.monotonic() + seconds
    for longest in ROUND_SECONDS:
        pending = [move for move, value in values.items() if not is_settled(value, task.shortest)]
        for place, move in enumerate(pending):
            share = min(longest, (ends - time.monotonic()) / (len(pending) - place))
            # A search starts afresh, so it is only worth repeating with more time.
            if share > time_given[move] and not task.stop.is_set():
                label = f"{move} ({place + 1} of {len(pending)} open moves)"
                nodes = sum(value.nodes for value in values.values())
                found = run_solver(children[move], subtask(task, label, nodes), share)
                values[move], time_given[move] = best_of(values[move], found), share
    return values


def _symmetric_moves(position: Position) -> dict[str, tuple[str, Renaming]]:
    """For each legal move, the first move like it, and the symmetry that leads from that one."""
    twins: dict[str, tuple[str, Renaming]] = {}
    renamings = _symmetries(position) if isinstance(position, BoardPosition) else []
    for move in position.legal_moves:
        if move not in twins:
            twins[move] = move, {}
            for renaming in renamings:
                twins.setdefault(renaming[move], (move, renaming))
    return {move: twins[move] for move in position.legal_moves}


def _symmetries(position: BoardPosition) -> list[Renaming]:
    names, marks = position.game.layout.names, position.marks
    return [
        {name: names[image] for name, image in zip(names, images, strict=True)}
        for images in position.game.symmetries
        if all(mark == marks[image] for mark, image in zip(marks, images, strict=True))
    ]


def _final_value(position: Position) -> Solution:
    """The value of a finished game, which needs no search and so no time."""
    if not position.outcome:
        return UNKNOWN
    winner, is_puzzle = position.outcome.winner, position.game.is_puzzle
    if not winner:
        return Solution("unsolvable" if is_puzzle else "draw", moves=[])
    return Solution("solved" if is_puzzle else winner, length=0, optimal=True, moves=[])


def _before_move(position: Position, child: Position, value: Solution) -> Solution:
    """The value of `child` as seen from `position`, one move earlier."""
    if position.game.is_puzzle:
        step = child.cost - position.cost
    else:
        step = int(value.result == position.turn)
    played = child.moves[-1]
    return replace(
        value,
        length=None if value.length is None else value.length + step,
        lower_bound=None if value.lower_bound is None else value.lower_bound + step,
        moves=None if value.moves is None else [played, *value.moves],
        best_move=played,
    )


def _renamed(value: Solution, renaming: Renaming) -> Solution:
    if not renaming:
        return value
    return replace(
        value,
        moves=value.moves and [renaming[move] for move in value.moves],
        best_move=value.best_move and renaming[value.best_move],
        nodes=0,
        seconds=0.0,
    )
