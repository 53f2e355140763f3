import json

import pytest

from harary_clients.records import GameRecord, RecordError, read_games
from harary_engine import load_game
from tests.support.known import outside_file

GOMOKU = load_game("gomoku")


def games(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    return read_games(tmp_path / name)


@pytest.mark.parametrize(
    ("trailer", "players"),
    [("", []), ("-1\r\n", []), ("ada.exe\r\n2nd.exe\r\n-1\r\n1,Freestyle", ["ada.exe", "2nd.exe"])],
)
def test_psq_counts_from_one_at_the_top_left(tmp_path, trailer, players):
    content = "\ufeffPiskvorky 15x15, 11:11, 0\r\n1,1,20\r\n\r\n8,15,0\r\n" + trailer
    assert games(tmp_path, "GAME.PSQ", content) == [GameRecord(GOMOKU, ["a15", "h1"], players)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,1,0", "does not start"),
        ("Piskvorky 15x15\n16,1,0", "line 2: a stone is off"),
        ("Piskvorky 15x15\n1,1,0\n2;2\n3,3,0", "line 4: '2;2'"),
        ("Piskvorky 15x15\n1;1;0", "'1;1;0' is not a stone"),
    ],
)
def test_a_damaged_psq_is_refused(tmp_path, content, cause):
    with pytest.raises(RecordError, match=cause):
        games(tmp_path, "game.psq", content)


def test_sgf_gives_main_lines_and_keeps_the_games_around_a_bad_one(tmp_path):
    first, bad, last = games(
        tmp_path,
        "games.sgf",
        "\ufeff(;GM[1]SZ[15]PB[Zoë]PW[a\\]b]RE[W+R];B[aa](;W[ho])(;W[bb]))\r\n"
        "(;GM[4];B[aa];B[bb])(;SZ[9:7]AB[aa][bb]AW[cc];W[dd])",
    )
    assert first == GameRecord(GOMOKU, ["a15", "h1"], ["Zoë", "a]b"], "second wins")
    assert "game 2: move 2" in str(bad)
    assert last == GameRecord(load_game("gomoku:board=9x7"), ["a7", "c5", "b6", "d4"], [])


def test_a_truncated_sgf_is_refused(tmp_path):
    with pytest.raises(RecordError, match="not a whole SGF file"):
        games(tmp_path, "game.sgf", "(;GM[4];B[aa")


def test_json_lines_keep_the_games_around_a_bad_line(tmp_path):
    record = {"version": 1, "game": "gomoku", "players": ["a", "b"], "moves": ["h8"], "extra": 0}
    resigned = record | {"result": {"winner": "first", "reason": "resign"}}
    lines = [json.dumps(resigned), json.dumps({"version": 2}), json.dumps(record)[:30]]
    good, newer, torn = games(tmp_path, "games.jsonl", "\n".join(lines))
    assert good == GameRecord(GOMOKU, ["h8"], ["a", "b"], "first wins (resign)")
    assert "line 2: this record has the newer format 2" in str(newer)
    assert "line 3" in str(torn)


def test_other_programs_games_are_legal_and_end_as_recorded():
    [record] = read_games(outside_file("gomocup-2011.psq"))
    assert record.players == ["pbrain-hewer2010.exe", "pbrain-gmotor2011.exe"]
    assert record.game.position(record.moves).outcome.reason == "shape"
    records = read_games(outside_file("c-gomoku-cli.sgf"))
    assert len(records) == 30
    for record in records:
        outcome = record.game.position(record.moves).outcome
        winner = outcome and outcome.winner
        assert bool(winner) == ("five connection" in record.result)
        assert record.result.startswith(winner or "")


def test_a_race_in_a_tournaments_folder_gives_a_game_for_each_player(tmp_path):
    race = {"game": "hanoi:disks=1", "players": ["a", "b"], "moves": ["AB", "BC"]}
    race["race_moves"] = [["AB", "BC"], ["AC"]]
    race["result"] = {"winner": "second", "reason": "lower_cost"}
    (tmp_path / "games.jsonl").write_text(json.dumps(race))
    slow, quick = read_games(tmp_path)
    assert (slow.players, slow.moves) == (["a"], ["AB", "BC"])
    assert quick == GameRecord(load_game("hanoi:disks=1"), ["AC"], ["b"], "b wins (lower cost)")
