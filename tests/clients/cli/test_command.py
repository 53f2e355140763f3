import json
import os
import pkgutil
import re
from importlib.metadata import version

import pytest

from harary_clients import cli
from tests.support.command import assert_one_line_mistake, run_harary


def test_help_lists_the_commands_without_importing_numba():
    finished = run_harary("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    modules = {module.name for module in pkgutil.iter_modules(cli.__path__)} - {"shared"}
    assert set(re.findall(r"^│ (\w+)  ", finished.stdout, re.MULTILINE)) == modules
    assert re.search(r"For teachers.*\n│ serve ", finished.stdout)
    assert "<bool>" not in finished.stdout
    assert "typer" in finished.stderr
    assert "numba" not in finished.stderr


def test_the_version_is_that_of_the_distribution():
    finished = run_harary("--version")
    assert (finished.returncode, finished.stdout) == (0, f"harary {version('harary')}\n")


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
