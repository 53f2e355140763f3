"""docs/protocol.md and the schema say what the code does."""

import json
import re
import shutil
from typing import get_args

import msgspec
import pytest

from harary_engine.games import example_games, load_game
from harary_protocol.codec import decode_request
from harary_protocol.messages import ErrorCode, Feature, Start, State
from harary_protocol.messages.families import STARTS, STATES
from harary_protocol.schema import REFERENCE_MARKER, write_docs
from harary_protocol.server import Limits
from harary_protocol.server.limits import MIB
from tests.support.server_room import DOCS, validator

GUIDE = (DOCS / "protocol.md").read_text(encoding="utf-8").partition(REFERENCE_MARKER)[0]
VARIANTS = ["el:grid=hex,wrap=torus", "hanoi:graph=star,pegs=4", "jealous-husbands:island=optional"]


def section(heading):
    return GUIDE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def test_the_generated_files_are_current(tmp_path):
    shutil.copy(DOCS / "protocol.md", tmp_path)
    write_docs(tmp_path)
    for name in ("protocol.md", "protocol.schema.json"):
        written, kept = ((d / name).read_text(encoding="utf-8") for d in (tmp_path, DOCS))
        assert written.splitlines() == kept.splitlines(), "python -m harary_protocol.schema docs"


def test_every_error_code_is_explained():
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section("Errors"), re.MULTILINE))
    assert set(re.findall(r"\w+", first_cells)) == {"code", *get_args(ErrorCode)}


def test_the_stated_limits_are_the_real_ones():
    limits, stated = Limits(), section("Limits")
    for phrase in (
        f"| {limits.message_bytes // MIB} MiB | closed",
        f"{limits.messages_a_second} a second, after a burst of {limits.message_burst:,}",
        f"| {limits.unread_bytes // MIB} MiB | dropped",
        f"{limits.hello_seconds} seconds, and {limits.hellos} attempts",
        f"ping | {limits.keepalive_seconds} seconds",
        f"{limits.connections:,}, and {limits.connections_an_address:,} from one address",
        f"{limits.matches:,}, and {limits.matches_a_player} for one player",
        f"| {limits.analyses_a_player} for one player",
    ):
        assert phrase in stated
    assert f"for {limits.abandon_seconds // 60} minutes" in section("Clocks")
    assert f"last for {limits.return_seconds} seconds" in section("Clients for people")


def test_every_feature_is_explained():
    explained = re.findall(r"^\| `(\w+)` \|", section("Clients for people"), re.MULTILINE)
    assert explained == list(get_args(Feature))


def test_each_family_describes_itself_as_documented():
    for game in [*example_games(), *map(load_game, VARIANTS)]:
        for described, kind, message in (
            (game.describe(), STARTS[game.family], Start),
            (game.start().describe(), STATES[game.family], State),
        ):
            assert msgspec.to_builtins(msgspec.convert(described, kind)) == described
            assert described.keys().isdisjoint({"type", *message.__struct_fields__})


@pytest.mark.parametrize(
    "message",
    [
        {"type": "move", "match": "m", "move": "a1"},
        {"type": "move", "match": "m", "ply": -1, "move": "a1"},
        {"type": "hello", "protocol": 1, "nickname": "ada"},
        {"type": "welcome", "token": "t"},
    ],
)
def test_the_schema_refuses_bad_requests(message):
    assert not validator("Request").is_valid(message)


async def test_the_first_game_goes_as_printed(room):
    engine, ada, match = await room.engine(), await room.connect(), None
    for direction, text in re.findall(r"^([<>]) (.*)", section("A first game"), re.MULTILINE):
        printed = json.loads(text)
        if "match" in printed and match:
            printed["match"] = match
        if direction == ">":
            validator("Request").validate(printed)
            decode_request(printed)
            await ada.socket.send(json.dumps(printed))
            continue
        sent = await ada.receive()
        match = sent.get("match")
        made_up = {key: sent[key] for key in ("token", "match") if key in printed}
        assert sent == sent | printed | made_up
        if sent.get("ply") == 0:
            await engine.send("move", match=match, ply=0, move="b2")
    assert sent["ply"] == 2
