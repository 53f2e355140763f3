"""What a client for people may ask for: see "Clients for people" in docs/protocol.md."""

from typing import get_args

from harary_protocol.messages import Feature
from tests.support.server_room import open_room, play_moves, start

PERSON = {"features": [*get_args(Feature), "one that a later page asks for"]}
MINUTE = {"total": 60}


async def challenge(challenger, opponent, game="tictactoe", **terms):
    offer = await challenger.ask("play", game=game, opponent=opponent.welcome["name"], **terms)
    return offer["challenge"]


async def two_people(room, game="tictactoe", **terms):
    ada, bob = await room.join("ada", **PERSON), await room.join("bob", **PERSON)
    started = await bob.ask("accept", challenge=await challenge(ada, bob, game, **terms))
    return ada, bob, started["match"]


async def latest_state(wire):
    return [message for message in await wire.drain() if message["type"] == "state"][-1]


async def come_back(room, wire):
    await room.leave(wire)
    return await room.join(token=wire.welcome["token"], **PERSON)


async def test_a_clock_waits_until_its_player_has_seen_the_match_and_never_again(room):
    ada, bob, match = await two_people(room, clock=MINUTE)
    ada = await come_back(room, ada)
    await bob.ask("ready", match=match)
    state = await latest_state(ada)
    assert state["clocks"] == {"first": 60, "second": 60, "running": []}
    assert state["unready"] == ["first"]
    await ada.ask("ready", match=match)
    assert (await latest_state(bob))["clocks"]["running"] == ["first"]
    ada = await come_back(room, ada)
    assert (await latest_state(ada))["clocks"]["running"] == ["first"]


async def test_a_move_starts_the_clock_as_ready_does(room):
    ada, bob, match = await two_people(room, clock=MINUTE)
    state = await play_moves(match, [ada, bob], ["a1", "b2"])
    assert (state["clocks"]["running"], state["unready"]) == (["first"], [])


async def test_a_bot_on_turn_is_not_asked_twice_when_its_opponent_is_ready(room):
    ada, bot = await room.join("ada", **PERSON), await room.join("bot", accepts=["*"])
    match = await start(ada, "tictactoe", opponent="bot", seat="second", clock=MINUTE)
    await ada.ask("ready", match=match)
    assert [message["type"] for message in await bot.drain()] == ["start", "state"]


async def test_a_tournaments_clock_waits_for_nobody(room):
    await room.join("ada", **PERSON)
    director = await room.teacher()
    await director.ask("create_match", game="hanoi", players=["ada"], clock=MINUTE, tied=True)
    assert (await latest_state(director))["clocks"]["running"] == ["first"]


async def test_a_match_that_is_never_opened_is_not_lost():
    async with open_room(abandon_seconds=0.05) as room:
        _, bob, match = await two_people(room, clock={"per_move": 0.01})
        result = await bob.result(match)
        assert (result["winner"], result["reason"]) == (None, "aborted")


async def test_a_persons_other_challenges_end_when_one_is_taken_and_a_bots_do_not(room):
    bob, cy = await room.join("bob"), await room.join("cy")
    for name, hello, answer in [("ada", PERSON, "error"), ("bot", {}, "start")]:
        asker = await room.join(name, **hello)
        to_bob, to_cy = await challenge(asker, bob), await challenge(asker, cy)
        await bob.ask("accept", challenge=to_bob)
        assert (await cy.ask("accept", challenge=to_cy))["type"] == answer


async def test_a_challenge_outlasts_a_reload_of_either_page(room):
    ada, bob = await room.join("ada", **PERSON), await room.join("bob", **PERSON)
    offer = await challenge(ada, bob)
    await room.leave(ada)
    assert await bob.refusal("accept", challenge=offer) == "unknown_player"
    ada, bob = await come_back(room, ada), await come_back(room, bob)
    for wire in (ada, bob):
        await wire.expect("challenge", challenge=offer)
    match = (await bob.ask("accept", challenge=offer))["match"]
    await ada.expect("start", match=match, seat="first")


async def test_a_challenge_ends_if_its_player_stays_away():
    async with open_room(return_seconds=0) as room:
        ada, bob = await room.join("ada", **PERSON), await room.join("bob")
        offer = await challenge(ada, bob)
        await room.leave(ada)
        await bob.expect("challenge_closed", challenge=offer, reason="left")


async def test_a_challenge_is_not_inherited_with_a_name(room):
    ada, bob = await room.join("ada", **PERSON), await room.join("bob")
    offer = await challenge(ada, bob)
    await room.leave(ada)
    assert await (await room.join("ada", **PERSON)).drain() == []
    assert await bob.refusal("accept", challenge=offer) == "unknown_challenge"


async def test_undo_between_people_needs_consent(room):
    ada, bob, match = await two_people(room, practice=True)
    await play_moves(match, [ada, bob], ["a1", "b2"])
    answer = {"match": match, "ply": 2}
    assert await bob.refusal("answer_undo", **answer, allow=True) == "nothing_to_undo"
    for allow, moves in [(False, ["a1", "b2"]), (True, [])]:
        asked = await ada.ask("undo", match=match)
        assert (asked["moves"], asked["undo_asked"]) == (["a1", "b2"], "first")
        assert await ada.refusal("answer_undo", **answer, allow=True) == "nothing_to_undo"
        await bob.ask("answer_undo", **answer, allow=allow)
        state = await latest_state(ada)
        assert (state["moves"], state["undo_asked"]) == (moves, None)


async def test_a_request_to_undo_waits_for_an_absent_person_and_lapses_with_a_move(room):
    ada, bob, match = await two_people(room, practice=True)
    await play_moves(match, [ada], ["a1"])
    await room.leave(bob)
    assert (await ada.ask("undo", match=match))["moves"] == ["a1"]
    bob = await come_back(room, bob)
    assert (await latest_state(bob))["undo_asked"] == "first"
    assert (await bob.ask("move", match=match, ply=1, move="b2"))["undo_asked"] is None
    assert await bob.refusal("answer_undo", match=match, ply=1, allow=True) == "stale_move"


async def test_a_bot_and_the_engine_are_not_asked_to_allow_an_undo(room):
    ada = await room.join("ada", **PERSON)
    await room.join("bot", accepts=["*"])
    for opponent in ("bot", "engine"):
        match = await start(ada, "tictactoe", opponent=opponent, practice=True)
        await play_moves(match, [ada], ["a1"])
        assert (await ada.ask("undo", match=match))["moves"] == []


async def test_a_racer_sees_the_other_finish_but_not_how(room):
    ada, bob, match = await two_people(room, "hanoi:disks=1", clock=MINUTE)
    await ada.ask("ready", match=match)
    await play_moves(match, [bob], ["AB", "BC"])
    state = await latest_state(ada)
    assert state["runs"][1] == {"status": "solved", "move_count": 2, "cost": None, "moves": None}
    assert (state["ply"], state["moves"], state["clocks"]["running"]) == (0, [], ["first"])


async def test_a_rematch_can_keep_the_seats(room):
    ada, _, match = await room.pair("elly:handicap=1")
    await ada.ask("resign", match=match)
    assert (await ada.ask("rematch", match=match, swap=False))["players"] == ["ada", "bob"]


async def test_signing_out_frees_the_name_and_the_opponent(room):
    ada, bob, match = await two_people(room)
    await start(ada, "hanoi", practice=True)
    offer = await challenge(ada, bob)
    await ada.ask("sign_out")
    await room.leave(ada)
    assert (await bob.result(match))["winner"] == "second"
    await bob.expect("challenge_closed", challenge=offer, reason="left")
    await room.join("ada")


async def test_with_a_roster_signing_out_keeps_the_matches_that_count(room):
    classroom = await (await room.teacher()).ask("set_roster", csv="name\nada\n")
    code = classroom["students"][0]["code"]
    ada = await room.join(code=code)
    counting, _ = await start(ada, "hanoi"), await start(ada, "hanoi", practice=True)
    await ada.ask("sign_out")
    lobby = await ada.ask("get_lobby")
    assert [summary["match"] for summary in lobby["matches"]] == [counting]
