"""Signing out, pressing twice and a closing that comes between do no harm to a mark."""

from tests.support.coursework import BRICKS, TWO_DISKS, begin, marks, own_work, set_task
from tests.support.server_room import open_room, play_moves, start


async def test_signing_out_of_a_pair_leaves_no_return_match_to_wait_for(room):
    teacher, ada, bob = await room.teacher(), await room.join("ada"), await room.join("bob")
    [match] = (await teacher.ask("assign", game="tictactoe", pairing="pairs"))["matches"]
    await ada.ask("sign_out")
    await room.leave(ada)
    work = await own_work(bob, match["assignment"])
    assert (work["match"], work["attempts_left"]) == (None, 1)
    await room.join("ada")


async def test_signing_out_of_a_race_frees_the_name_while_the_partner_goes_on(room):
    teacher, ada, bob = await room.teacher(), await room.join("ada"), await room.join("bob")
    [match] = (await teacher.ask("assign", game="hanoi:disks=2", pairing="pairs"))["matches"]
    await play_moves(match["match"], [ada], TWO_DISKS)
    await ada.ask("sign_out")
    await room.leave(ada)
    await room.join("ada")
    await play_moves(match["match"], [bob], TWO_DISKS)
    assert await marks(teacher) == {"ada": [1], "bob": [1]}


async def test_signing_out_does_not_resign_last_weeks_work():
    async with open_room(abandon_seconds=0.01) as room:
        teacher, ada = await room.teacher(), await room.join("ada")
        assignment = await set_task(teacher, options={"start": True})
        # This one began last, so the assignment has waited even longer.
        await ada.result(await start(ada, "hanoi"))
        await ada.ask("sign_out")
        await room.leave(ada)
        ada = await room.join("ada")
        await play_moves(await begin(ada, assignment), [ada], TWO_DISKS)
        assert await marks(teacher) == {"ada": [1]}


async def pairing_class(room):
    teacher, ada, engine = await room.teacher(), await room.join("ada"), await room.engine()
    task = {"mode": "pairing", "seat": "second", "attempts": 2}
    return teacher, ada, engine, await set_task(teacher, "fatty:board=plane", **task)


async def report_no_gap(engine, job):
    report = {"type": "pairing", "game": "fatty:board=plane", "board": "fatty", "moves": []}
    report |= {"against": "first", "needed": 1, "uncovered": [], "text": "bricks", **BRICKS}
    await engine.send("job_done", job=job["job"], report=report)


async def test_a_pairing_that_is_handed_in_twice_uses_one_attempt(room):
    _, ada, engine, assignment = await pairing_class(room)
    for _ in range(2):
        await ada.send("hand_in", assignment=assignment, **BRICKS)
        await report_no_gap(engine, await engine.expect("study_job"))
        await ada.expect("pairing")
    work = await own_work(ada, assignment)
    assert (work["mark"], work["attempts_left"]) == (1, 1)


async def test_a_pairing_that_came_in_time_counts_though_it_is_checked_after_closing(room):
    teacher, ada, engine, assignment = await pairing_class(room)
    await ada.send("hand_in", id="in time", assignment=assignment, **BRICKS)
    job = await engine.expect("study_job")
    await teacher.ask("change_assignment", assignment=assignment, open=False)
    await report_no_gap(engine, job)
    assert (await ada.expect(None, id="in time"))["type"] == "pairing"
    assert await marks(teacher) == {"ada": [1]}
    assert await ada.refusal("hand_in", assignment=assignment, **BRICKS) == "assignment_closed"


async def test_a_fault_of_the_engine_earns_no_mark_and_uses_no_attempt(room):
    teacher, ada, engine = await room.teacher(), await room.join("ada"), await room.engine()
    assignment = await set_task(teacher, "tictactoe")
    match = await begin(ada, assignment)
    await play_moves(match, [ada, engine], ["a1", "b2", "c3"])
    await engine.ask("resign", match=match)
    work = await own_work(ada, assignment)
    assert (work["mark"], work["attempts_left"]) == (None, 1)
