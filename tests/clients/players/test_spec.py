import re
import sys

import pytest

from harary_clients.players.spec import parse_player
from harary_clients.players.submissions import find_players
from harary_engine import HararyError
from tests.support.tournament_bots import FIRST_LEGAL, function_bot, program_bot, write_files

PYTHON = f'"{sys.executable}"'


@pytest.mark.parametrize(
    ("text", "kind", "name"),
    [
        ("engine", "builtin", "engine"),
        (" Engine : Threads=2, LEVEL=3", "builtin", "engine:level=3,threads=2"),
        ("weak=engine:level=1", "builtin", "weak"),
        ("engine.py", "python", "engine.py"),
        ("my bot.py", "python", "my bot"),
        ("lines.py", "program", "lines"),
        (f"{PYTHON} lines.py --depth=3", "program", "lines"),
        (f"deep={PYTHON} lines.py --depth=9", "program", "deep"),
        ("./pbrain-wine", "gomocup", "pbrain-wine"),
        (f"gomocup:{PYTHON} lines.py", "gomocup", "lines"),
        ("remote:Ada L", "remote", "Ada L"),
    ],
)
def test_each_form_of_player(tmp_path, text, kind, name):
    files = {"engine.py": FIRST_LEGAL, "my bot.py": FIRST_LEGAL, "lines.py": program_bot()}
    write_files(tmp_path, files | {"pbrain-wine": "", "engine": ""})
    spec = parse_player(text, tmp_path)
    assert (spec.kind, spec.name) == (kind, name)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("gredy", "did you mean greedy?"),
        ("engine:level=11", "level must be a whole number from 1 to 10"),
        ("random:level=1", "random has no option 'level'"),
        ("absent.py", "there is no file 'absent.py'"),
        ("no-such-program --fast", "nor a program 'no-such-program'"),
        ("python 'bot.py", "unclosed quotation mark"),
        ("ada=remote:bob", "keeps its own name"),
        ("", "there is no player ''"),
        ("x" * 5000, "there is no player"),
    ],
)
def test_a_mistake_is_named(text, phrase):
    with pytest.raises(HararyError, match=re.escape(phrase)):
        parse_player(text)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("from sys import stdin\nfor line in stdin: pass", "program"),
        ("import json\nwhile True: json.loads(input())", "program"),
        (function_bot(top="import json\ndef layer(input): return json.loads(input)"), "python"),
    ],
)
def test_a_python_file_is_a_program_only_if_it_reads_its_own_input(tmp_path, source, kind):
    assert parse_player(*write_files(tmp_path, {"bot.py": source})).kind == kind


def test_a_bare_name_may_be_a_player_on_the_server():
    assert parse_player("sh", bare_name_is_remote=True).kind == "remote"


def test_a_folder_has_an_entrant_for_each_bot_and_none_for_helpers(tmp_path):
    write_files(
        tmp_path,
        {
            "alice.py": function_bot(top="import search\nfrom shared import tables"),
            "search.py": "def best_move(position):\n    return None\n",
            "shared/tables.py": "SIZE = 3\n",
            "borrower.py": "from alice import move\n",
            "classy.py": "class Mine:\n    def choose_move(self, state):\n        pass\n",
            "typo.py": "def move(state)\n",
            "notes.py": "def area(width, height):\n    pass\n",
            "README.md": "Hand in by Friday.",
            "._alice.py": "\0",
            "__MACOSX/alice.py": FIRST_LEGAL,
            "results/tournament.json": "{}",
            "bob/Bot.TOML": '\ufeffName = "Bob B"\r\n\r\nRUN = "play.py"\r\n',
            "bob/play.py": FIRST_LEGAL,
            "carol/main.py": FIRST_LEGAL,
            "carol/older.py": FIRST_LEGAL,
            "dave/a.py": FIRST_LEGAL,
            "dave/b.py": FIRST_LEGAL,
            "erin/bot.toml": 'name = "Erin"\nrnu = "./bot"\n',
        },
    )
    players = find_players(str(tmp_path))
    problems = {player.name: player.problem for player in players}
    assert [name for name, problem in problems.items() if not problem] == [
        *("alice", "Bob B", "borrower", "carol", "classy", "typo")
    ]
    assert "which is the bot, a.py or b.py?" in problems["dave"]
    assert "line 2: there is no setting 'rnu'; did you mean run?" in problems["erin"]
    assert "notes.py defines no move(state)" in problems["notes"]


def test_only_programs_are_entrants_and_what_looks_like_an_entry_keeps_its_row(tmp_path):
    files = {
        "ada.js": "const search = require('./search'); const board = require('./lib/board.js');",
        "search.js": "",
        "lib/board.js": "",
        "unzipped": "#!/bin/sh\n",
        "LICENSE": "On a USB stick, every file may be run.",
        "bob.cpp": "int main() {}",
        "carol.zip": "",
        "dave.py": function_bot(top="import random"),
        "random.py": "def move(state)\n",
    }
    write_files(tmp_path, files)
    (tmp_path / "LICENSE").chmod(0o755)
    players = find_players(str(tmp_path))
    assert {player.name: player.problem for player in players} == {
        **dict.fromkeys(["ada", "bob", "dave", "random.py", "unzipped"], ""),
        "carol": "carol.zip is damaged or is no archive; zip it again",
    }


def test_no_submission_takes_the_name_of_a_built_in(tmp_path):
    files = {"engine/bot.py": FIRST_LEGAL, "greedy": "#!", "x/bot.toml": 'name = "Engine:level=9"'}
    write_files(tmp_path, files)
    names = [player.name for player in find_players(str(tmp_path))]
    assert names == ["./engine", "./greedy", "./Engine:level=9"]


def test_a_named_folder_is_one_entrant(tmp_path):
    write_files(tmp_path, {"v1/main.py": FIRST_LEGAL, "v1/older.py": FIRST_LEGAL})
    (player,) = find_players("old=./v1", tmp_path)
    assert (player.name, player.command[-1], player.problem) == ("old", "main.py", "")
