"""What one player, one connection and all together can make the server hold."""

import asyncio
import gc
import threading
import tracemalloc

import pytest

from harary_engine.games import catalog, load_game
from harary_protocol.server import game_cache, match_memory
from harary_protocol.server.limits import MIB
from harary_protocol.server.referee import Line
from tests.support.server_room import FIRST_WINS, open_room, play_moves, start

TOWER = "hanoi:disks=10000"


async def start_until_refused(wire, games, **terms):
    for started, game in enumerate(games):
        if (answer := await wire.ask("play", game=game, **terms))["type"] == "error":
            assert answer["code"] == "limit"
            return started, answer["message"]
    raise AssertionError("nothing was refused")


def allocated(make):
    gc.collect()
    tracemalloc.start()
    try:
        made = make()
        gc.collect()
        return tracemalloc.get_traced_memory()[0], made
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("game", "there_and_back"),
    [(TOWER, ["AB", "BA"]), ("jealous-husbands:n=18", ["husband1+wife1"] * 2)],
)
def test_a_move_takes_a_few_bytes_however_large_the_puzzle(game, there_and_back):
    first = Line.first(load_game(game))
    short, long = (allocated(lambda n=n: [*first.replay(there_and_back * n)][-1]) for n in (1, 101))
    assert long[1].position.cost == 202
    assert long[0] - short[0] < 200 * 2 * match_memory.MOVE_BYTES


@pytest.mark.parametrize(
    "name",
    ["gomoku", "y5:board=9x9,wrap=torus", TOWER, "jealous-husbands:n=6,boat=4,island=optional"],
)
def test_a_game_takes_no_more_than_it_is_counted_as(name):
    def played():
        game = catalog._load_named.__wrapped__(name)
        line = Line.first(game)
        for _ in range(8):
            line = line.play(line.legal[-1])
        return game, game.describe(), line

    played()
    size, (game, *_) = allocated(played)
    assert size <= game.footprint + game.position_footprint <= 8 * size


async def test_large_matches_are_refused_to_their_player_alone_until_one_ends():
    async with open_room(match_bytes_a_player=3 * MIB) as room:
        ada, bob, match = await room.pair()
        cy = await room.join("cy")
        started, why = await start_until_refused(cy, [TOWER] * 30, practice=True, moves=["AB"])
        assert (started, "more than 3 MiB" in why) == (1, True)
        assert await cy.refusal("play", game=TOWER, opponent="ada") == "limit"
        await cy.ask("resign", match=(await cy.expect("state"))["match"])
        assert (await cy.ask("play", game=TOWER, opponent="ada"))["type"] == "challenge"
        assert await cy.refusal("play", game=TOWER, practice=True, moves=["AB"]) == "limit"
        await start(bob, TOWER)
        assert (await play_moves(match, [ada, bob], FIRST_WINS))["result"]


async def test_heavy_players_leave_room_for_modest_ones_and_for_the_teacher(monkeypatch):
    monkeypatch.setattr(match_memory, "MODEST_BYTES", MIB)
    async with open_room(match_bytes=4 * MIB) as room:
        _, why = await start_until_refused(await room.join("cy"), [TOWER] * 30)
        assert "server's memory is full" in why
        assert await (await room.join("dee")).refusal("play", game=TOWER) == "limit"
        await room.pair("gomoku")
        teacher = await room.teacher()
        for _ in range(3):
            assert "matches" in await teacher.ask("assign", game=TOWER, pairing="solo")


async def test_a_bot_may_have_all_its_matches_in_ordinary_games(room):
    bot = await room.join("bot")
    games = ["gomoku:board=20x20", "snaky:board=15x15", "hanoi:disks=10", "family", "elly"]
    started, why = await start_until_refused(bot, games * 21, opponent="engine")
    assert (started, "100 unfinished matches" in why) == (100, True)


async def test_a_database_past_the_limits_opens_whole_and_can_be_played(tmp_path):
    async with open_room(tmp_path / "db") as room:
        cy = await room.join("cy")
        matches = [await start(cy, TOWER, practice=True, moves=["AB", "BA"]) for _ in range(3)]
    async with open_room(tmp_path / "db", match_bytes=1, match_bytes_a_player=1) as room:
        cy = await room.join(token=cy.welcome["token"])
        for match in matches:
            assert (await play_moves(match, [cy], ["AC"], ply=2))["moves"] == ["AB", "BA", "AC"]
            assert (await cy.ask("undo", match=match))["moves"] == ["AB", "BA"]
        assert await cy.refusal("play", game="hanoi") == "limit"


async def test_a_game_is_held_only_while_it_is_played_or_was_lately_asked_for(monkeypatch):
    monkeypatch.setattr(game_cache, "IDLE_BYTES_KEPT", load_game("hanoi:disks=45").footprint)
    async with open_room() as room:
        ada = await room.join("ada")
        first = await start(ada, "hanoi:disks=41")
        for disks in range(42, 46):
            await ada.ask("resign", match=await start(ada, f"hanoi:disks={disks}"))
        second = await start(ada, "hanoi:disks=41")
        matches = room.server.router.live.matches
        assert matches[first].loaded is matches[second].loaded
        gc.collect()
        held = {x.key for x in gc.get_objects() if type(x) is game_cache.LoadedGame}
        assert not held & {f"hanoi:disks={disks}" for disks in range(42, 45)}


async def test_large_requests_are_refused_while_too_many_wait(monkeypatch):
    began, release, load = threading.Event(), threading.Event(), game_cache.load_game
    monkeypatch.setattr(
        game_cache, "load_game", lambda *game: began.set() or (release.wait(120) and load(*game))
    )
    large = {"game": "hanoi", "moves": ["AB", "BA"] * 2000}
    async with open_room(all_request_bytes=40_000) as room:
        ada, bob = await room.join("ada"), await room.join("bob")
        try:
            await ada.send("get_position", **large)
            await asyncio.to_thread(began.wait)
            assert await bob.refusal("get_position", **large) == "limit"
            assert (await bob.ask("ping"))["type"] == "ok"
        finally:
            release.set()
        await ada.expect("position")
        assert (await bob.ask("get_position", **large))["cost"] == 4000


async def test_waiting_analysis_is_limited_in_size_but_a_small_first_request_is_taken():
    long = {"game": "hanoi", "moves": ["AB", "BA"] * 500}
    async with open_room(analysis_bytes=100_000, analysis_bytes_a_player=100_000) as room:
        ada, bob = await room.join("ada"), await room.join("bob")
        await ada.send("analyse", **long)
        assert "you are waiting" in (await ada.ask("analyse", **long))["message"]
        assert "too much is waiting" in (await bob.ask("analyse", **long))["message"]
        await bob.send("analyse", game="hanoi")
        assert await bob.drain() == []


async def test_the_client_furthest_behind_is_dropped_when_all_have_left_too_much_unread():
    limits = {"unread_bytes": 1 << 40, "all_unread_bytes": 100_000, "message_burst": 10**6}
    async with open_room(**limits) as room:
        ada, deaf = await room.join("ada"), await room.join("deaf")
        deaf.socket.transport.pause_reading()
        for _ in range(200):
            await deaf.send("get_position", game="snaky:board=26x26")
        lobby = await ada.ask("get_lobby", follow=True)
        while len(lobby["players"]) > 1:
            lobby = await ada.expect("lobby")


async def test_long_names_do_not_swell_the_lobby(room):
    ada, name = await room.join("ada"), f"hanoi:from={'AB' * 1000}"
    for game in [name] * 10 + ["hanoi"]:
        await start(ada, game)
    assert len((await ada.ask("get_lobby"))["matches"]) == 4
    assert await room.refusal("bob", accepts=[name] * 20) == "limit"


async def test_a_server_that_stops_does_not_finish_the_requests_that_wait(monkeypatch):
    loads, load = [], game_cache.load_game
    monkeypatch.setattr(game_cache, "load_game", lambda *game: loads.append(game) or load(*game))
    async with open_room() as room:
        ada = await room.join("ada")
        for disks in range(60):
            await ada.send("get_position", game=f"hanoi:disks={9000 + disks}")
        await ada.expect("position")
    assert len(loads) < 60
