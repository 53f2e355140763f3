"""Tournament folders, their settings, and game records, from each earlier release."""

import json

import pytest

from tests.release.common import assert_holds, csv_rows, harary, json_lines, read_json


def resume(release, name):
    return json.loads(harary("tournament", release / "tournaments" / f"{name}.toml", "--json"))


def test_a_finished_tournament_gives_its_results_and_plays_nothing(release):
    folder = release / "tournaments" / "finished"
    games, table = (folder / "games.jsonl").read_bytes(), folder / "standings.csv"
    old_table, old = table.read_text("utf-8"), read_json(folder.with_suffix(".json"))
    table.unlink()
    new = resume(release, "finished")
    assert_holds(old | {"games_resumed": old["games"]}, new, varying={"out", "tie_breaks"})
    assert_holds(json_lines(games), json_lines((folder / "games.jsonl").read_bytes()))
    assert table.read_text("utf-8").startswith(old_table.splitlines()[0])
    assert_holds(csv_rows(old_table), csv_rows(table.read_text("utf-8")))
    assert (folder / "report.html").exists()


def test_an_interrupted_tournament_plays_only_the_games_that_are_left(release):
    folder = release / "tournaments" / "interrupted"
    old_games = json_lines((folder / "games.jsonl").read_bytes())
    old_header = read_json(folder / "tournament.json")
    results = resume(release, "interrupted")
    games = json_lines((folder / "games.jsonl").read_bytes())
    assert results["games_resumed"] == len(old_games) < len(games)
    assert results["games"] == results["games_planned"] == len(games)
    assert_holds(old_games, games[: len(old_games)])
    assert_holds(old_header, read_json(folder / "tournament.json"), varying={"version"})
    assert set(games[-1]) >= set(old_games[0])
    assert games[-1]["moves"][:2] == old_games[0]["moves"][:2]


def test_unchanged_submissions_keep_their_games_until_a_data_file_changes(release):
    def games_resumed():
        return resume(release, "course/course")["games_resumed"]

    assert games_resumed() == games_resumed() == 6
    choice = release / "tournaments/course/submissions/choice.txt"
    before = choice.read_bytes()
    choice.write_text("0")
    assert games_resumed() == 3
    choice.write_bytes(before)
    assert games_resumed() == 6


def assert_replays(path, number, players, moves):
    shown = " ".join(harary("replay", path, number).split())
    assert all(name in shown for name in players)
    assert shown.endswith(" ".join(["Moves:", *moves]))


@pytest.mark.parametrize("name", ["exports/games.jsonl", "tournaments/finished"])
def test_every_game_in_json_lines_is_replayed(release, name):
    path, games = release / name, []
    for game in json_lines((path / "games.jsonl" if path.is_dir() else path).read_bytes()):
        if "race_moves" in game:
            games += zip(([name] for name in game["players"]), game["race_moves"], strict=True)
        else:
            games.append((game["players"], game["moves"]))
    assert len(harary("replay", path).splitlines()) == len(games) > 0
    for number, (players, moves) in enumerate(games, start=1):
        assert_replays(path, number, players, moves)


def test_every_game_in_sgf_is_replayed(release):
    exported = json_lines((release / "exports" / "games.jsonl").read_bytes())
    path, games = release / "exports" / "games.sgf", [g for g in exported if "k=5" in g["game"]]
    assert len(harary("replay", path).splitlines()) == len(games) > 0
    for number, game in enumerate(games, start=1):
        assert_replays(path, number, game["players"], game["moves"])
