"""The real engine draws, defends, checks and reviews assignments."""

import asyncio

import pytest

from harary_engine import load_game, solve
from tests.support.coursework import BRICKS, TWO_DISKS, TWO_DISKS_SLOWLY, begin, own_work, set_task
from tests.support.server_room import play_moves
from tests.support.wire import Wire


@pytest.fixture
async def group(engine_server, request):
    """A way to set a task for two students alone, with the teacher and those two."""
    teacher, *students = wires = [await Wire.open(engine_server.url) for _ in range(3)]
    names = [f"{request.node.name[-30:]} {number}" for number in (1, 2)]
    await teacher.hello(secret=engine_server.teacher_secret)
    for student, name in zip(students, names, strict=True):
        await student.hello(name)
    await teacher.ask("analyse", game="tictactoe")  # It is answered once the engine is there.

    async def set_for_them(game, **task):
        return await set_task(teacher, game, options={"students": names}, **task)

    yield set_for_them, *wires
    await asyncio.gather(*(wire.close() for wire in wires))


async def play_out(student, match, choose):
    """Returns the states in which it was the student's turn."""
    turns = []
    while not (state := await student.expect("state", match=match))["result"]:
        if state["your_turn"]:
            turns.append(state)
            position = load_game(state["game"]).position(state["moves"])
            await student.send("move", match=match, ply=state["ply"], move=choose(position))
    return turns


def best(position):
    return solve(position, shortest=True).best_move


async def test_each_has_a_win_of_their_own_against_the_longest_defence(group):
    set_for_them, _, *students = group
    assignment = await set_for_them("elly:board=4x4", depth=3, level=1)
    games = [await play_out(s, await begin(s, assignment), best) for s in students]
    assert [len(turns) for turns in games] == [3, 3]
    assert games[0][0]["board"] != games[1][0]["board"]
    assert (await own_work(students[0], assignment))["mark"] == 1


async def test_each_has_a_scramble_of_their_own_and_keeps_it(group):
    set_for_them, _, ada, bob = group
    assignment = await set_for_them("hanoi:disks=4", depth=7, attempts=2)
    given_up = await ada.ask("resign", match=await begin(ada, assignment))
    bobs, adas = [await play_out(s, await begin(s, assignment), best) for s in (bob, ada)]
    assert given_up["game"] == adas[0]["game"] != bobs[0]["game"]
    for student in (ada, bob):
        work = await own_work(student, assignment)
        assert (work["mark"], work["cost"], work["optimum"]) == (1, 7, 7)


async def test_a_pairing_is_checked_and_marked(group):
    set_for_them, _, ada, _ = group
    assignment = await set_for_them("fatty:board=plane", mode="pairing", seat="second", attempts=2)
    half = BRICKS | {"pairs": BRICKS["pairs"][:1]}
    draft = await ada.ask("hand_in", assignment=assignment, draft=True, **half)
    assert draft["pairs"] and not draft["uncovered"]
    assert (await ada.ask("hand_in", assignment=assignment, **half))["uncovered"]
    assert not (await ada.ask("hand_in", assignment=assignment, **BRICKS))["uncovered"]
    assert await ada.refusal("hand_in", assignment=assignment, **BRICKS) == "no_attempts"
    work = await own_work(ada, assignment)
    assert [attempt["mark"] for attempt in work["attempts"]] == [0, 1]


async def test_the_teacher_sees_where_most_went_wrong(group):
    set_for_them, teacher, ada, bob = group
    assignment = await set_for_them("hanoi:disks=2")
    await play_moves(await begin(ada, assignment), [ada], TWO_DISKS_SLOWLY)
    await play_moves(await begin(bob, assignment), [bob], ["AC", "CA", *TWO_DISKS])
    while (found := await teacher.ask("get_mistakes", assignment=assignment))["pending"]:
        await asyncio.sleep(0.05)
    assert found["students"] == 2
    positions = [(p["moves"], p["students"], p["better"]) for p in found["positions"]]
    assert positions[0] == ([], 2, "AB") and positions[1][:2] == (["AC"], 1)
