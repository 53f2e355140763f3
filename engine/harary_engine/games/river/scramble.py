"""Other starts for a puzzle: states far from the goal, found by searching back from it.

Every move can be taken back, so each of them can be solved. A small puzzle is searched whole, and a
large one by a beam.
"""

from collections.abc import Callable, Iterator
from random import Random

from harary_engine.games.river.model import Puzzle, State

BEAM_WIDTH = 16
MOST_MOVES = 40_000
MOST_NEIGHBOURS = 128
# A full beam never runs out of states, so it stops once it has got no farther for this long.
IDLE_LAYERS = 2
FARTHEST_SHARE = 1 / 3

Neighbours = Callable[[State, int, Random], Iterator[State]]
"""The states a move away, in random order: all of them, or at least as many as asked for."""


def far_starts(puzzle: Puzzle, neighbours: Neighbours) -> list[State]:
    """The states in the farthest third of the distances, other than the puzzle's own start."""
    for goal in _goal_states(puzzle):
        if layers := _layers(puzzle, goal, neighbours):
            farthest = layers[int(len(layers) * (1 - FARTHEST_SHARE)) :]
            return [state for layer in farthest for state in layer if state != puzzle.start]
    return []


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


def _layers(puzzle: Puzzle, goal: State, neighbours: Neighbours) -> list[list[State]]:
    """The states at each distance from `goal`: all of them, or else those of a beam."""
    layers, is_whole = _search(goal, neighbours, width=MOST_MOVES)
    if not is_whole:
        layers, _ = _search(goal, neighbours, width=BEAM_WIDTH)
    unsolved = ([state for state in layer if not puzzle.goal.holds(state)] for layer in layers)
    return [layer for layer in unsolved if layer]


def _search(goal: State, neighbours: Neighbours, width: int) -> tuple[list[list[State]], bool]:
    """Breadth first, keeping in each layer the states that differ most from the goal."""

    def difference(state: State) -> int:
        rows = zip(state, goal, strict=True)
        return sum(abs(a - b) for row in rows for a, b in zip(*row, strict=True))

    chance, seen, layers = Random(0), {goal}, [[goal]]
    record = idle = moves = 0
    while idle < IDLE_LAYERS:
        fresh: dict[State, None] = {}
        for state in layers[-1]:
            reached = list(neighbours(state, MOST_NEIGHBOURS, chance))
            fresh |= dict.fromkeys(near for near in reached if near not in seen)
            if (moves := moves + len(reached)) > MOST_MOVES:
                return layers, False
        if not fresh:
            return layers, True
        seen.update(fresh)
        layers.append(sorted(fresh, key=difference, reverse=True)[:width])
        if (farthest := difference(layers[-1][0])) > record:
            record, idle = farthest, 0
        elif len(fresh) > width:
            idle += 1
    return layers, False
