"""The documented objects keep their attributes. test_surface.py has the signatures."""

import pickle
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import harary_engine
from harary_clients.hosting import local_server
from harary_clients.sdk import Bot, State, run
from harary_clients.tournament import Results, Settings, Standing, play_tournament
from harary_engine import Engine, HararyError, Limits, load_game, solve, value_moves
from harary_engine.proofs import CertificateError, verify
from tests.support.wire import Wire

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
GAME = "name title summary family is_puzzle"
POSITION = "game moves last_move move_count turn legal_moves previous outcome cost key"
SOLUTION = "result length optimal lower_bound moves note nodes seconds solutions states paving"
STATE = "legal moves seat seconds position game match result ply your_turn players title"
FAMILIES = {
    "tictactoe": "board stones_left winning_sets",
    "hanoi:disks=2": "pegs goal",
    "fox-goose-beans": "banks boat",
}


def assert_has(value, attributes, kind=object):
    assert isinstance(value, kind)
    assert [name for name in attributes.split() if not hasattr(value, name)] == []


@pytest.mark.parametrize("name", FAMILIES)
def test_games_positions_and_states(name):
    game = load_game(name)
    move = game.start().legal_moves[0]
    position = pickle.loads(pickle.dumps(game.start().play(move)))
    assert_has(game, GAME, harary_engine.Game)
    assert_has(position, POSITION, harary_engine.Position)
    assert {position.key} == {game.position([move]).key}
    state = State.at(position)
    assert_has(state, f"{STATE} {FAMILIES[name]}")
    assert state["moves"] == state.get("moves") == [move]
    assert str(state) == str(position)


def test_a_game_on_the_plane():
    assert_has(load_game("snaky:board=plane"), GAME, harary_engine.Game)


def test_choices_solutions_and_outcomes():
    position, reports = load_game("tictactoe").position(["a1", "b1", "a2", "b2"]), []
    limits = Limits(nodes=1000)
    choice = Engine(table_mb=1).choose(position, limits)
    assert_has(limits, "seconds nodes clock increment")
    assert_has(choice, "line result length optimal score depth nodes seconds", harary_engine.Choice)
    outcome = position.play(choice.move).outcome
    assert isinstance(outcome, harary_engine.Outcome)
    assert (outcome.winner, outcome.reason) == ("first", "shape")
    assert_has(solve(position), SOLUTION, harary_engine.Solution)
    values = value_moves(position)
    assert list(values) == position.legal_moves
    assert (values["a3"].result, values["a3"].length) == ("first", 1)
    solve(load_game("fatty:board=plane"), on_progress=reports.append)
    assert_has(reports[0], "nodes status")


def test_errors(tmp_path):
    with pytest.raises(harary_engine.GameError) as bad_name:
        load_game("no such game")
    with pytest.raises(harary_engine.IllegalMoveError) as bad_move:
        load_game("tictactoe").position(["a1", "a1"])
    for caught in (bad_name, bad_move):
        assert isinstance(caught.value, HararyError)
        assert isinstance(caught.value, ValueError)
    (tmp_path / "notes").write_bytes(b"\x1f\x8b not a proof")
    with pytest.raises(CertificateError):
        verify(tmp_path / "notes")


def test_a_bot_is_run_from_a_script():
    class First(Bot):
        def move(self, state):
            return state.legal[0]

        def game_over(self, state):
            results.append(state.result)

    results = []
    [last] = run(First, "domino:board=2x2", opponent="random", seat="first")
    assert results == [last.result]
    assert (last.result.winner, last.result.reason) == ("first", "shape")


async def test_a_tournament_is_played_in_a_running_loop():
    settings, reports = Settings(game="tictactoe", players=["greedy", "random"]), []
    results = await play_tournament(settings, reports.append)
    fields = "title games games_planned games_resumed standings tie_breaks faults sprt rules out"
    for each in (results, reports[0]):
        assert_has(each, fields, Results)
    fields = "rank name points games wins draws losses byes elo elo_margin buchholz"
    assert_has(results.standings[0], f"{fields} sonneborn_berger faults against", Standing)


async def test_a_local_server_admits_its_teacher_and_its_engine():
    async with local_server(engine=False) as server:
        teacher, engine = await Wire.open(server.url), await Wire.open(server.url)
        assert (await teacher.hello(secret=server.teacher_secret))["role"] == "teacher"
        assert (await engine.hello("engine", secret=server.engine_secret))["role"] == "engine"


@pytest.mark.parametrize(
    ("script", "typed", "answer"), [("harary", "", "Usage"), ("pbrain-harary", "START 15\n", "OK")]
)
def test_the_console_scripts(script, typed, answer):
    target = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]["scripts"][script]
    code = f"import pkgutil; pkgutil.resolve_name({target!r})()"
    command = [sys.executable, "-P", "-c", code]
    assert answer in subprocess.check_output(command, input=typed, encoding="utf-8")
