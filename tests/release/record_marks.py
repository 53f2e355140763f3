"""Holding a class with assignments, to make a database, its exports and a lesson file."""

import asyncio
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.common import harary
from tests.support.coursework import BRICKS, TWO_DISKS, begin, load_roster, set_task
from tests.support.server_room import DRAW, play_moves
from tests.support.serving import harary_serve
from tests.support.wire import Wire

TABLES = ("marks", "results", "codes")
ROSTER = "id,name\n2024001,佐藤 翔\n2024002,Ada\n2024003,佐藤 翔\n"
FAR_DEADLINE = 4_000_000_000


async def record_marks(folder):
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        database = Path(scratch, "class.db")
        with harary_serve(database, engine=True) as server:
            lesson = await _hold_class(server)
        shutil.copy(database, folder)
        for table in TABLES:
            harary("export", table, "--db", database, "--out", folder / f"{table}.csv")
    (folder / "lesson.json").write_bytes(lesson.encode())


async def _hold_class(server):
    """Returns the text of its lesson file."""
    teacher, ada, one, other = wires = [await Wire.open(server.url) for _ in range(4)]
    await teacher.hello(secret=server.teacher_secret)
    await teacher.ask("analyse", game="tictactoe")
    await load_roster(teacher, ROSTER + "2024004,Dropped\n")
    for wire, code in zip(wires[1:], (await load_roster(teacher, ROSTER)).values(), strict=True):
        await wire.hello(code=code)

    towers = await set_task(teacher, title="Towers", attempts=2, options={"deadline": FAR_DEADLINE})
    for student in (ada, one):
        await play_moves(await begin(student, towers), [student], TWO_DISKS)
    await teacher.ask("strike", assignment=towers, student=one.welcome["name"])
    await play_moves(await begin(other, towers), [other], TWO_DISKS[:1])
    while (await teacher.ask("get_mistakes", assignment=towers))["pending"]:
        await asyncio.sleep(0.1)

    pair = {wire.welcome["name"]: wire for wire in (ada, one)}
    assigned = await teacher.ask("assign", game="tictactoe", pairing="pairs", players=list(pair))
    [match] = assigned["matches"]
    await play_moves(match["match"], [pair[name] for name in match["players"]], DRAW)
    await teacher.ask("change_assignment", assignment=match["assignment"], open=False)
    await teacher.ask("reopen", assignment=match["assignment"], student="Ada")

    pairing = await set_task(teacher, "fatty:board=plane", mode="pairing", seat="second")
    await ada.ask("hand_in", assignment=pairing, **BRICKS)
    drawn = await set_task(teacher, "tictactoe", title="Win in two", depth=2)
    await ada.ask("resign", match=await begin(ada, drawn))

    tasks = [each["task"] for each in (await teacher.ask("get_marks"))["assignments"]]
    saved = await teacher.ask("save_lesson", lesson={"title": "Week 1", "tasks": tasks})
    for wire in wires:
        await wire.close()
    return saved["text"]


if __name__ == "__main__":
    asyncio.run(record_marks(Path(sys.argv[1])))
