"""A client that misbehaves gets an error or a close, and the match beside it goes on."""

import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from harary_protocol.server import game_cache
from tests.support.server_room import FIRST_WINS, open_room, play_moves, start

DEEP = b"\x91" * 1015 + b"\x00"
MALFORMED = [
    "",
    "null",
    '{"type": 5}',
    '{"type": "\\ud800"}',
    '{"type": "watch", "match": "\\u0000"}',
    '{"type": "move", "match": {}, "ply": 1e999, "move": []}',
    '{"type": "ping", "id": 18446744073709551616}',
    '{"type": "play", "game": "river", "definition": ' + '{"a":' * 500 + "1" + "}" * 501,
    '{"type": "play", "game": "hanoi:disks=99999999999999"}',
    "[" * 50_000,
    b"",
    b"\xc1",
    b"\xdf\xff\xff\xff\xff",
    b"\x81\x91\x01\x02",
    b"\x81\xa4type\xa2\xff\xfe",
    b"\x83\xa4type\xa4play\xa4game\xa5river\xaadefinition\x81\xa6pieces\xd4\x01\x00",
    # A timestamp, and nesting that msgpack accepts but Python cannot walk.
    b"\x83\xa4type\xa4play\xa4game\xa5river\xaadefinition\x81\xa6pieces\xd6\xff\0\0\0\0",
    b"\x83\xa4type\xa4play\xa4game\xa5river\xaadefinition\x81\xa6pieces" + DEEP,
    b"\x82\xa4type\xa4ping\xa2id" + DEEP,
    b"\x81\xa4type\xa4ping\x00",
]


async def assert_play_goes_on(ada, bob, match):
    assert (await play_moves(match, [ada, bob], FIRST_WINS))["result"]["winner"] == "first"


async def close_code(wire):
    with suppress(ConnectionClosed):
        async for _ in wire.socket:
            pass
    return wire.socket.close_code


async def test_malformed_frames_get_errors(room):
    neighbours, careless = await room.pair(), await room.join("careless")
    for frame in MALFORMED:
        await careless.socket.send(frame)
        error = await careless.expect("error")
        assert error["code"] != "internal" and len(error["message"]) < 500, frame[:80]
    await assert_play_goes_on(*neighbours)


async def test_oversized_and_broken_frames_get_a_close(room):
    neighbours = await room.pair()
    large, garbled, unmasked = [await room.join(name) for name in ("x", "y", "z")]
    with suppress(ConnectionClosed):
        await large.socket.send(" " * (2**20 + 1))
    await garbled.socket.send(b"\xff", text=True)
    unmasked.socket.transport.write(b"\x81\x02{}")
    assert [await close_code(wire) for wire in (large, garbled, unmasked)] == [1009, 1007, 1002]
    await assert_play_goes_on(*neighbours)


async def test_a_flood_is_dropped_but_a_fast_bot_is_not():
    async with open_room(messages_a_second=1, message_burst=10) as room:
        ada, bob, match = await room.pair()
        flooder = await room.join("flooder")
        with suppress(ConnectionClosed):
            for _ in range(200):
                await flooder.send("get_lobby")
        await flooder.expect("error", code="limit")
        assert await close_code(flooder) == 1008
        for _ in range(12):
            await assert_play_goes_on(ada, bob, match)
            match = await start(ada, "tictactoe", opponent="bob")


async def test_a_client_that_never_reads_is_dropped():
    async with open_room(unread_bytes=100_000, message_burst=10**6) as room:
        neighbours, deaf = await room.pair(), await room.join("deaf")
        deaf.socket.transport.pause_reading()
        for _ in range(200):
            await deaf.send("get_position", game="snaky:board=26x26")
        lobby = await neighbours[0].ask("get_lobby", follow=True)
        while len(lobby["players"]) > 2:
            lobby = await neighbours[0].expect("lobby")
        await assert_play_goes_on(*neighbours)


async def test_a_game_that_is_slow_to_load_holds_up_no_move_even_of_its_asker(room, monkeypatch):
    neighbours = await room.pair()
    patient = neighbours[0]
    release, load = threading.Event(), game_cache.load_game
    monkeypatch.setattr(game_cache, "load_game", lambda *game: release.wait(120) and load(*game))
    try:
        await patient.send("play", game="family")
        await assert_play_goes_on(*neighbours)
    finally:
        release.set()
    await patient.expect("start", family="river")


async def test_matches_challenges_and_watching_are_limited_for_each_player():
    async with open_room(matches_a_player=1) as room:
        ada, bob, match = await room.pair()
        cy = await room.join("cy")
        assert await ada.refusal("play", game="hanoi") == "limit"
        assert await cy.refusal("play", game="hanoi", opponent="bob") == "limit"
        await cy.ask("play", game="el", opponent="ada")
        assert await cy.refusal("play", game="elly", opponent="ada") == "limit"
        guest = await room.join()
        await guest.ask("watch", match=await start(cy, "hanoi"))
        assert await guest.refusal("watch", match=match) == "limit"
        await assert_play_goes_on(ada, bob, match)


async def test_connections_are_limited():
    async with open_room(connections_an_address=1) as room:
        ada = await room.join("ada")
        await (await room.connect()).expect("error", code="limit")
        assert (await ada.ask("ping"))["type"] == "ok"


async def test_a_connection_cannot_stay_silent_or_guess_for_ever():
    async with open_room(hello_seconds=0.01) as room:
        assert await close_code(await room.connect()) == 1008
    async with open_room(hellos=2) as room:
        guesser = await room.connect()
        for _ in range(3):
            await guesser.send("hello", protocol=1, secret="guess")
        assert await close_code(guesser) == 1008
