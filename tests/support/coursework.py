"""Setting assignments, working on them and reading the marks, over a server's sockets."""

import csv
import io

TWO_DISKS = ["AB", "AC", "BC"]
TWO_DISKS_SLOWLY = ["AC", "CB", "AC", "BC"]
# Bricks in a wall: every square of four cells holds one.
BRICKS = {"period": [2, 2], "pairs": [[[0, 0], [1, 0]], [[1, 1], [2, 1]]]}


async def set_task(teacher, game="hanoi:disks=2", *, options=None, **task):
    """Returns the assignment's identifier. By default, Hanoi is solved alone."""
    task = {"game": game, "mode": "solo" if game.startswith("hanoi") else "engine"} | task
    answer = await teacher.ask("set_assignment", task=task, **options or {})
    assert answer["type"] == "assignment", answer
    return answer["assignment"]["assignment"]


async def begin(student, assignment):
    answer = await student.ask("begin_attempt", assignment=assignment)
    assert answer["type"] == "start", answer
    return answer["match"]


async def own_work(student, assignment):
    listed = (await student.ask("get_assignments"))["assignments"]
    return next(each["work"] for each in listed if each["assignment"] == assignment)


async def marks(teacher):
    """Each student's marks, by name."""
    rows = (await teacher.ask("get_marks"))["rows"]
    return {row["name"]: [work and work["mark"] for work in row["work"]] for row in rows}


async def table(teacher, name):
    text = (await teacher.ask("get_csv", table=name))["text"]
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


async def load_roster(teacher, text, **options):
    """Each student's code, by name."""
    answer = await teacher.ask("set_roster", csv=text, **options)
    assert answer["type"] == "classroom", answer
    return {student["name"]: student["code"] for student in answer["students"]}
