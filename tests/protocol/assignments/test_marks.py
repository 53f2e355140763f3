"""Only assignments count, and each student is marked on their own work."""

import time

import pytest

from tests.support.coursework import (
    TWO_DISKS,
    TWO_DISKS_SLOWLY,
    begin,
    marks,
    own_work,
    set_task,
    table,
)
from tests.support.server_room import DRAW, FIRST_WINS, open_room, play_moves, start


async def class_of(room, *names):
    return await room.teacher(), *[await room.join(name) for name in names]


async def paired(teacher, students, game):
    """The assignment, its match, and the students in the order of their seats."""
    [match] = (await teacher.ask("assign", game=game, pairing="pairs"))["matches"]
    by_name = {student.welcome["name"]: student for student in students}
    return match["assignment"], match["match"], *(by_name[name] for name in match["players"])


def name(student):
    return student.welcome["name"]


async def test_other_games_and_rematches_change_no_mark(room):
    teacher, ada, bob = await class_of(room, "ada", "bob")
    adas, bobs = (await teacher.ask("assign", game="hanoi:disks=2", pairing="solo"))["matches"]
    await ada.ask("resign", match=adas["match"])
    await play_moves(bobs["match"], [bob], TWO_DISKS)
    for _ in range(3):
        await play_moves(await start(ada, "hanoi:disks=1"), [ada], ["AC"])
    rematch = await ada.ask("rematch", match=adas["match"])
    await play_moves(rematch["match"], [ada], TWO_DISKS)
    await teacher.ask("assign", game="hanoi:disks=2", pairing="solo", practice=True)
    assert await marks(teacher) == {"ada": [0], "bob": [1]}
    assert await ada.refusal("begin_attempt", assignment=adas["assignment"]) == "no_attempts"
    standings = (await teacher.ask("get_standings"))["standings"]
    assert [(row["name"], row["points"]) for row in standings] == [("ada", 4), ("bob", 1)]


async def test_a_late_student_gets_the_game_and_nobody_gets_a_second(room):
    teacher, ada = await class_of(room, "ada")
    [first] = (await teacher.ask("assign", game="hanoi:disks=2", pairing="solo"))["matches"]
    late = await room.join("late")
    [listed] = (await late.ask("get_assignments", follow=True))["assignments"]
    assert (listed["open"], listed["work"]["attempts_left"]) == (True, 1)
    await play_moves(await begin(late, listed["assignment"]), [late], TWO_DISKS)
    while (await late.expect("assignments"))["assignments"][0]["work"]["mark"] is None:
        pass
    assert await begin(ada, listed["assignment"]) == first["match"]
    assert await marks(teacher) == {"ada": [None], "late": [1]}


async def test_chosen_students_get_it_even_if_they_are_away(room):
    teacher, ada, bob = await class_of(room, "ada", "bob")
    await room.leave(ada)
    typo = await teacher.ask("set_assignment", task={"game": "elly"}, students=["adda"])
    assert "did you mean ada?" in typo["message"]
    assignment = await set_task(teacher, options={"students": ["ada"], "start": True})
    assert (await bob.ask("get_assignments"))["assignments"] == []
    assert await bob.refusal("begin_attempt", assignment=assignment) == "forbidden"
    await begin(await room.join(token=ada.welcome["token"]), assignment)
    await teacher.ask("change_assignment", assignment=assignment, students=["bob"])
    await begin(bob, assignment)


async def test_last_weeks_game_neither_hides_the_new_one_nor_is_lost_by_absence():
    async with open_room(abandon_seconds=0.01) as room:
        teacher, ada = await class_of(room, "ada")
        old = await set_task(teacher, options={"start": True})
        new = await set_task(teacher, "hanoi:disks=1", options={"start": True})
        listed = (await ada.ask("get_assignments"))["assignments"]
        assert [each["assignment"] for each in listed] == [new, old]
        # This one began last, so the others have waited even longer.
        assert (await ada.result(await start(ada, "hanoi")))["reason"] == "abandoned"
        await room.leave(ada)
        ada = await room.join("ada")
        await play_moves(await begin(ada, new), [ada], ["AC"])
        await teacher.ask("change_assignment", assignment=old, open=False)
        assert (await ada.result(listed[1]["work"]["match"]))["reason"] == "aborted"
        assert await marks(teacher) == {"ada": [None, 1]}


async def test_a_stopped_race_marks_the_one_who_had_solved_it(room):
    teacher, *students = await class_of(room, "ada", "bob")
    assignment, match, solver, other = await paired(teacher, students, "hanoi:disks=2")
    await play_moves(match, [other], ["AB"])
    await play_moves(match, [solver], TWO_DISKS)
    assert (await own_work(solver, assignment))["mark"] == 1
    await teacher.ask("end_match", match=match)
    assert await marks(teacher) == {name(solver): [1], name(other): [None]}
    assert (await own_work(other, assignment))["attempts_left"] == 1
    [row] = await table(teacher, "results")
    assert (row["moves"], row["first_moves"], row["second_moves"]) == ("4", "3", "1")


async def test_a_racer_goes_on_alone_when_the_partner_resigns(room):
    teacher, *students = await class_of(room, "ada", "bob")
    assignment, match, quitter, other = await paired(teacher, students, "hanoi:disks=2")
    assert (await quitter.ask("resign", match=match))["result"] is None
    assert await marks(teacher) == {name(quitter): [0], name(other): [None]}
    await play_moves(match, [other], TWO_DISKS_SLOWLY)
    work = await own_work(other, assignment)
    assert (work["mark"], work["cost"]) == (1, 4)


async def test_a_pair_is_marked_on_both_sides_and_a_walkover_is_no_win(room):
    teacher, *students = await class_of(room, "ada", "bob")
    _, match, one, two = await paired(teacher, students, "tictactoe")
    await play_moves(match, [one, two], FIRST_WINS)
    await play_moves((await one.expect("start", seat="second"))["match"], [two, one], DRAW)
    assert await marks(teacher) == {name(one): [0.75], name(two): [0.25]}
    await one.drain(), await two.drain()
    assignment, match, quitter, other = await paired(teacher, students, "tictactoe")
    await quitter.ask("resign", match=match)
    await quitter.ask("resign", match=(await quitter.expect("start", seat="second"))["match"])
    work = await own_work(other, assignment)
    assert (work["mark"], work["attempts_left"]) == (None, 1)
    assert (await own_work(quitter, assignment))["mark"] == 0


async def test_the_engine_takes_over_from_a_partner_who_has_left(room):
    teacher, *students = await class_of(room, "ada", "bob")
    engine = await room.engine()
    assignment, match, stayer, leaver = await paired(teacher, students, "tictactoe")
    await play_moves(match, [stayer, leaver], FIRST_WINS[:3])
    await room.leave(leaver)
    [taken] = (await teacher.ask("replace_partner", match=match, leaver=name(leaver)))["matches"]
    assert taken["players"] == [name(stayer), "engine"]
    await engine.expect("state", match=taken["match"], moves=FIRST_WINS[:3], your_turn=True)
    await play_moves(taken["match"], [stayer, engine], FIRST_WINS[3:], ply=3)
    back = await stayer.expect("start", players=["engine", name(stayer)], opening=[])
    await play_moves(back["match"], [engine, stayer], DRAW)
    assert await marks(teacher) == {name(stayer): [0.75], name(leaver): [None]}
    await begin(await room.join(token=leaver.welcome["token"]), assignment)
    assert (await teacher.ask("remove_player", name=name(leaver)))["students"][0]["removed"]


async def test_a_racer_who_has_left_loses_no_attempt(room):
    teacher, *students = await class_of(room, "ada", "bob")
    assignment, match, stayer, leaver = await paired(teacher, students, "hanoi:disks=2")
    await teacher.ask("replace_partner", match=match, leaver=name(leaver))
    assert (await play_moves(match, [stayer], TWO_DISKS))["result"]["reason"] == "solved"
    await play_moves(await begin(leaver, assignment), [leaver], TWO_DISKS)
    assert await marks(teacher) == {"ada": [1], "bob": [1]}


async def test_the_best_attempt_counts_unless_it_is_struck(room):
    teacher, ada = await class_of(room, "ada")
    assignment = await set_task(teacher, attempts=3)
    await play_moves(await begin(ada, assignment), [ada], TWO_DISKS_SLOWLY)
    await play_moves(await begin(ada, assignment), [ada], TWO_DISKS)
    await ada.ask("resign", match=await begin(ada, assignment))
    work = await own_work(ada, assignment)
    assert (work["mark"], work["cost"], work["attempts_left"]) == (1, 3, 0)
    result = {"assignment": assignment, "student": "ada"}
    assert await ada.refusal("strike", **result) == "forbidden"
    await teacher.ask("strike", **result, attempt=work["attempts"][1]["attempt"])
    assert (await own_work(ada, assignment))["cost"] == 4
    await teacher.ask("strike", **result)
    assert await marks(teacher) == {"ada": [None]}
    await teacher.ask("strike", **result, struck=False)
    assert await own_work(ada, assignment) == work


async def test_reopening_gives_one_student_one_attempt_at_a_closed_assignment(room):
    teacher, ada, bob = await class_of(room, "ada", "bob")
    assignment = await set_task(teacher, attempts=5)
    await ada.ask("resign", match=await begin(ada, assignment))
    await teacher.ask("change_assignment", assignment=assignment, open=False)
    for _ in range(2):
        await teacher.ask("reopen", assignment=assignment, student="ada")
    await play_moves(await begin(ada, assignment), [ada], TWO_DISKS)
    for student in (ada, bob):
        assert await student.refusal("begin_attempt", assignment=assignment) == "assignment_closed"
    assert await marks(teacher) == {"ada": [1], "bob": [None]}
    await teacher.ask("delete_assignment", assignment=assignment)
    assert await marks(teacher) == {"ada": [], "bob": []}
    assert len(await table(teacher, "results")) == 2


async def test_work_and_deadlines_outlast_a_restart(tmp_path, monkeypatch):
    now = time.time()
    async with open_room(tmp_path / "db") as room:
        teacher, ada = await class_of(room, "ada")
        past = {"task": {"game": "elly"}, "deadline": now - 1}
        assert await teacher.refusal("set_assignment", **past) == "bad_request"
        soon, later = [await set_task(teacher, options={"deadline": now + s}) for s in (3600, 7200)]
        overdue, resumed = await begin(ada, soon), await begin(ada, later)
        await play_moves(resumed, [ada], TWO_DISKS[:1])
    monkeypatch.setattr(time, "time", lambda: now + 4000)
    async with open_room(tmp_path / "db") as room:
        teacher, ada = await room.teacher(), await room.join(token=ada.welcome["token"])
        assert (await ada.result(overdue))["reason"] == "aborted"
        assert await ada.refusal("begin_attempt", assignment=soon) == "assignment_closed"
        await play_moves(await begin(ada, later), [ada], TWO_DISKS[1:], ply=1)
        await ada.ask("get_assignments", follow=True)
        monkeypatch.setattr(time, "time", lambda: now + 8000)
        while (await ada.expect("assignments"))["assignments"][0]["open"]:
            pass
        assert await marks(teacher) == {"ada": [None, 1]}
        opened = (await teacher.ask("change_assignment", assignment=soon, open=True))["assignment"]
        assert (opened["open"], opened["deadline"]) == (True, None)


async def test_the_exports_have_the_moves_beside_the_optimum(room):
    teacher, ada = await class_of(room, "ada")
    engine = await room.engine()
    puzzle = await set_task(teacher, title="=Towers", moves=["AB"])
    job = await engine.expect("job", moves=["AB"])
    found = {"result": "solved", "length": 2, "optimal": True}
    await engine.ask("job_done", job=job["job"], findings=found)
    await play_moves(await begin(ada, puzzle), [ada], ["BA", *TWO_DISKS], ply=1)
    held = await set_task(teacher, "tictactoe", title="total", goal="draw")
    await play_moves(await begin(ada, held), [ada, engine], DRAW)
    [row] = await table(teacher, "marks")
    assert list(row.items()) == [
        *(("id", ""), ("name", "ada")),
        *(("'=Towers", "1.0"), ("'=Towers: moves", "5"), ("'=Towers: optimum", "3")),
        *(("total (2)", "1.0"), ("total", "2.0")),
    ]
    results = [(row["assignment"], row["optimum"]) for row in await table(teacher, "results")]
    assert results == [("'=Towers", "3"), ("total", "")]


async def test_every_finished_game_is_reached_by_paging(room):
    ada = await room.join("ada")
    played = [await start(ada, "hanoi:from=C") for _ in range(52)]
    first = await ada.ask("get_matches")
    last = await ada.ask("get_matches", before=first["matches"][-1]["match"])
    assert (first["more"], last["more"]) == (True, False)
    assert [each["match"] for each in first["matches"] + last["matches"]] == played[::-1]


@pytest.mark.parametrize(
    ("task", "code"),
    [
        ({"game": "elly", "mode": "solo"}, "bad_request"),
        ({"game": "hanoi", "mode": "pairing"}, "bad_request"),
        ({"game": "fatty:board=plane"}, "bad_game"),
        ({"game": "elly", "mode": "pairs", "depth": 2}, "bad_request"),
        ({"game": "tictactoe", "moves": FIRST_WINS}, "bad_request"),
        ({"game": "elly", "moves": ["a1", "a1"]}, "illegal_move"),
        ({"game": "elly", "depth": 2}, "analysis_failed"),
    ],
)
async def test_a_task_that_cannot_be_done_is_not_set(room, task, code):
    teacher = await room.teacher()
    assert await teacher.refusal("set_assignment", task=task) == code
    assert (await teacher.ask("get_assignments"))["assignments"] == []
