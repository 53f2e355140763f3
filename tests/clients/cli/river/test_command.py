import json

import pytest
from typer.testing import CliRunner

from harary_clients.cli.river import river
from tests.support.command import assert_one_line_mistake, run_harary
from tests.support.plain_river import EXAMPLES

FOX = "fox-goose-beans"
ZOO = EXAMPLES / "zoo.toml"
BEST = "farmer+goose farmer farmer+fox farmer+goose beans+farmer farmer farmer+goose"


def ask(*arguments):
    return CliRunner().invoke(river, list(map(str, arguments)), catch_exceptions=False)


def answer(*arguments):
    return json.loads(ask(*arguments, "--json").stdout)


def test_a_template_is_a_puzzle_file_that_solves_alike(tmp_path):
    path = tmp_path / "My Puzzle.TOML"
    path.write_text(ask("template", "missionaries").stdout, encoding="utf-8-sig", newline="\r\n")
    found = json.loads(run_harary("solve", path, "--json").stdout)
    assert (found["length"], found["solutions"], found["states"]) == (11, 4, 16)


def test_a_mistake_names_the_file_the_key_and_the_cause(tmp_path):
    path = tmp_path / "zoo.toml"
    path.write_text(ZOO.read_text("utf-8").replace("seats = 3", "seats = 0"), "utf-8")
    finished = run_harary("river", "least-boat", path)
    assert_one_line_mistake(finished, "zoo.toml: boat.seats: expected a whole number from 1")


def test_only_river_puzzles_are_taken():
    assert_one_line_mistake(run_harary("river", "template", "tictactoe"), "not a river puzzle")


def test_listing_solutions():
    listed = ask("solutions", FOX).stdout.splitlines()
    assert len(listed) == 2 and BEST in listed
    first = ask("solutions", "jealous-husbands", "--limit", 3, "--json")
    assert [json.loads(line)["length"] for line in first.stdout.splitlines()] == [11] * 3
    assert "486 optimal solutions" in first.stderr
    assert "11 states" in ask("solutions", "missionaries:n=4").stderr


@pytest.mark.parametrize(
    ("moves", "status", "verdict"),
    [
        (BEST, 0, "Correct and optimal: 7 crossings."),
        (BEST.replace(" farmer ", " farmer farmer farmer ", 1), 0, "off a best path is 3, farmer."),
        ("farmer+goose farmer farmer+fox farmer", 1, "step 4, 'farmer': the fox would eat"),
        ("farmer+goose farmer", 1, "Not finished"),
        (BEST + " farmer", 1, "step 8"),
    ],
)
def test_checking_a_solution(moves, status, verdict):
    finished = ask("check", FOX, *moves.split())
    assert finished.exit_code == status
    assert verdict in finished.stdout


@pytest.mark.parametrize("text", ["1+10 1 1+5, 1; 1+2", "# mine\n1 and 10\n1\n\n1 5\n1\n1, 2\n"])
def test_checking_a_solution_in_a_file(tmp_path, text):
    (path := tmp_path / "mine.txt").write_text(text, encoding="utf-8-sig", newline="\r\n")
    found = answer("check", "bridge", "--file", path)
    assert (found["correct"], found["length"], found["optimum"]) == (True, 19, 17)
    assert found["first_detour"] == 1


def test_whether_a_condition_can_hold():
    assert (
        "on the far bank, after 3 crossings"
        in ask("ever", FOX, "fox and goose", "--where", "far").stdout
    )
    assert (
        "in the boat, after 5"
        in ask("ever", "missionaries", "missionary = 2", "--where", "boat").stdout
    )
    never = answer("ever", FOX, "fox and goose without farmer")
    assert (never["answer"], never["states"]) == (False, 10)
    assert answer("ever", "jealous-husbands:n=20", "wife1", "--time", 60)["moves"] == []


def test_whether_every_solution_passes_through_a_condition():
    assert answer("must-pass", FOX, "(fox and beans) at far and goose at near")["answer"] is True
    found = answer("must-pass", FOX, "fox without beans", "--where", "far")
    assert (found["answer"], found["moves"][2]) == (False, "beans+farmer")
    slow_pair = answer("must-pass", "bridge", "walker5 and walker10", "--where", "boat")
    assert (slow_pair["answer"], slow_pair["every_optimal"], slow_pair["length"]) == (
        False,
        True,
        19,
    )
    assert "no solution" in ask("must-pass", "missionaries:n=4", "cannibal = 9").stdout


def test_the_least_boat_for_the_examples():
    assert answer("least-boat", ZOO)["answer"] == 3
    assert "weight limit of 140" in ask("least-boat", EXAMPLES / "expedition.toml").stdout
