"""A server's database, its exports and its clients' frames, from each earlier release."""

import re

import pytest

from tests.release.common import assert_holds, csv_rows, harary, json_lines
from tests.release.transcripts import ENCODINGS, decoded, exchange, read_transcript
from tests.support.serving import harary_serve

# A new token, the server's port, and English that may be reworded.
VARYING = {"token", "addresses", "message", "summary"}


@pytest.mark.parametrize("encoding", ENCODINGS)
async def test_the_class_comes_back_and_plays_on(release, encoding):
    """The old frames fetch every setting, student and match, and finish the unfinished ones."""
    requests, recorded = read_transcript(release / "frames" / f"{encoding}.jsonl")
    with harary_serve(release / "class.db") as server:
        answers = await exchange(server.url, requests)
    for request, old_frames, new_frames in zip(requests, recorded, answers, strict=True):
        assert {type(frame) for frame in new_frames} == {type(request)}
        old = [message_in(frame) for frame in old_frames]
        known_types = {message["type"] for message in old}
        new = [message for message in map(message_in, new_frames) if message["type"] in known_types]
        for pair in zip(old, new, strict=True):
            allow_for_running_clocks(*pair)
        assert_holds(old, new, VARYING)


def message_in(frame):
    """A table is taken row by row, so that it may gain columns."""
    message = decoded(frame)
    return message | {"text": csv_rows(message["text"])} if message["type"] == "csv" else message


def allow_for_running_clocks(old, new):
    """Only the first player's clock runs in the transcript, and only once that player is back."""
    if old.get("clocks") and old["seat"]:
        assert new["clocks"]["first"] == pytest.approx(old["clocks"]["first"], abs=300)
        new["clocks"]["first"] = old["clocks"]["first"]


def exported(release, what, name):
    old = (release / "exports" / name).read_bytes().decode()
    return old, harary("export", what, "--db", release / "class.db")


@pytest.mark.parametrize("table", ["results", "standings", "codes"])
def test_each_table_is_exported_as_before(release, table):
    old, new = exported(release, table, f"{table}.csv")
    assert new.startswith(old.splitlines()[0])
    # These are in local time. The games' export has them exactly.
    assert_holds(csv_rows(old), csv_rows(new), varying={"started", "ended"})


def test_the_games_are_exported_as_before(release):
    assert_holds(*map(json_lines, exported(release, "games", "games.jsonl")))


def test_sgf_is_exported_as_before(release):
    def games(text):
        """Each game's nodes, but for its local date."""
        return [
            [dict(re.findall(r"\b(?!DT)([A-Z]+)\[(.*?)\]", node)) for node in game.split(";")]
            for game in text.split("(;")[1:]
        ]

    assert_holds(*map(games, exported(release, "sgf", "games.sgf")))


def test_a_round_keeps_its_matches(release):
    old = json_lines((release / "exports" / "games.jsonl").read_text("utf-8"))
    for name in {game["round"] for game in old}:
        new = harary("export", "games", "--db", release / "class.db", "--round", name)
        assert_holds([game for game in old if game["round"] == name], json_lines(new))
