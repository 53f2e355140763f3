"""The proved value of every legal move of a position."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, takewhile
from math import inf
from operator import eq

from harary_engine.games import Game, Outcome, Position
from harary_engine.games.board import BoardPosition
from harary_engine.games.board.limits import MAX_CELLS
from harary_engine.games.board.symmetries import Permutation
from harary_engine.solvers.common.attempts import best_of, is_settled, subtask
from harary_engine.solvers.common.task import Progress, Solution, Task
from harary_engine.solvers.dispatch import check_limits, prepare_solver, run_solver
from harary_engine.stop import Stop

# Every move gets a moment before any gets longer, so an early stop finds the easy ones done.
ROUND_SECONDS = (0.2, inf, inf)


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
    with (stop or Stop()).within(seconds) as deadline:
        twins = _symmetric_moves(position, deadline)
        distinct = list(dict.fromkeys(original for original, _ in twins.values()))
        task = Task(deadline, shortest, threads, memory_mb, on_progress=on_progress)
        values = _share_time(position, distinct, task, inf if seconds is None else seconds)
    return {
        move: _mirrored(values[original], symmetry, position) if symmetry else values[move]
        for move, (original, symmetry) in twins.items()
    }


def _share_time(
    position: Position, moves: list[str], task: Task, seconds: float
) -> dict[str, Solution]:
    """In each round the open moves share the time equally, and a quick one leaves more behind."""
    ends, nodes = time.monotonic() + seconds, 0
    values = _final_values(position, moves, task.stop)
    time_given = dict.fromkeys(values, 0.0)
    for longest in ROUND_SECONDS:
        pending = [move for move, value in values.items() if not is_settled(value, task.shortest)]
        for place, move in enumerate(pending):
            if task.stop.is_set():
                return values
            share = min(longest, (ends - time.monotonic()) / (len(pending) - place))
            # A search starts afresh, so it is only worth repeating with more time.
            if share > time_given[move]:
                label, child = (
                    f"{move} ({place + 1} of {len(pending)} open moves)",
                    position.play(move),
                )
                found = run_solver(child, subtask(task, label, nodes), share)
                values[move] = best_of(values[move], _before_move(position, child, found))
                time_given[move], nodes = share, nodes + found.nodes
    return values


def _final_values(position: Position, moves: list[str], stop: Stop) -> dict[str, Solution]:
    """A move that ends the game needs no search, and the others start as unknown."""
    values = {move: Solution("unknown", best_move=move) for move in moves}
    for move in moves:
        # A river can have thousands of moves, each slow to play.
        if position.game.family == "river" and stop.is_set():
            break
        if (child := position.play(move)).outcome:
            values[move] = _before_move(position, child, _final_value(child.outcome, position.game))
    return values


def _symmetric_moves(position: Position, stop: Stop) -> dict[str, tuple[str, Permutation | None]]:
    """For each legal move, the first move like it, and any symmetry that leads from that one."""
    moves = position.legal_moves
    twins: dict[str, tuple[str, Permutation | None]] = {}
    if not isinstance(position, BoardPosition):
        return {move: (move, None) for move in moves}
    layout, symmetries = position.game.layout, _symmetries(position, stop)
    for move in moves:
        if move not in twins:
            twins[move] = move, None
            for symmetry in symmetries:
                twins.setdefault(layout.names[symmetry[layout.numbers[move]]], (move, symmetry))
    return {move: twins[move] for move in moves}


def _symmetries(position: BoardPosition, stop: Stop) -> list[Permutation]:
    """Those that keep the position. Leaving some out only costs a search more."""
    marks = position.marks
    in_time = takewhile(lambda _: not stop.is_set(), position.game.symmetries)
    kept = (each for each in in_time if all(map(eq, marks, map(marks.__getitem__, each))))
    # The first ones take any cell of an empty torus to every other.
    return list(islice(kept, MAX_CELLS))


def _final_value(outcome: Outcome, game: Game) -> Solution:
    winner, is_puzzle = outcome.winner, game.is_puzzle
    if not winner:
        return Solution("unsolvable" if is_puzzle else "draw", moves=[])
    return Solution("solved" if is_puzzle else winner, length=0, optimal=True, moves=[])


def _before_move(position: Position, child: Position, value: Solution) -> Solution:
    """The value of `child` as seen from `position`, one move earlier."""
    if position.game.is_puzzle:
        step = child.cost - position.cost
    else:
        step = int(value.result == position.turn)
    played = child.last_move
    assert played
    return replace(
        value,
        length=None if value.length is None else value.length + step,
        lower_bound=None if value.lower_bound is None else value.lower_bound + step,
        moves=None if value.moves is None else [played, *value.moves],
        best_move=played,
    )


def _mirrored(value: Solution, symmetry: Permutation, position: Position) -> Solution:
    assert isinstance(position, BoardPosition)
    layout = position.game.layout

    def image(move: str) -> str:
        return layout.names[symmetry[layout.numbers[move]]]

    return replace(
        value,
        moves=value.moves and list(map(image, value.moves)),
        best_move=value.best_move and image(value.best_move),
        nodes=0,
        seconds=0.0,
    )
