"""Each parser of harary as a function of bytes, with good inputs for the fuzzer to start from."""

import base64
import gzip
import io
import json
import tempfile
from contextlib import suppress
from pathlib import Path

import msgpack
import numpy as np

from harary_clients.cli.replay.printing import replays
from harary_engine import HararyError, load_game
from harary_engine.games.catalog import example_games
from harary_engine.games.river import from_toml
from harary_engine.games.river.files import to_toml
from harary_engine.games.typed import split_moves, split_name, tidied
from harary_engine.npz import read_arrays
from harary_engine.proofs import verify
from harary_protocol import codec
from harary_protocol.errors import ProtocolError
from harary_protocol.records.openings import read_openings
from harary_protocol.records.reading import read_games
from harary_protocol.records.record import RecordError

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/release/fixtures/v1"
PUZZLE_FILES = [*sorted(ROOT.glob("clients/examples/*.toml")), STORED / "river.toml"]
SCRATCH = tempfile.TemporaryDirectory(prefix="harary-fuzz-")


def as_text(content):
    return content.decode(errors="replace")


def as_file(content, name="input"):
    (path := Path(SCRATCH.name, name)).write_bytes(content)
    return path


def stored(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(STORED.glob(pattern))]


def use(game):
    """A game that loads can be named, drawn, described and played."""
    assert load_game(game.name, game.definition) == game
    str(game), codec.encode(game.describe())
    position = game.start()
    for move in position.legal_moves[:1]:
        str(position.play(move))


def game_name(content):
    use(load_game(as_text(content)))


def moves(content):
    for line in tidied(enumerate(as_text(content).splitlines())):
        name, typed = split_name(line.text)
        game = load_game(name)
        with suppress(HararyError):
            game.start().play(typed)
        position = game.position(split_moves(game, typed))
        assert game.position(position.moves) == position


def river_condition(content):
    pieces = {"farmer": {}, "fox": {"count": 2}, "goose": {"count": 3}}
    definition = {"title": "Farm", "boat": {"seats": 2}, "pieces": pieces}
    definition |= {"groups": {"beasts": ["fox", "goose"]}, "forbid": [{"when": as_text(content)}]}
    use(load_game("river", definition))


def river_file(content):
    use(game := from_toml(as_text(content)))
    assert from_toml(to_toml(game)).describe() == game.describe()


def proof(content):
    verify(as_file(content))


def records(content):
    ending = {b"(": "sgf", b"P": "psq"}.get(content[:1], "jsonl")
    for replay in replays(read_games(as_file(content, f"games.{ending}"))):
        if not isinstance(replay, RecordError):
            replay.game.position(replay.moves)


def openings(content):
    read_openings(as_file(content), load_game("gomoku"))


def frame(content):
    """The bytes as either kind of frame and, if they are JSON, packed as well."""
    frames = [content, as_text(content)]
    with suppress(ValueError, OverflowError, RecursionError):
        frames.append(msgpack.packb(json.loads(content)))
    for each in frames:
        codec.echoes(each)
        for decode in codec.decode_request, codec.decode_reply:
            with suppress(ProtocolError):
                message = decode(each)
                for binary in (True, False) if message else ():
                    codec.encode(message, binary=binary)


def archive(content):
    read_arrays(as_file(content), largest=1 << 20)


def _names():
    others = [
        "animal:shape=xx./.xx,board=5x5,wrap=torus,rules=weak,handicap=1",
        "snaky+elly:board=plane,p=2,q=1",
        "hanoi:from=abca,to=d,pegs=4,graph=linear",
    ]
    return [name.encode() for name in [game.name for game in example_games()] + others]


def _lines_of_play():
    for game in example_games():
        if game.family != "plane":
            position = game.start()
            while position.legal_moves and position.move_count < 3:
                position = position.play(position.legal_moves[0])
            yield " ".join([game.name, *position.moves]).encode()


def _puzzle_files():
    classics = [to_toml(game).encode() for game in example_games() if game.family == "river"]
    return [*classics, *(path.read_bytes() for path in PUZZLE_FILES)]


def _records():
    psq = b"Piskvorky 20x20, 11:11, 0\n10,10,31\n11,11,0\na.exe\nb.exe\n-1\n1,Freestyle\n"
    sgf = b"(;GM[4]SZ[9:7]RE[B+T]TE[time]AB[aa][bb]AW[cc];W[dd](;B[ee])(;B[ff]))"
    games = stored("exports/games.jsonl", "tournaments/interrupted/games.jsonl")
    own_sgf = b"(;RU[mnk:board=9x9,k=5,p=2];B[aa])"
    return [psq, sgf, own_sgf, *stored("exports/games.sgf"), *b"".join(games).splitlines()]


def _frames():
    for pattern, decode in ("frames/json*", str.encode), ("frames/msgpack*", base64.b64decode):
        for line in b"".join(stored(pattern)).splitlines():
            yield from map(decode, filter(None, json.loads(line)))


def _archives():
    for save in np.savez, np.savez_compressed:
        save(file := io.BytesIO(), version=1, cards=np.zeros(2, [("pivot", "<i2", 2)]))
        yield file.getvalue()


TARGETS = {
    "names": (game_name, _names),
    "moves": (moves, _lines_of_play),
    "conditions": (
        river_condition,
        lambda: [b"fox and goose without farmer", b"not (0 < 2*fox + 1 <= beasts or goose = 3)"],
    ),
    "river-files": (river_file, _puzzle_files),
    "pairings": (proof, lambda: stored("proofs/pairing-*")),
    "case-trees": (proof, lambda: stored("proofs/cases-*")),
    "published-cards": (proof, lambda: [b"6 14 0:010 (23 5:403 1)\n7 00 6 6:7G1\n"]),
    "certificates": (proof, lambda: map(gzip.decompress, stored("proofs/*.proof"))),
    "records": (records, _records),
    "openings": (openings, lambda: [b"h8 i9, h10 # one\n0,0, 1,-2\nh8i9"]),
    "frames": (frame, _frames),
    "archives": (archive, _archives),
}
"""For each name, the parser and a function that gives its good inputs."""
