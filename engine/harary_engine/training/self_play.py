"""Games of the engine against itself, as positions with a value and a move to learn."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.search.network.weights import Weights
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.searcher import Searcher
from harary_engine.search.state import NO_CELL, PROVED, SCORE_ONE, WIN
from harary_engine.search.table import new_table
from harary_engine.stop import Stop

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


def example_type(game: BoardGame) -> np.dtype[Any]:
    fields: list[Any] = [
        ("board", "u1", (game.cell_count,)),  # 1 for the mover's stones, 2 for the opponent's
        ("value", "<f4"),  # the mover's expected points
        ("move", "<i2"),  # NO_CELL where every move loses
        ("later_stones", "u1"),  # in the mover's turn
        ("builders", "u1"),  # the sum of the marks of those who can win
    ]
    return np.dtype(fields)


def play_games(
    game: BoardGame,
    latest_weights: Callable[[], Weights | None],
    nodes: int,
    random: np.random.Generator,
    stop: Stop,
) -> Iterator[NDArray[Any]]:
    """The examples of one game after another, from searches of `nodes` nodes, until a stop."""
    searcher, weights, kind = None, None, example_type(game)
    while not stop.is_set():
        if not searcher or latest_weights() is not weights:
            weights = latest_weights()
            searcher = Searcher(new_table(1), lambda _: latest_weights())
        turns = list(_play(game, searcher, nodes, random, stop))
        if not stop.is_set():
            yield np.array(list(_examples(turns)), kind)


def random_opening(game: BoardGame, random: np.random.Generator, stones: int) -> BoardPosition:
    """Stones scattered about a random point, which may lie near an edge."""
    sides = np.array([game.layout.width, game.layout.height])
    centre, spread = random.uniform(0.1, 0.9, 2) * (sides - 1), random.uniform(1.2, 2.8)
    position = game.start()
    while position.move_count < stones and not position.outcome:
        position = position.play(_empty_cell_near(position, centre, spread, random))
    return position


def _empty_cell_near(
    position: BoardPosition, point: NDArray[Any], spread: float, random: np.random.Generator
) -> int:
    width, height = position.game.layout.width, position.game.layout.height
    while True:
        x, y = (int(coordinate) for coordinate in random.normal(point, spread).round())
        if 0 <= x < width and 0 <= y < height and (position.empty_mask >> (y * width + x)) & 1:
            return y * width + x
        spread = min(spread * 1.02, width + height)


def _play(
    game: BoardGame, searcher: Searcher, nodes: int, random: np.random.Generator, stop: Stop
) -> Iterator[Turn]:
    parameters = SearchParameters(threat_share=0.25)
    position = random_opening(game, random, int(random.integers(1, 9)))
    while not position.outcome and position.move_count < LONGEST_GAME and not stop.is_set():
        searcher.begin(position, parameters, nodes, random)
        best = searcher.search(stop)
        if best.cell == NO_CELL or abs(best.score) >= WIN - OBVIOUS_PLIES:
            yield Turn(position, best.cell, best.score, is_forced=True, strayed=False)
            return
        is_forced = best.is_forced
        # Straying from a won position keeps the game going, where it would soon have ended.
        chance = STRAY_CHANCE * (4 if best.score > 2 * SCORE_ONE else 1)
        strays = not is_forced and random.random() < chance
        yield Turn(position, best.cell, best.score, is_forced, strays)
        best_point = np.array(game.layout.points[best.cell])
        position = position.play(
            _empty_cell_near(position, best_point, 1.5, random) if strays else best.cell
        )


def _examples(turns: list[Turn]) -> Iterator[tuple[object, ...]]:
    later: float | None = None
    """The first player's value in the next position."""
    for position, cell, score, is_forced, strayed in reversed(turns):
        player, rules = position.player, position.game.rules
        value = (1 + np.tanh(score / SCORE_ONE / 2)) / 2
        if later is not None and not strayed and abs(score) < PROVED:
            value += (1 if is_forced else HINDSIGHT) * ((1 - later if player else later) - value)
        later = 1 - value if player else value
        if not is_forced:
            marks = np.frombuffer(position.marks.encode(), np.uint8)
            board = (marks == b"XO"[player]) + 2 * (marks == b"OX"[player])
            builders = rules.builds(player) + 2 * rules.builds(1 - player)
            later_stones = min(position.stones_left, rules.p) - 1
            yield board, value, cell if score > -PROVED else NO_CELL, later_stones, builders
