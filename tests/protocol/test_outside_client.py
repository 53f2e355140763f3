"""A client that knows only docs/protocol.md plays every family against the real engine."""

import asyncio
import json

import msgpack
from websockets.asyncio.client import connect

from harary_clients.hosting import local_server


async def play(url, name, request, dumps, loads):
    """The loop that the page describes. Returns the last state, and a puzzle's optimum."""
    async with connect(url, proxy=None, ping_interval=None) as socket:
        await socket.send(dumps({"type": "hello", "protocol": 1, "name": name}))
        await socket.send(dumps({"type": "play", "opponent": "engine", **request}))
        state, optimum = {"result": None}, None
        while not state["result"] or (state["runs"] and not optimum):
            message = loads(await socket.recv())
            assert message["type"] != "error", message
            optimum = optimum or message.get("optimum")
            if message["type"] == "state":
                state = message
                if state["your_turn"]:
                    move = {"match": state["match"], "ply": state["ply"], "move": state["legal"][0]}
                    await socket.send(dumps({"type": "move", **move}))
        return state, optimum


async def test_the_engine_beats_a_client_that_takes_the_first_legal_move():
    in_json, in_msgpack = (json.dumps, json.loads), (msgpack.packb, msgpack.unpackb)
    async with local_server() as server:
        (elly, _), (hanoi, hanoi_optimum), (river, river_optimum) = await asyncio.gather(
            play(server.url, "a", {"game": "elly:board=4x4", "seat": "second"}, *in_json),
            play(server.url, "b", {"game": "hanoi:disks=5,pegs=4"}, *in_msgpack),
            play(server.url, "c", {"game": "missionaries"}, *in_json),
        )
    assert (elly["result"]["winner"], len(elly["winning_set"])) == ("first", 4)
    for race, optimum, known in ((hanoi, hanoi_optimum, 13), (river, river_optimum, 11)):
        assert race["result"]["winner"] == "second"
        assert race["runs"][1]["cost"] == optimum == known
