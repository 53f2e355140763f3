"""Games of the engine against itself, as positions with a value and a move to learn."""

from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from harary_engine.games import load_game
from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.search.deepening import deepen
from harary_engine.search.network.fit import EXAMPLE, SIDE
from harary_engine.search.network.weights import Weights
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.searcher import Searcher
from harary_engine.search.state import NO_CELL, PROVED, SCORE_ONE, WIN
from harary_engine.search.table import new_table
from harary_engine.stop import Stop

GAME = cast(BoardGame, load_game("gomoku"))
LONGEST_GAME = 140
# The search evaluates many positions that follow a poor move, so the games must hold some.
STRAY_CHANCE = 0.07
# How much of a position's value comes from the play after it, rather than from its own search.
HINDSIGHT = 0.7
# A win this near is best by VCF, and never reaches the evaluation.
OBVIOUS_PLIES = 3


class Turn(NamedTuple):
    position: BoardPosition
    cell: int
    score: int
    is_forced: bool
    strayed: bool


def play_games(
    weights: Weights | None, count: int, nodes: int, random: np.random.Generator
) -> NDArray[Any]:
    """At least `count` examples, from searches of `nodes` nodes."""
    searcher = Searcher(new_table(1), weights)
    examples: list[NDArray[Any]] = []
    while len(examples) < count:
        examples.extend(_examples(list(_play(searcher, nodes, random))))
    return np.array(examples, EXAMPLE)


def random_opening(random: np.random.Generator, stones: int) -> BoardPosition:
    """Stones scattered about a random point, which may lie near an edge."""
    centre, spread = random.uniform(1.5, SIDE - 2.5, 2), random.uniform(1.2, 2.8)
    position = GAME.start()
    while position.move_count < stones:
        position = position.play(_empty_cell_near(position, centre, spread, random))
    return position


def _empty_cell_near(
    position: BoardPosition, point: NDArray[Any], spread: float, random: np.random.Generator
) -> str:
    while True:
        x, y = (int(coordinate) for coordinate in random.normal(point, spread).round())
        if 0 <= x < SIDE and 0 <= y < SIDE and (position.empty_mask >> (y * SIDE + x)) & 1:
            return GAME.layout.names[y * SIDE + x]
        spread *= 1.02


def _play(searcher: Searcher, nodes: int, random: np.random.Generator) -> Iterator[Turn]:
    parameters = SearchParameters(threat_share=0.25)
    position = random_opening(random, int(random.integers(1, 9)))
    while not position.outcome and position.move_count < LONGEST_GAME:
        searcher.begin(position, parameters, nodes, Stop(), random)
        best = deepen(searcher, position, parameters)
        if best.cell == NO_CELL or abs(best.score) >= WIN - OBVIOUS_PLIES:
            yield Turn(position, best.cell, best.score, is_forced=True, strayed=False)
            return
        is_forced = searcher.is_forced
        # Straying from a won position keeps the game going, where it would soon have ended.
        chance = STRAY_CHANCE * (4 if best.score > 2 * SCORE_ONE else 1)
        strays = not is_forced and random.random() < chance
        yield Turn(position, best.cell, best.score, is_forced, strays)
        best_point = np.array(GAME.layout.points[best.cell])
        stray = _empty_cell_near(position, best_point, 1.5, random) if strays else None
        position = position.play(stray or GAME.layout.names[best.cell])


def _examples(turns: list[Turn]) -> Iterator[NDArray[Any]]:
    later: float | None = None
    for position, cell, score, is_forced, strayed in reversed(turns):
        value = (1 + np.tanh(score / SCORE_ONE / 2)) / 2
        if later is not None and not strayed and abs(score) < PROVED:
            value += (1 if is_forced else HINDSIGHT) * (1 - later - value)
        later = value
        if not is_forced:
            marks = np.frombuffer(position.marks.encode(), np.uint8)
            own, other = b"XO"[position.player], b"OX"[position.player]
            board = (marks == own) + 2 * (marks == other)
            yield np.array((board, value, cell if score > -PROVED else NO_CELL), EXAMPLE)
