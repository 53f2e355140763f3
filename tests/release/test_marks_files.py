"""A database of version 2, with its assignments, and a lesson file of version 1."""

import json
import shutil
from pathlib import Path

import pytest

from tests.release.common import assert_holds, csv_rows, harary
from tests.support.coursework import TWO_DISKS, begin, marks
from tests.support.server_room import open_room, play_moves


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parent / "fixtures/database-2", tmp_path / "copy")


def rows(folder, table):
    return csv_rows((folder / f"{table}.csv").read_text("utf-8"))


@pytest.mark.parametrize("table", ["marks", "results", "codes"])
def test_each_table_is_exported_as_before(folder, table):
    new = csv_rows(harary("export", table, "--db", folder / "class.db"))
    assert_holds(rows(folder, table), new, varying={"started", "ended"})


async def test_the_class_goes_on_with_its_assignments(folder):
    codes = {row["id"]: row["code"] for row in rows(folder, "codes")}
    text = (folder / "lesson.json").read_text("utf-8")
    async with open_room(folder / "class.db") as room:
        teacher = await room.teacher()
        ada, late = await room.join(code=codes["2024002"]), await room.join(code=codes["2024003"])
        assignments = (await teacher.ask("get_marks"))["assignments"]
        towers, reopened, _, drawn = [each["assignment"] for each in assignments]
        await play_moves(await begin(late, towers), [late], TWO_DISKS[1:], ply=1)
        assert (await marks(teacher))["佐藤 翔 (2024003)"] == [1, None, None, None]
        await begin(ada, reopened)
        assert (await late.ask("begin_attempt", assignment=drawn))["opening"]
        assert (await teacher.ask("get_mistakes", assignment=towers))["students"] == 1
        [lesson] = (await teacher.ask("open_lesson", text=text))["lessons"]
        assert_holds(json.loads(text)["tasks"], lesson["tasks"])
        assert lesson["tasks"] == [each["task"] for each in assignments]
