import pytest

from harary_engine import HararyError
from harary_protocol.server import analysis_queue
from harary_protocol.server.clocks import GameTime
from tests.support.server_room import FIRST_WINS, play_moves, start


async def finish(engine, **findings):
    job = await engine.expect("job")
    await engine.ask("job_done", job=job["job"], findings=findings)
    return job


async def test_a_hint_in_a_practice_game_waits_for_an_engine(room):
    ada, bob, match = await room.pair(practice=True)
    await play_moves(match, [ada, bob], ["a1", "b1"])
    await ada.send("analyse", id="h", match=match)
    job = await finish(await room.engine(), move="b2", result="first")
    assert (job["kind"], job["game"], job["moves"]) == ("hint", "mnk:board=3x3,k=3", ["a1", "b1"])
    assert (await ada.expect("analysis", id="h", match=match))["findings"]["move"] == "b2"


async def test_a_game_that_counts_is_analysed_only_when_it_is_over(room):
    ada, bob, match = await room.pair()
    guest = await room.join()
    copy = await start(ada, "tictactoe", opponent="engine", practice=True, moves=["a1"])
    for wire, request in (
        (ada, {"match": match}),
        (guest, {"match": match}),
        (ada, {"game": "tictactoe"}),
        (ada, {"match": copy}),
    ):
        assert await wire.refusal("analyse", **request) == "not_practice"
    assert await guest.refusal("analyse", game="tictactoe") == "forbidden"
    with pytest.raises(HararyError, match="not over"):
        await room.server.graph_start(match)
    await play_moves(match, [ada, bob], FIRST_WINS)
    await guest.send("analyse", match=match, kind="review")
    assert (await finish(await room.engine()))["moves"] == FIRST_WINS
    assert (await room.server.graph_start(match)).game.title == "Tic-tac-toe"


async def test_the_teacher_switches_analysis_off_for_students(room):
    ada, _, match = await room.pair(practice=True)
    teacher = await room.teacher()
    await teacher.ask("configure", analysis=False)
    assert await ada.refusal("analyse", match=match) == "analysis_off"
    await teacher.send("analyse", match=match)
    await finish(await room.engine())
    await teacher.expect("analysis")


async def test_a_greedy_asker_takes_turns_and_has_a_limit(room):
    engine, greedy, modest = await room.engine(), await room.join("ada"), await room.join("bob")
    for _ in range(8):
        await greedy.send("analyse", game="gomoku", kind="values", seconds=30)
    assert await greedy.refusal("analyse", game="gomoku") == "limit"
    await modest.send("analyse", game="elly")
    await modest.drain()
    jobs = [await finish(engine) for _ in range(3)]
    assert [(job["kind"], job["seconds"]) for job in jobs[:2]] == [("values", 30), ("hint", 0.5)]


async def test_a_long_job_gives_way_with_what_it_has(room, monkeypatch):
    monkeypatch.setattr(analysis_queue, "TIME_SLICE_SECONDS", 0)
    engine, ada, bob = await room.engine(), await room.join("ada"), await room.join("bob")
    await ada.send("analyse", game="gomoku", seconds=30)
    job = await engine.expect("job")
    await bob.send("analyse", game="elly")
    await engine.expect("stop_job", job=job["job"])
    await engine.send("job_done", job=job["job"], findings={"move": "h8"})
    assert (await ada.expect("analysis"))["findings"]["move"] == "h8"


@pytest.mark.parametrize("is_clock_coarse", [False, True])
async def test_whoever_has_had_least_time_goes_next_even_after_a_reconnection(
    room, monkeypatch, is_clock_coarse
):
    if is_clock_coarse:
        monkeypatch.setattr(GameTime, "at", lambda time, real: 0.0)
    engine, greedy, other = await room.engine(), await room.join("ada"), await room.join("cy")
    await greedy.send("analyse", game="gomoku")
    await finish(engine)
    await other.send("analyse", game="el")
    running = await engine.expect("job")
    for wire, game in (
        (await room.join(token=greedy.welcome["token"]), "gomoku"),
        (await room.join("bob"), "hanoi"),
    ):
        await wire.send("analyse", game=game)
        await wire.drain()
    await engine.ask("job_done", job=running["job"], findings={})
    assert (await finish(engine))["game"] == "hanoi"


async def test_cancelling_or_leaving_stops_the_engine(room):
    engine, ada = await room.engine(), await room.join("ada")
    for name in ("running", "waiting", "kept"):
        await ada.send("analyse", id=name, game="elly")
    for name in ("waiting", "running"):
        await ada.ask("cancel", request=name)
        await ada.expect("error", id=name, code="cancelled")
    await engine.expect("stop_job")
    await finish(engine)
    kept = await engine.expect("job")
    assert await ada.drain() == []
    await ada.close()
    await engine.expect("stop_job", job=kept["job"])


async def test_a_job_outlives_one_engine_but_not_two(room):
    ada = await room.join("ada")
    await ada.send("analyse", game="elly")
    for _ in range(2):
        engine = await room.engine()
        await engine.expect("job")
        await engine.close()
    assert (await ada.expect("error"))["code"] == "analysis_failed"


async def test_an_optimum_is_asked_for_once_and_may_be_huge(room):
    engine, ada, bob = await room.engine(), await room.join("ada"), await room.join("bob")
    matches = [await start(wire, "hanoi:disks=70") for wire in (ada, bob)]
    length = str(2**70 - 1)
    await finish(engine, result="solved", length=length, optimal=True)
    for wire, match in zip((ada, bob), matches, strict=True):
        await wire.expect("optimum", match=match, optimum=length, optimum_proved=True)
    await ada.expect("state", match=await start(ada, "hanoi:disks=70"), optimum=length)
    assert await engine.drain() == []
