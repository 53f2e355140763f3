"""A database of an earlier format is brought up to date whole, or else left as it was."""

import sqlite3
from contextlib import closing

import pytest

from harary_engine import HararyError
from harary_protocol.server import running_server
from harary_protocol.server.database import SCHEMA_VERSION
from tests.release.common import csv_rows, harary
from tests.support.coursework import TWO_DISKS, begin, load_roster, marks, set_task
from tests.support.server_room import open_room, play_moves


def contents(path):
    """The version, and every table's rows."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = lambda cursor, row: dict(sqlite3.Row(cursor, row))
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        tables = {
            table["name"]: database.execute(f"SELECT * FROM {table['name']}").fetchall()
            for table in names
        }
        return database.execute("PRAGMA user_version").fetchone()["user_version"], tables


async def test_every_stored_value_is_still_there(release):
    _, before = contents(release / "class.db")
    async with running_server(database=release / "class.db"):
        pass
    version, after = contents(release / "class.db")
    assert version == SCHEMA_VERSION
    for name, rows in before.items():
        for old, new in zip(rows, after[name], strict=True):
            assert old.items() <= new.items()


async def test_a_migration_that_fails_at_its_last_step_changes_nothing(release):
    path = release / "class.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE work_by_player (in_the_way)")
    before = contents(path)
    with pytest.raises(HararyError, match="work_by_player"):
        async with running_server(database=path):
            pass
    assert contents(path) == before


def test_an_export_leaves_the_file_for_the_release_that_is_serving_it(release):
    before = contents(release / "class.db")
    rows = csv_rows(harary("export", "marks", "--db", release / "class.db"))
    assert [row["name"] for row in rows] == ["ada", "bob", "removed", "生徒"]
    assert contents(release / "class.db") == before


async def test_the_old_class_gains_numbers_and_marks_with_its_old_codes(release):
    old = {
        r["name"]: r["code"] for r in csv_rows((release / "exports/codes.csv").read_text("utf-8"))
    }
    async with open_room(release / "class.db") as room:
        teacher = await room.teacher()
        codes = await load_roster(teacher, "id,name\n1001,ada\n1002,生徒\n")
        assert (codes["ada"], codes["生徒"]) == (old["ada"], old["生徒"])
        ada = await room.join(code=old["ada"])
        await play_moves(await begin(ada, await set_task(teacher)), [ada], TWO_DISKS)
        assert await marks(teacher) == {"ada": [1], "生徒": [None]}
        best = (await teacher.ask("get_standings"))["standings"][0]
        assert (best["name"], best["number"], best["points"]) == ("ada", "1001", 3.5)
