from types import SimpleNamespace

import pytest

from harary_engine import Solution, Stop, load_game, solve, value_moves
from harary_engine.solvers import move_values


def summary(values):
    return {move: (value.result, value.length) for move, value in values.items()}


def test_only_the_centre_answers_a_corner():
    values = value_moves(load_game("tictactoe").position(["a1"]), shortest=True)
    assert [move for move, value in values.items() if value.result == "draw"] == ["b2"]
    assert set(summary(values).values()) == {("draw", None), ("first", 3)}


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("elly:board=4x4", []),
        ("elly:board=4x4,p=2", ["b2"]),
        ("knobby:board=4x4,wrap=torus", ["a1", "c3"]),
        ("tic:board=3x3,grid=hex", ["b2"]),
        ("tictactoe", ["a1", "a2", "b1", "b2"]),
    ],
)
def test_each_value_is_that_of_the_position_after_the_move(name, moves):
    position = load_game(name).position(moves)
    values = value_moves(position, shortest=True)
    assert list(values) == position.legal_moves
    for move, value in values.items():
        after = solve(position.play(move), shortest=True)
        assert value.result == after.result
        assert value.moves[0] == value.best_move == move
        if after.length is not None:
            assert value.length == after.length + (after.result == position.turn)
            assert position.game.position(moves + value.moves).outcome.winner == value.result


def test_symmetric_moves_are_searched_once():
    searched = set()
    start = load_game("tictactoe").start()
    value_moves(start, on_progress=lambda progress: searched.add(progress.status.split()[0]))
    assert searched == {"a1", "b1", "b2"}


def test_a_puzzles_values_count_the_cost_of_the_move():
    bridge = summary(value_moves(load_game("bridge").start()))
    assert min(length for _, length in bridge.values()) == 17
    assert [length for _, length in bridge.values()].count(17) == 1
    hanoi = summary(value_moves(load_game("hanoi:disks=3").start()))
    assert hanoi == {"AB": ("solved", 8), "AC": ("solved", 7)}


def test_hard_moves_do_not_starve_an_easy_one(monkeypatch):
    # d9 makes an open four, and comes after 70 moves that mostly leave an open game of gomoku.
    position = load_game("mnk:board=9x9,k=5").position(["e9", "a1", "f9", "i1", "g9", "a3"])
    shares = []

    def use_up_the_share(child, task, seconds):
        """The clock moves only here, so a busy machine changes nothing."""
        shares.append(seconds)
        return solve(child) if child.moves[-1] == "d9" else Solution("unknown")

    monkeypatch.setattr(move_values, "run_solver", use_up_the_share)
    monkeypatch.setattr(move_values, "time", SimpleNamespace(monotonic=lambda: sum(shares)))
    values = value_moves(position, seconds=3)
    assert sum(shares) == pytest.approx(3)
    assert values["d9"].result == "first"
    assert values["b1"].result == "unknown"


def test_a_winning_move_needs_no_search():
    stop = Stop()
    stop.set()
    position = load_game("tictactoe").position(["a1", "a2", "b1", "b2"])
    values = summary(value_moves(position, stop=stop))
    assert values.pop("c1") == ("first", 1)
    assert set(values.values()) == {("unknown", None)}
    assert value_moves(position.play("c1")) == {}
