import asyncio

import pytest

from tests.support.server_room import DRAW, FIRST_WINS, open_room, play_moves, start

OWN_PUZZLE = 'title = "Ferry"\n[boat]\nseats = 1\n[pieces]\ncat = {}\n'


@pytest.mark.parametrize(
    ("moves", "winner", "reason"), [(FIRST_WINS, "first", "shape"), (DRAW, None, "board_full")]
)
async def test_a_game_between_the_two_encodings(room, moves, winner, reason):
    ada, bob, match = await room.pair()
    last = await play_moves(match, [ada, bob], moves)
    assert (last["result"]["winner"], last["result"]["reason"]) == (winner, reason)
    assert await bob.result(match) == last["result"]
    assert await ada.refusal("move", match=match, ply=9, move="a1") == "match_over"


async def test_moves_that_cannot_be_made_change_nothing(room):
    ada, bob, match = await room.pair()
    eve = await room.join("eve")
    await play_moves(match, [ada], ["B2"])
    await bob.drain()
    assert await ada.refusal("move", match=match, ply=0, move="b2") == "stale_move"
    assert await ada.refusal("move", match=match, ply=1, move="a1") == "not_your_turn"
    assert await eve.refusal("move", match=match, ply=1, move="a1") == "not_your_match"
    assert await eve.refusal("resign", match=match) == "not_your_match"
    as_bob = {"match": match, "ply": 1, "move": "a1", "seat": "second"}
    assert await ada.refusal("move", **as_bob) == "not_your_match"
    assert await bob.refusal("move", match="none", ply=1, move="a1") == "unknown_match"
    await bob.send("move", match=match, ply=1, move="b2")
    error, state = await bob.drain()
    assert (error["code"], error["match"]) == ("illegal_move", match)
    assert (state["moves"], state["your_turn"]) == (["b2"], True)


@pytest.mark.parametrize(
    ("game", "moves"), [("mnk:board=5x5,k=4,q=2", ["a1", "b1"]), ("hanoi:disks=3", ["AB", "AC"])]
)
async def test_requests_sent_without_waiting_are_taken_in_order(room, game, moves):
    ada, _, match = await room.pair(game)
    for ply in (0, 0, 1):
        await ada.send("move", match=match, ply=ply, move=moves[ply])
    last = await ada.ask("resign", match=match)
    assert (last["moves"], last["result"]["winner"]) == (moves, "second")
    assert (await ada.expect("error"))["code"] == "stale_move"


@pytest.mark.parametrize(("game", "move"), [("tictactoe", "a1"), ("hanoi", "AB")])
async def test_what_is_sent_just_before_leaving_counts(room, game, move):
    ada, bob, match = await room.pair(game)
    await ada.send("move", match=match, ply=0, move=move)
    await ada.send("resign", match=match)
    await ada.close()
    assert (await bob.result(match))["reason"] == "resigned"
    again = await room.join(token=ada.welcome["token"])
    await again.ask("watch", match=match)
    assert (await again.expect("state"))["moves"] == [move]


async def test_a_repeated_play_starts_no_second_match(room):
    ada = await room.join("ada")
    match = await start(ada, "tictactoe", opponent="engine", id="one")
    again = await room.join(token=ada.welcome["token"])
    assert await start(again, "tictactoe", opponent="engine", id="one") == match
    assert await start(await room.join("bob"), "tictactoe", opponent="engine", id="one") != match


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"game": "eli", "opponent": "engine"}, "bad_game"),
        ({"game": "elly:board=2x2", "opponent": "engine"}, "bad_game"),
        ({"game": "elly:board=plane", "opponent": "engine"}, "bad_game"),
        ({"game": "puzzle.toml"}, "bad_game"),
        ({"game": "river", "definition": {"pieces": 3}}, "bad_game"),
        ({"game": "elly"}, "bad_request"),
        ({"game": "elly", "opponent": "ADA"}, "bad_request"),
        ({"game": "elly", "opponent": "nobody"}, "unknown_player"),
        ({"game": "hanoi", "clock": {}}, "bad_request"),
        ({"game": "hanoi", "clock": {"per_move": 1, "increment": 1}}, "bad_request"),
        ({"game": "hanoi", "moves": ["AB"]}, "not_practice"),
        ({"game": "hanoi", "moves": ["BA"], "practice": True}, "illegal_move"),
    ],
)
async def test_impossible_terms_are_refused(room, terms, code):
    assert await (await room.join("ada")).refusal("play", **terms) == code


async def test_a_challenge_is_accepted_declined_or_dropped(room):
    ada, bob, eve = [await room.join(name) for name in ("ada", "bob", "eve")]
    offers = [
        (await ada.ask("play", game=game, opponent="Bob", seat="second", id=game))["challenge"]
        for game in ("el", "elly", "tippy", "skinny")
    ]
    assert await eve.refusal("accept", challenge=offers[0]) == "unknown_challenge"
    assert await ada.refusal("accept", challenge=offers[0]) == "bad_request"
    assert (await bob.ask("accept", challenge=offers[0]))["players"] == ["bob", "ada"]
    assert (await ada.expect("start"))["id"] == "el"
    await bob.ask("decline", challenge=offers[1])
    await ada.send("decline", challenge=offers[2])
    await ada.expect("challenge_closed", reason="declined")
    await ada.close()
    closed = [await bob.expect("challenge_closed", challenge=offers[n]) for n in (0, 2, 3)]
    assert [message["reason"] for message in closed] == ["accepted", "withdrawn", "left"]


async def test_asking_each_other_starts_a_match_and_a_rematch_swaps_sides(room):
    ada, bob = await room.join("ada"), await room.join("bob")
    await ada.ask("play", game="tictactoe", opponent="bob", clock={"total": 600})
    match = await start(bob, "mnk:k=3,board=3x3", opponent="ada", clock={"total": 600})
    assert await ada.refusal("rematch", match=match) == "bad_request"
    await ada.ask("resign", match=match)
    assert (await ada.ask("rematch", match=match))["type"] == "challenge"
    again = await bob.ask("rematch", match=match)
    assert (again["players"], again["clock"]["total"]) == (["bob", "ada"], 600)


async def test_a_bot_takes_only_the_games_that_it_lists(room):
    ada = await room.join("ada")
    await room.join("bot", accepts=["Elly", "gomoku", "tippy : board=5x5", "river"])
    taken = [
        "elly:board=6x6",
        "mnk:board=15x15,k=5",
        "gomoku:board=9x9",
        "tippy:board=5x5",
        "bridge",
    ]
    for game in [*taken, "tictactoe", "tippy:board=6x6", "hanoi"]:
        answer = await ada.ask("play", game=game, opponent="bot")
        assert answer["type"] == ("start" if game in taken else "challenge"), game
    assert await room.refusal("typo", accepts=["eli"]) == "bad_game"


async def test_undo_is_for_practice(room):
    ada, bob, counted = await room.pair()
    practice = await start(ada, "tictactoe", opponent="bob", practice=True)
    assert await ada.refusal("undo", match=practice) == "nothing_to_undo"
    for match in (counted, practice):
        await play_moves(match, [ada, bob], ["a1", "b1"])
    assert await ada.refusal("undo", match=counted) == "not_practice"
    state = await ada.ask("undo", match=practice, ply=2)
    assert (state["moves"], state["ply"], state["your_turn"]) == ([], 3, True)
    assert await ada.refusal("undo", match=practice, ply=2) == "stale_move"


async def test_watching_a_live_match_and_fetching_a_finished_one(room):
    ada, bob, match = await room.pair()
    guest, bored = await room.join(), await room.join()
    assert ["a1", "b1", "c1"] in (await guest.ask("watch", match=match))["winning_sets"]
    await bored.ask("watch", match=match)
    await bored.ask("unwatch", match=match)
    await play_moves(match, [ada, bob], FIRST_WINS)
    states = await guest.drain()
    assert [state["ply"] for state in states] == [0, 1, 2, 3, 4, 5]
    assert not any(state["your_turn"] or state["seat"] or state["legal"] for state in states)
    assert len(await bored.drain()) == 1
    await guest.ask("watch", match=match)
    assert await guest.expect("state") == states[-1]


async def test_nobody_sees_a_racers_moves_until_the_end(room):
    ada, bob, match = await room.pair("hanoi:disks=1")
    teacher = await room.teacher()
    await teacher.ask("watch", match=match)
    await bob.drain()
    await play_moves(match, [ada], ["AB", "BC"])
    assert await bob.drain() == []
    bob = await room.join(token=bob.welcome["token"])
    for state in [m for m in await teacher.drain() + await bob.drain() if m["type"] == "state"]:
        assert (state["moves"], state["pegs"]["A"]) == ([], [1])
        assert state["runs"][0]["moves"] is state["runs"][0]["cost"] is None
    last = await play_moves(match, [bob], ["AC"])
    assert (last["result"]["winner"], last["result"]["reason"]) == ("second", "lower_cost")
    assert [run["moves"] for run in last["runs"]] == [["AB", "BC"], ["AC"]]
    assert await ada.result(match) == await teacher.result(match) == last["result"]


async def test_a_solo_puzzle_explains_illegal_moves_and_allows_undo(room):
    ada = await room.join("ada")
    match = await start(ada, "fox-goose-beans", practice=True)
    error = await ada.ask("move", match=match, ply=0, move="farmer+beans")
    assert "the fox would eat the goose" in error["message"]
    assert (await play_moves(match, [ada], ["goose+farmer"]))["moves"] == ["farmer+goose"]
    assert (await ada.ask("undo", match=match))["banks"]["far"] == {}


async def test_ones_own_puzzle_is_checked_and_played(room):
    ada = await room.join("ada")
    assert await ada.refusal("get_position", game="river", toml="[boat") == "bad_game"
    info = (await ada.ask("get_position", game="river", toml=OWN_PUZZLE))["info"]
    match = await start(ada, "river", definition=info["definition"])
    assert (await play_moves(match, [ada], ["cat"]))["result"]["reason"] == "solved"


async def test_a_puzzle_that_begins_solved_ends_at_once(room):
    ada = await room.join("ada")
    assert (await ada.result(await start(ada, "hanoi:from=C")))["reason"] == "solved"
    assert (await ada.ask("get_lobby"))["matches"] == []


async def test_the_flag_falls_by_itself(room):
    _, bob, match = await room.pair(clock={"per_move": 0.01, "grace": 0})
    assert await bob.result(match) == {"winner": "second", "reason": "time", "detail": None}


async def test_an_abandoned_game_frees_its_engine_and_its_name():
    async with open_room(abandon_seconds=0.05) as room:
        engine, ada = await room.engine(), await room.join("ada")
        match = await start(ada, "tictactoe", opponent="engine")
        await room.leave(ada)
        assert (await engine.result(match))["reason"] == "abandoned"
        await room.join("ada")


async def clocks_now(room, match):
    guest = await room.join()
    await guest.ask("watch", match=match)
    return (await guest.expect("state"))["clocks"]


async def test_a_game_waits_unclocked_for_an_engine_and_for_the_next(room):
    ada = await room.join("ada")
    terms = {"opponent": "engine", "seat": "second", "level": 3, "clock": {"total": 600}}
    match = await start(ada, "tictactoe", **terms)
    waiting = {"first": 600, "second": 600, "running": []}
    assert (await ada.expect("state"))["clocks"] == waiting
    engine = await room.engine()
    assert (await engine.expect("start"))["level"] == 3
    assert (await ada.expect("state"))["clocks"]["running"] == ["first"]
    while (await clocks_now(room, match))["first"] > 599.7:
        await asyncio.sleep(0.05)
    await engine.close()
    refunded = (await ada.expect("state"))["clocks"]
    assert refunded["first"] > 599.8 and refunded["running"] == []
    await play_moves(match, [await room.engine()], ["b2"])


async def test_engines_share_the_matches_and_take_over(room):
    ada, engines = await room.join("ada"), [await room.engine(), await room.engine()]
    matches = [await start(ada, "tictactoe", opponent="engine") for _ in engines]
    assert [(await engine.expect("start"))["match"] for engine in engines] == matches
    await engines[0].close()
    assert (await engines[1].expect("start"))["match"] == matches[0]


async def test_the_lobby_the_history_and_the_catalogue(room):
    guest = await room.join()
    assert (await guest.ask("get_lobby", follow=True))["players"] == []
    ada, _, match = await room.pair()
    while not (lobby := await guest.expect("lobby"))["matches"]:
        pass
    assert [(p["name"], p["playing"]) for p in lobby["players"]] == [("ada", 1), ("bob", 1)]
    solo = await start(ada, "hanoi")
    for finished in (match, solo):
        await ada.ask("resign", match=finished)
    for filters, listed in (
        ({}, [solo, match]),
        ({"player": "BOB"}, [match]),
        ({"before": solo}, [match]),
        ({"limit": 1}, [solo]),
    ):
        found = (await guest.ask("get_matches", **filters))["matches"]
        assert [summary["match"] for summary in found] == listed
    games = (await guest.ask("get_games"))["games"]
    assert {game["family"] for game in games} == {"board", "hanoi", "river"}
    position = await guest.ask("get_position", game="TicTacToe", moves=["B2"])
    assert (position["info"]["position"]["board"][1], position["turn"]) == (".X.", "second")
