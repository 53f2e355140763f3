"""The board solver against known answers and a plain minimax."""

import pytest

from harary_engine import load_game, solve
from tests.support.known import known_rows
from tests.support.minimax import minimax, random_positions


def assert_line_shows(position, solution):
    """The main line is legal, ends in the result, and takes as long as a least length says."""
    assert solution.moves[0] == solution.best_move
    winners_stones = 0
    for move in solution.moves:
        winners_stones += position.turn == solution.result
        position = position.play(move)
    assert (position.outcome.winner or "draw") == solution.result
    if solution.result != "draw":
        assert winners_stones <= solution.length
        assert winners_stones == solution.length or not solution.optimal


@pytest.mark.parametrize("row", known_rows("animals"), ids=lambda row: row["game"])
def test_known_answers(row):
    position = load_game(row["game"]).position(row["moves"].split())
    solution = solve(position, shortest=True)
    assert solution.result == row["result"]
    assert solution.length == (int(row["length"]) if row["length"] else None)
    assert solution.optimal == (row["result"] != "draw")
    assert_line_shows(position, solution)


@pytest.mark.parametrize("row", known_rows("animals-hard")[:4], ids=lambda row: row["game"])
def test_hard_draws_on_two_threads(row):
    assert solve(load_game(row["game"]), threads=2).result == row["result"]


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_minimax(seed):
    for position in random_positions(seed, 40, empty_cells=8):
        result, length = minimax(position)
        solution = solve(position, shortest=True)
        assert (solution.result, solution.length) == (result, length), position
        assert_line_shows(position, solution)
        after = position.play(solution.best_move)
        spent = position.turn == result
        assert minimax(after) == (result, length and length - spent), position
