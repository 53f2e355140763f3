"""The proved value of every legal move of a position."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from harary_engine.compiler import Part, prepare
from harary_engine.games import Position
from harary_engine.games.board import BoardPosition
from harary_engine.solve.dispatch import solve
from harary_engine.solve.task import Progress, Solution, Task
from harary_engine.stop import Stop

# Every move gets a glance before any gets longer, so an early stop finds the easy ones done.
GLANCE_SECONDS = 0.2
UNKNOWN = Solution("unknown")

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
    prepare(cast(Part, f"solve.{position.game.family}"))
    twins = _symmetric_moves(position)
    distinct = dict.fromkeys(original for original, _ in twins.values())
    children = {move: position.play(move) for move in distinct}
    values = {move: _final_value(child) for move, child in children.items()}
    allowed = dict.fromkeys(values, 0.0)
    search = partial(solve, shortest=shortest, threads=threads, memory_mb=memory_mb)
    ends = time.monotonic() + (float("inf") if seconds is None else seconds)

    def open_moves() -> list[str]:
        return [move for move, value in values.items() if not _is_settled(value, shortest)]

    def report(move: str, progress: Progress) -> None:
        if on_progress:
            nodes = progress.nodes + sum(value.nodes for value in values.values())
            done = f"{len(values) - len(open_moves())} of {len(values)} moves valued"
            on_progress(Progress(nodes, f"{done}; {move}: {progress.status}"))

    with (stop or Stop()).within(seconds) as deadline:
        longest = GLANCE_SECONDS
        searched = True
        while searched or longest == GLANCE_SECONDS:
            searched = False
            pending = open_moves()
            for done, move in enumerate(pending):
                share = min(longest, (ends - time.monotonic()) / (len(pending) - done))
                # A search starts afresh, so it is only worth repeating with more time.
                if share > allowed[move] and not deadline.is_set():
                    report(move, Progress(0, "starting"))
                    tell = partial(report, move)
                    found = search(children[move], seconds=share, stop=deadline, on_progress=tell)
                    values[move] = _better(values[move], found)
                    gave_up = found.seconds < share / 2
                    allowed[move], searched = float("inf") if gave_up else share, True
            longest = float("inf")
    return {
        move: _renamed(_before_move(position, children[original], values[original]), renaming)
        for move, (original, renaming) in twins.items()
    }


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
    layout = position.game.layout
    marks = "".join(reversed(position.rows))
    return [
        {name: layout.names[image] for name, image in zip(layout.names, images, strict=True)}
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


def _is_settled(value: Solution, shortest: bool) -> bool:
    if value.result == "unknown":
        return False
    needs_least = value.result == "solved" or (shortest and value.length is not None)
    return value.optimal or not needs_least


def _better(earlier: Solution, later: Solution) -> Solution:
    """The later search, unless it was stopped short of what the earlier one knew."""

    def doubt(value: Solution) -> tuple[bool, bool, int]:
        return value.result == "unknown", not value.optimal, value.length or 0

    return replace(
        min(later, earlier, key=doubt),
        nodes=earlier.nodes + later.nodes,
        seconds=earlier.seconds + later.seconds,
    )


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
