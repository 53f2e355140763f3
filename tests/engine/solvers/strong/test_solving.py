"""Large boards through `solve`: certificates, checkpoints, clusters and books."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from harary_engine import Engine, HararyError, Stop, load_game, solve
from harary_engine.proofs import verify
from harary_engine.proofs.files import read_certificate
from harary_engine.solvers.strong import solver, sub_goals
from harary_engine.solvers.strong.table import WORK_SHIFT
from harary_engine.solvers.strong.thread import PASS
from tests.support.known import known_rows

pytestmark = pytest.mark.slow

OPENING = load_game("gomoku").position(["h8", "a1"])


def test_the_known_wins_of_gomoku_are_certified(tmp_path):
    for row in known_rows("gomoku-wins")[::4]:
        position = load_game(row["game"]).position(row["moves"].split())
        solution = solve(position, proof=tmp_path / "proof")
        assert solution.result == row["result"]
        assert f"the {row['result']} player wins" in verify(tmp_path / "proof")
        end = position.game.position(position.moves + solution.moves)
        assert end.outcome.winner == row["result"]


def test_a_longer_certificate_is_said_to_be_so(tmp_path):
    for row in known_rows("gomoku-wins")[:3]:
        position = load_game(row["game"]).position(row["moves"].split())
        solution = solve(position, proof=tmp_path / "proof")
        length = read_certificate(tmp_path / "proof").length
        assert (f"at most {length} stones" in (solution.note or "")) == (length != solution.length)


def test_a_certificate_is_a_book_for_the_second_player_too(tmp_path):
    position = load_game("gomoku").position(["h8", "h9", "h10", "g7", "g6", "f7", "i9"])
    solve(position, proof=tmp_path / "proof")
    engine = Engine(book=tmp_path / "proof", table_mb=1)
    with pytest.raises(HararyError, match=r"does not cover .* after h8 h9"):
        engine.book.check_wins(position.game)
    while not position.outcome:
        if position.turn == "second":
            choice = engine.choose(position)
            assert (choice.result, choice.nodes) == ("second", 0)
            position = position.play(choice.move)
        else:
            zone = engine.book.find(position).zone
            position = position.play(next(cell for cell in zone if cell in position.legal_moves))
    assert position.outcome.winner == "second"


def test_a_checkpoint_spares_the_search_its_work(tmp_path):
    afresh = solve(OPENING, checkpoint=tmp_path / "run")
    before = (tmp_path / "run").stat().st_size
    stop = Stop()
    stop.set()
    assert solve(OPENING, checkpoint=tmp_path / "run", stop=stop).result == "unknown"
    assert (tmp_path / "run").stat().st_size > 0.9 * before
    resumed = solve(OPENING, checkpoint=tmp_path / "run", proof=tmp_path / "proof")
    assert resumed.nodes < afresh.nodes / 4
    assert verify(tmp_path / "proof")


@pytest.mark.parametrize("number", [-2000, 1 << 30])
@pytest.mark.parametrize("place", [0, 1, -1])
def test_a_checkpoint_with_numbers_out_of_range_is_refused(tmp_path, place, number):
    position, path = OPENING.play("i9").play("o1"), tmp_path / "run.npz"
    solve(position, checkpoint=path)
    with np.load(path) as archive:
        arrays = dict(archive)
    arrays["recipe_numbers"][place] = number
    np.savez(path, **arrays)
    with pytest.raises(HararyError, match="is damaged"):
        solve(position, checkpoint=path)


def test_a_cluster_takes_sub_goals(tmp_path, monkeypatch):
    monkeypatch.setattr(solver, "MOST_NODES_ALONE", 0)
    monkeypatch.setattr(sub_goals, "OWN_NODES", 50)
    monkeypatch.setattr(sub_goals, "LEAST_TASK_NODES", 5000)
    futures, goals = [], []

    def submit(*job):
        goals.append(job[1])
        futures.append(pool.submit(*job))
        futures[-1].result()
        return futures[-1]

    with ThreadPoolExecutor(1) as pool:
        cluster = SimpleNamespace(slots=2, submit=submit)
        solution = solve(OPENING, cluster=cluster, proof=tmp_path / "proof")
    assert "first player wins" in verify(tmp_path / "proof")
    assert sum(future.result()[1] for future in futures) > solution.nodes / 2
    assert any(PASS in goal.line for goal in goals)
    assert any(len(goal.knowledge.filings) for goal in goals)
    assert any(len(goal.knowledge.estimates) > 1 for goal in goals)
    for future in futures:
        found, nodes = future.result()
        assert (found.estimates["entry"] >> WORK_SHIFT <= nodes).all()


def test_a_cluster_is_refused_on_a_small_board():
    with pytest.raises(HararyError, match="over 64 empty cells"):
        solve(load_game("tictactoe"), cluster=SimpleNamespace(slots=1))
