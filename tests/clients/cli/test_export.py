import csv
import io
import json

import pytest
from sgfmill import sgf_grammar

from tests.support.command import assert_one_line_mistake, run_harary
from tests.support.server_room import open_room, play_moves, start

NAME = "=花子]\\"
STONES = ["a1", "a2", "b1", "b2", "c1"]


@pytest.fixture
async def database(tmp_path):
    """It belongs to a server that is still running."""
    path = tmp_path / "class.db"
    async with open_room(path) as room:
        hanako, bob = await room.join(NAME), await room.join("bob", accepts=["*"])
        match = await start(hanako, "mnk:board=4x3,k=3", opponent="bob")
        await play_moves(match, [hanako, bob], STONES)
        await (await room.teacher()).ask("configure", round="Week 2")
        race = await start(hanako, "hanoi:disks=1", opponent="bob")
        await play_moves(race, [hanako], ["AB", "BC"])
        await play_moves(race, [bob], ["AC"])
        await start(hanako, "gomoku", opponent="bob")
        yield path


def export(database, *arguments):
    finished = run_harary("export", "--db", database, *arguments)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


async def test_results_and_standings_as_csv(database):
    game, race = csv.DictReader(io.StringIO(export(database).removeprefix("\ufeff")))
    assert (game["winner"], game["game"], game["moves"]) == ("'" + NAME, "mnk:board=4x3,k=3", "5")
    assert (race["winner"], race["first_cost"], race["second_cost"]) == ("bob", "2", "1")
    standings = export(database, "standings", "--round", "Week 2").splitlines()
    assert (standings[0].split(",")[-1], standings[1]) == ("id", "bob,1.0,1,1,0,0,")


async def test_games_as_json_lines(database, tmp_path):
    export(database, "--out", tmp_path / "games.jsonl")
    game, race = map(json.loads, (tmp_path / "games.jsonl").read_bytes().splitlines())
    assert (game["version"], game["players"], game["moves"]) == (1, [NAME, "bob"], STONES)
    assert (race["race_moves"], race["costs"]) == ([["AB", "BC"], ["AC"]], [2, 1])


async def test_k_in_a_row_as_sgf(database):
    [tree] = sgf_grammar.parse_sgf_collection(export(database, "sgf").encode())
    root, *moves = tree.sequence
    assert (root["GM"], root["SZ"], root["RE"]) == ([b"4"], [b"4:3"], [b"B+"])
    assert sgf_grammar.simpletext_value(root["PB"][0]).decode() == NAME
    assert moves[:3] == [{"B": [b"ac"]}, {"W": [b"ab"]}, {"B": [b"bc"]}]


async def test_mistakes_get_one_line_and_write_nothing(database, tmp_path):
    out = tmp_path / "results.csv"
    for arguments, phrase in (
        (["--db", database, "--round", "week 2", "--out", out], "the only choice is Week 2"),
        (["--db", tmp_path / "none.db", "--out", out], "no such file"),
        (["--db", database, "--out", database], "the database itself"),
    ):
        assert_one_line_mistake(run_harary("export", *arguments), phrase)
    assert not out.exists() and not (tmp_path / "none.db").exists()
