"""Questions about a puzzle other than its optimum."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from harary_engine.games import GameError, IllegalMoveError
from harary_engine.games.river import RiverGame, RiverPosition, from_definition
from harary_engine.games.river.conditions import any_of
from harary_engine.games.river.model import Situation
from harary_engine.solvers.common.task import Solution, Task
from harary_engine.solvers.river.program import Program
from harary_engine.solvers.river.solver import path_to, shortest_solution

Capacity = Literal["seats", "weight"]


def can_hold(game: RiverGame, situation: Situation, task: Task) -> Solution:
    """`solved` with the cheapest way into the situation, in play; `unsolvable` if there is none."""
    puzzle = game.puzzle
    program = Program(game, situation.ashore, wanted_aboard=situation.aboard, final=puzzle.goal)
    return path_to(program, puzzle.start, task)


def solution_avoiding(game: RiverGame, situation: Situation, task: Task) -> Solution:
    """The best solution that never meets the situation; `unsolvable` if all pass through it."""
    puzzle = game.puzzle
    if situation.place_in(puzzle.start) is not None:
        return Solution("unsolvable", note="It holds at the start.")
    program = Program(game, puzzle.goal, avoided=any_of(situation.cases.values()))
    return path_to(program, puzzle.start, task)


def least_boat(game: RiverGame, capacity: Capacity, task: Task) -> tuple[int, Solution]:
    """The least size that is not proved too small, and its solution, which may be `unknown`.

    If no size will do, this gives the one that holds everybody, and `unsolvable`.
    A larger boat only adds moves, so the size is found by doubling and then halving.
    """
    pieces = game.puzzle.pieces
    largest = max(1, sum(p.count * (p.weight if capacity == "weight" else 1) for p in pieces))
    too_small, size = 0, 1
    while (found := _with_boat(game, capacity, size, task)).result == "unsolvable":
        if size == largest:
            return size, found
        too_small, size = size, min(2 * size, largest)
    while size - too_small > 1:
        middle = (too_small + size) // 2
        tried = _with_boat(game, capacity, middle, task)
        if tried.result == "unsolvable":
            too_small = middle
        else:
            size, found = middle, tried
    return size, found


def _with_boat(game: RiverGame, capacity: Capacity, size: int, task: Task) -> Solution:
    if task.stop.is_set():
        return Solution("unknown", note="The search was stopped.")
    try:
        resized = from_definition({**game.source, "boat": {**game.source["boat"], capacity: size}})
    except GameError as error:
        return Solution("unknown", note=f"That boat is past a limit: {error}.")
    return shortest_solution(resized.start(), task)


@dataclass(frozen=True)
class Marking:
    """What is right and wrong with a solution. Steps count from 1."""

    reached: RiverPosition
    """Where the legal steps lead."""
    bad_step: int | None = None
    cause: str | None = None
    optimum: int | None = None
    first_detour: int | None = None
    """The step of a correct solution after which the optimum could no longer be met."""

    @property
    def is_correct(self) -> bool:
        return self.cause is None


def mark_solution(game: RiverGame, moves: Sequence[str], task: Task) -> Marking:
    positions = [game.start()]
    for step, move in enumerate(moves, start=1):
        try:
            positions.append(positions[-1].play(move))
        except IllegalMoveError as error:
            return Marking(positions[-1], step, str(error))
    end = positions[-1]
    if not game.puzzle.goal.holds(end.state):
        return Marking(end, cause="every step is legal, but the goal is not reached")
    best = shortest_solution(positions[0], task)
    marking = Marking(end, optimum=best.length if best.optimal else None)
    if marking.optimum in (None, end.cost):
        return marking
    on_course, astray = 0, len(moves)
    while astray - on_course > 1:
        middle = (on_course + astray) // 2
        rest = shortest_solution(positions[middle], task)
        if not rest.optimal or rest.length is None:
            return marking
        if positions[middle].cost + rest.length == marking.optimum:
            on_course = middle
        else:
            astray = middle
    return replace(marking, first_detour=astray)
