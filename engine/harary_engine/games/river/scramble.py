"""Another start for a puzzle: where a random walk from the goal ends, so it can be solved."""

from collections.abc import Callable, Iterator
from random import Random

from harary_engine.games.river.model import Puzzle, State

STEPS = 32

Neighbours = Callable[[State, int, Random], Iterator[State]]
"""The states a move away, in random order: all of them, or at least as many as asked for."""


def scrambled_start(puzzle: Puzzle, neighbours: Neighbours, chance: Random) -> State | None:
    for goal in _goal_states(puzzle):
        walk = _wander(goal, neighbours, chance)
        if depths := {state: n for state, n in walk.items() if not puzzle.goal.holds(state)}:
            return chance.choice(
                [state for state, n in depths.items() if 2 * n > max(depths.values())]
            )
    return None


def _goal_states(puzzle: Puzzle) -> Iterator[State]:
    """Safe states that meet the goal, with all that may end anywhere in one place."""
    counts = [*(piece.count for piece in puzzle.pieces), 1]
    for free_place in reversed(range(len(puzzle.places))):
        state = tuple(
            tuple(
                goal[place] if goal else count * (place == free_place)
                for goal, count in zip(puzzle.goals, counts, strict=True)
            )
            for place in range(len(puzzle.places))
        )
        if not puzzle.broken_rule(state):
            yield state


def _wander(goal: State, neighbours: Neighbours, chance: Random) -> dict[State, int]:
    """The states that a random depth-first walk meets, and how deep each lay."""
    path, depths = [goal], {goal: 0}
    for _ in range(STEPS):
        reached = neighbours(path[-1], len(depths) + 1, chance)
        if fresh := next((state for state in reached if state not in depths), None):
            depths[fresh] = len(path)
            path.append(fresh)
        elif len(path) > 1:
            path.pop()
    return depths
