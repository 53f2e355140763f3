import pytest

from tests.support.server_room import play_moves, start


async def test_hello_comes_first_and_may_be_tried_again(room):
    wire = await room.connect()
    assert await wire.refusal("play", game="hanoi") == "hello_first"
    assert await wire.refusal("move", match="m", ply=0, move="a1") == "hello_first"
    assert await wire.refusal("hello", protocol=2, name="ada") == "bad_protocol"
    assert (await wire.hello())["role"] == "guest"
    assert await wire.refusal("play", game="hanoi") == "forbidden"
    assert (await wire.hello("ada"))["role"] == "player"
    assert await wire.refusal("hello", protocol=1, name="bob") == "bad_request"


@pytest.mark.parametrize("name", ["山田 花子", "Zoë", "مریم\u200cگل", "<b>=1+1", "👩\u200d🔬"])
async def test_names_in_any_script_are_kept(room, name):
    assert (await room.join(f" {name} ")).welcome["name"] == name


@pytest.mark.parametrize("name", ["", " ", "\u3164", "x" * 41, "a\x1b[2J", "ab\u202ecd", "a\0"])
async def test_unusable_names_are_refused(room, name):
    assert await room.refusal(name) == "bad_name"


async def test_nobody_passes_for_another_or_for_the_engine_or_the_teacher(room):
    ada = await room.join("Ada")
    for name in ("ada", "\uff21\uff24\uff21", "a da", "a\u200dda", "engine", " ENGINE"):
        assert await room.refusal(name) == "name_taken"
    assert await room.refusal("engine", secret=room.server.teacher_secret) == "bad_secret"
    assert await room.refusal(secret=room.server.engine_secret) == "bad_secret"
    assert await room.refusal(secret="秘密") == "bad_secret"
    assert await room.refusal("Ada", token="guess") == "bad_token"
    assert await ada.refusal("configure", paused=True) == "forbidden"
    assert await ada.refusal("job_done", job=1) == "forbidden"
    assert await (await room.engine()).refusal("get_csv") == "forbidden"


async def test_a_name_is_held_only_while_connected_or_playing(room):
    ada, bob, match = await room.pair()
    await room.leave(ada)
    assert await room.refusal("ada") == "name_taken"
    await bob.ask("resign", match=match)
    newcomer = await room.join("ada")
    assert await newcomer.drain() == []
    assert await room.refusal(token=ada.welcome["token"]) == "bad_token"


async def test_a_token_replaces_the_older_connection_and_resumes(room):
    ada, bob, match = await room.pair()
    await play_moves(match, [ada, bob], ["a1", "b1"])
    again = await room.join(token=ada.welcome["token"], binary=True)
    assert (await ada.expect("error"))["code"] == "replaced"
    await ada.socket.wait_closed()
    begun, state = await again.drain()
    assert (begun["match"], state["moves"], state["your_turn"]) == (match, ["a1", "b1"], True)
    await play_moves(match, [again], ["c1"], ply=2)


async def test_a_match_that_ended_unseen_is_told_once(room):
    ada, bob, match = await room.pair()
    # The server cannot tell that a lid has closed.
    ada.socket.transport.pause_reading()
    await bob.ask("resign", match=match)
    again = await room.join(token=ada.welcome["token"])
    assert (await again.expect("start"))["seat"] == "first"
    assert (await again.result(match))["winner"] == "first"
    for _ in range(2):
        await again.drain()
    assert await (await room.join(token=ada.welcome["token"])).drain() == []


async def test_a_join_code_keeps_newcomers_out_but_not_those_who_return(room):
    ada = await room.join("ada")
    await (await room.teacher()).ask("configure", join_code="Otter7")
    assert await room.refusal("bob") == "bad_join_code"
    assert await room.refusal("bob", join_code="seal") == "bad_join_code"
    guest = await room.join()
    assert guest.welcome["needs"] == "join_code"
    assert await guest.refusal("get_lobby") == await guest.refusal("get_matches") == "forbidden"
    await room.join("bob", join_code=" otter\uff17")
    await room.join(token=ada.welcome["token"])


async def test_the_teacher_lets_back_in_a_student_who_lost_their_token(room):
    ada, teacher = await room.join("ada"), await room.teacher()
    match = await start(ada, "hanoi")
    [student] = (await teacher.ask("readmit", name="ada"))["students"]
    again = await room.join(code=student["code"].upper())
    assert (await again.expect("start"))["match"] == match
    assert await room.refusal(token=ada.welcome["token"]) == "bad_token"


async def test_a_removed_player_loses_and_stays_out_until_readmitted(room):
    ada, bob, match = await room.pair()
    teacher = await room.teacher()
    await teacher.ask("remove_player", name="ada")
    assert (await ada.expect("error"))["code"] == "removed"
    assert await bob.result(match) == {"winner": "second", "reason": "removed", "detail": None}
    assert await room.refusal("ada") == await room.refusal(token=ada.welcome["token"]) == "removed"
    await teacher.ask("readmit", name="ada")
    await room.join(token=ada.welcome["token"])


async def test_a_roster_admits_by_code_alone(room):
    squatter, visitor = await room.join("ada"), await room.join("visitor")
    teacher = await room.teacher()
    ada, bob = (await teacher.ask("set_roster", csv="Ada\nBob\n"))["students"]
    assert await room.refusal("Bob") == await room.refusal(code="guess") == "bad_code"
    assert await room.refusal(token=visitor.welcome["token"]) == "bad_code"
    assert await room.refusal(token=squatter.welcome["token"]) == "bad_token"
    assert (await room.join("someone", code=ada["code"])).welcome["name"] == "Ada"
    kept, _ = (await teacher.ask("set_roster", csv="Cy\nAda\n"))["students"]
    assert kept == ada
    assert await room.refusal(code=bob["code"]) == "bad_code"
    assert await teacher.refusal("set_roster", csv="Cy\ncy\n") == "bad_roster"
    assert not (await teacher.ask("set_roster", csv=""))["roster"]
    await room.join("anyone")


async def test_a_guest_is_answered_in_the_encoding_of_its_latest_hello(room):
    guest = await room.join()
    guest.binary = True
    assert (await guest.hello("ada"))["role"] == "player"
