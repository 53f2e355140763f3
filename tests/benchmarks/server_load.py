"""The server under load on loopback: python -m tests.benchmarks.server_load [speed] [memory]

speed: 250 simultaneous matches of 9x9 gomoku between instant bots, beside a bare echo server.
memory: the server's size after 1,000 and after 10,000 finished games.
"""

import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgpack
import psutil
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.support.command import run_harary
from tests.support.serving import harary_serve

MATCHES = 250
ROUNDS = 3
SECONDS = 5


async def echo_server():
    async def echo(socket):
        async for frame in socket:
            await socket.send(msgpack.packb(msgpack.unpackb(frame)))

    async with serve(echo, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await asyncio.to_thread(sys.stdin.read)


async def echo_round_trips(url):
    async def bounce(socket):
        trips = 0
        while time.perf_counter() < end:
            await socket.send(
                msgpack.packb({"type": "move", "match": "k3f9k3f9k3", "ply": trips, "move": "e5"})
            )
            trips = msgpack.unpackb(await socket.recv())["ply"] + 1
        return trips

    sockets = [await connect(url, compression=None, proxy=None) for _ in range(2 * MATCHES)]
    began = time.perf_counter()
    end = began + SECONDS
    trips = sum(await asyncio.gather(*map(bounce, sockets)))
    rate = trips / (time.perf_counter() - began)
    await asyncio.gather(*(socket.close() for socket in sockets))
    return rate


class Bot:
    def __init__(self, socket, name):
        self.socket, self.name, self.chance = socket, name, random.Random(name)

    @classmethod
    async def join(cls, url, name):
        bot = cls(await connect(url, compression=None, proxy=None), name)
        await bot.send(type="hello", protocol=1, name=name, accepts=["*"])
        assert msgpack.unpackb(await bot.socket.recv())["type"] == "welcome"
        return bot

    async def send(self, **message):
        await self.socket.send(msgpack.packb(message))

    async def play_one_game(self):
        """The match and its moves, each of which must arrive once and in order."""
        start = msgpack.unpackb(await self.socket.recv())
        assert start["type"] == "start", start
        match, moves, sent, ply = start["match"], [], None, 0
        while True:
            state = msgpack.unpackb(await self.socket.recv())
            assert state["ply"] == ply == len(state["moves"]), state
            assert state["moves"][:-1] == moves and (not sent or state["moves"][-1] == sent), state
            moves, sent = state["moves"], None
            if state["result"]:
                return match, moves
            if state["your_turn"]:
                sent = self.chance.choice(state["legal"])
                await self.send(type="move", match=match, ply=ply, move=sent)
            ply += 1


async def seat_bots(url):
    bots = [await Bot.join(url, f"bot {number}") for number in range(2 * MATCHES)]
    return list(zip(bots[::2], bots[1::2], strict=True))


async def play_games(pairs, game, games_a_pair):
    played = {}

    async def series(first, second):
        for _ in range(games_a_pair):
            await first.send(type="play", game=game, opponent=second.name)
            seen = await asyncio.gather(first.play_one_game(), second.play_one_game())
            assert seen[0] == seen[1]
            played.update(seen)

    await asyncio.gather(*(series(*pair) for pair in pairs))
    return played


def megabytes(served):
    return psutil.Process(served.process.pid).memory_info().rss / 2**20


async def speed(database):
    command = [sys.executable, "-m", __spec__.name, "echo"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as echo,
        harary_serve(database) as served,
    ):
        echo_url = f"ws://127.0.0.1:{int(echo.stdout.readline())}"
        pairs, played = await seat_bots(served.url), {}
        for _ in range(ROUNDS):
            trips = await echo_round_trips(echo_url)
            began = time.perf_counter()
            games = await play_games(pairs, "gomoku:board=9x9", games_a_pair=2)
            moves = sum(map(len, games.values())) / (time.perf_counter() - began)
            played |= games
            print(
                f"{moves:,.0f} moves/s, {trips:,.0f} echoes/s: ratio {moves / trips:.2f} "
                f"(target 0.33); server {megabytes(served):.0f} MB (target 300)"
            )
        served.kill()
    lines = run_harary("export", "games", "--db", database).stdout.splitlines()
    assert {game["match"]: game["moves"] for game in map(json.loads, lines)} == played
    print(f"{len(played):,} games: no move lost or misordered, on the wire or after kill -9")


async def memory(database):
    with harary_serve(database) as served:
        pairs, finished = await seat_bots(served.url), 0
        for goal in (1_000, 4_000, 7_000, 10_000):
            games = await play_games(pairs, "gomoku:board=9x9", (goal - finished) // MATCHES)
            finished += len(games)
            print(f"{finished:,} finished games: server {megabytes(served):.1f} MB", flush=True)
        served.kill()


def main():
    if sys.argv[1:] == ["echo"]:
        asyncio.run(echo_server())
        return
    for part in sys.argv[1:] or ["speed", "memory"]:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run({"speed": speed, "memory": memory}[part](Path(folder, "load.db")))


if __name__ == "__main__":
    main()
