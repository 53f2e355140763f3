"""Holding a small class on a server, to make the database, its exports and the transcripts."""

import shutil
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.common import harary
from tests.release.transcripts import ENCODINGS, exchange, write_transcript
from tests.support.serving import harary_serve
from tests.support.wire import Wire

EXPORTS = {
    "results": "results.csv",
    "standings": "standings.csv",
    "codes": "codes.csv",
    "games": "games.jsonl",
    "sgf": "games.sgf",
}
ROSTER = "name\nada\nbob\n生徒\nremoved\n"
CROSSING = ["keeper+lion", "keeper@near", "goat+keeper"]


async def record_class(folder):
    puzzle = (folder / "river.toml").read_text("utf-8")
    with TemporaryDirectory() as scratch:
        database = Path(scratch, "class.db")
        with harary_serve(database, engine=True) as server:
            requests = await _hold_class(server, puzzle)
        assert not database.with_suffix(".db-wal").exists()
        for name in ("exports", "frames"):
            (folder / name).mkdir()
        shutil.copy(database, folder)
        for what, name in EXPORTS.items():
            harary("export", what, "--db", database, "--out", folder / "exports" / name)
        for name, encode in ENCODINGS.items():
            frames = [encode({"id": number, **each}) for number, each in enumerate(requests)]
            with harary_serve(shutil.copy(database, Path(scratch, f"{name}.db"))) as server:
                answers = await exchange(server.url, frames)
            write_transcript(folder / "frames" / f"{name}.jsonl", frames, answers)


async def _hold_class(server, puzzle):
    """Returns the requests with which everyone comes back to the class and plays on."""
    teacher, ada, bob, third = [await Wire.open(server.url) for _ in range(4)]
    await teacher.hello(secret=server.teacher_secret)
    await teacher.ask("configure", round="Week 1", join_code="otter")
    students = (await teacher.ask("set_roster", csv=ROSTER))["students"]
    codes = {student["name"]: student["code"] for student in students}
    for wire, name in ((ada, "ada"), (bob, "bob"), (third, "生徒")):
        await wire.hello(code=codes[name])
    matches = []

    async def play(players, game, turns, **terms):
        names = [wire.welcome["name"] for wire in players]
        match = (await teacher.ask("create_match", players=names, game=game, **terms))["match"]
        for wire, move in turns:
            await wire.drain()
            await wire.ask("watch", match=match)
            ply = (await wire.expect("state", match=match))["ply"]
            assert (await wire.ask("move", match=match, ply=ply, move=move))["type"] == "state"
        matches.append(match)
        return match

    def by_turns(moves):
        return zip([ada, bob] * 5, moves.split(), strict=False)

    def alone(wire, moves):
        return [(wire, move) for move in moves]

    river = {"definition": tomllib.loads(puzzle)}
    five = by_turns("a1 b1 a2 b2 a3 b3 a4 c5 a5")
    await play([ada, bob], "gomoku:board=5x5", five, clock={"per_move": 600})
    await play([ada, bob], "tic:board=3x2", by_turns("a1 b1 c1 a2 b2 c2"))
    await play([third], "river", alone(third, CROSSING), **river)
    race = [*alone(ada, ["AB", "AC", "BC"]), *alone(bob, ["AC", "CB", "AC", "BC"])]
    await play([ada, bob], "hanoi:disks=2", race)
    await teacher.ask("configure", round="Week 2")
    forfeited = await play([ada, bob], "gomoku:board=6x5", by_turns("b2 c3"))
    await teacher.ask("end_match", match=forfeited, loser="first", detail="left the room")
    practice = await ada.ask(
        "play", game="el:board=3x3", opponent="engine", level=3, practice=True, moves=["a1", "b2"]
    )
    matches.append(practice["match"])
    await ada.ask("resign", match=practice["match"])

    clock = {"total": 3600, "increment": 2}
    board = await play([ada, bob], "tictactoe", by_turns("a1 b1 a2 b2"), clock=clock)
    crossing = await play([third], "river", alone(third, CROSSING[:1]), **river)
    tower = await play([bob], "hanoi:disks=2", alone(bob, ["AB", "AC"]))
    for match in (crossing, tower):
        await teacher.drain()
        await teacher.ask("watch", match=match)
        if not (await teacher.expect("state", match=match))["optimum"]:
            await teacher.expect("optimum", match=match)
    await teacher.ask("remove_player", name="removed")
    await teacher.ask("configure", analysis=False)
    for wire in (teacher, ada, bob, third):
        await wire.close()

    def hello(**fields):
        return {"type": "hello", "protocol": 1, **fields}

    def move(match, ply, move):
        return {"type": "move", "match": match, "ply": ply, "move": move}

    return [
        hello(secret=server.teacher_secret),
        *({"type": kind} for kind in ("get_classroom", "get_lobby", "get_matches")),
        {"type": "get_standings", "round": "Week 1"},
        {"type": "get_csv", "table": "codes"},
        *({"type": "watch", "match": match} for match in matches),
        hello(token=ada.welcome["token"]),
        move(board, 4, "a1"),
        move(board, 3, "a3"),
        move(board, 4, "a3"),
        hello(token=bob.welcome["token"]),
        move(tower, 2, "BC"),
        {"type": "get_position", "game": "river", "toml": puzzle, "moves": CROSSING[:1]},
        hello(code=codes["生徒"]),
        move(crossing, 1, CROSSING[1]),
        move(crossing, 2, CROSSING[2]),
        hello(name="engine", secret=server.engine_secret),
        hello(secret=server.teacher_secret),
        {"type": "get_standings"},
    ]
