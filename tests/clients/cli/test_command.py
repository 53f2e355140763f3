import json
import os

import pytest

from tests.support.command import assert_one_line_mistake, run_harary


def test_help_lists_the_commands_without_importing_numba():
    finished = run_harary("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert all(command in finished.stdout for command in ("serve", "play", "bot", "solve", "games"))
    assert "typer" in finished.stderr
    assert "numba" not in finished.stderr


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [(["slove"], "solve"), (["games", "--jsno"], "--json"), (["games", "ely"], "elly")],
)
def test_a_typing_mistake_gets_one_line(arguments, phrase):
    assert_one_line_mistake(run_harary(*arguments), phrase)


def test_games_lists_and_draws_every_family():
    listed = json.loads(run_harary("games", "--json").stdout)
    gallery = run_harary("games").stdout
    assert {game["family"] for game in listed} == {"board", "hanoi", "river"}
    assert all(game["name"] in gallery for game in listed)
    assert " X\n X X X\n" in run_harary("games", "elly").stdout
