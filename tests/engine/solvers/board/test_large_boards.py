"""Boards with more cells than one machine word has bits."""

import gc
import weakref

import pytest

from harary_engine import load_game, solve
from harary_engine.proofs import verify
from harary_engine.solvers.board import cell_map, solver
from tests.support.known import known_rows
from tests.support.minimax import random_positions


@pytest.mark.parametrize(
    ("game", "result", "length"),
    [
        ("elly:board=26x26", "first", 4),
        ("n5:board=9x9", "first", 6),
        ("tic:board=12x12,p=2", "first", 3),
        ("fatty:board=10x10", "draw", None),
        ("fatty:board=9x9,handicap=2,wrap=torus", "first", 5),
    ],
)
def test_easy_games_are_solved_and_certified(tmp_path, game, result, length):
    solution = solve(load_game(game), shortest=True, proof=tmp_path / "proof")
    assert (solution.result, solution.length) == (result, length)
    assert result in verify(tmp_path / "proof")


def test_a_long_attack_in_gomoku_is_found():
    row = next(row for row in known_rows("gomoku-wins") if "21 plies" in row["basis"])
    position = load_game("gomoku").position(row["moves"].split())
    solution = solve(position)
    assert solution.result == row["result"]
    assert solution.moves[0] == solution.best_move


def test_the_wide_search_agrees_with_the_narrow_one(monkeypatch):
    positions = list(random_positions(seed=5, count=60, empty_cells=16))
    narrow = [solve(position, shortest=True) for position in positions]
    monkeypatch.setattr(cell_map, "WIDTHS", (0, cell_map.WIDTHS[-1]))
    for position, expected in zip(positions, narrow, strict=True):
        if any(cell_map.live_sets(position, player) for player in (0, 1)):
            wide = solve(position, shortest=True)
            assert (wide.result, wide.length) == (expected.result, expected.length), position


def test_the_table_is_freed_without_a_garbage_collection(monkeypatch):
    tables, make_oracle = [], solver.Oracle

    def watched_oracle(*arguments):
        oracle = make_oracle(*arguments)
        tables.append(weakref.ref(oracle.table))
        return oracle

    monkeypatch.setattr(solver, "Oracle", watched_oracle)
    gc.disable()
    try:
        solve(load_game("y5:board=6x6"), threads=2)
        assert tables[0]() is None
    finally:
        gc.enable()
