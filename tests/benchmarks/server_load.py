"""The server under load on loopback: python -m tests.benchmarks.server_load [speed] [memory]

speed: 250 simultaneous matches of 9x9 gomoku between instant bots, beside a bare echo server.
memory: the server's size after 1,000 and after 10,000 finished games.

The clients of both servers share one process, and use msgspec so as not to be the bottleneck.
"""

import asyncio
import gc
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count, takewhile
from pathlib import Path

import msgpack
import psutil
from msgspec.msgpack import decode, encode
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.support.command import run_harary
from tests.support.serving import harary_serve

GAME = "gomoku:board=9x9"
MATCHES = 250
ROUNDS = 5
SECONDS = 3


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
                encode({"type": "move", "match": "k3f9k3f9k3", "ply": trips, "move": "e5"})
            )
            trips = decode(await socket.recv())["ply"] + 1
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
        self.moves_made = 0

    @classmethod
    async def join(cls, url, name):
        bot = cls(await connect(url, compression=None, proxy=None), name)
        await bot.send(type="hello", protocol=1, name=name, accepts=["*"])
        assert decode(await bot.socket.recv())["type"] == "welcome"
        return bot

    async def send(self, **message):
        await self.socket.send(encode(message))

    async def play_one_game(self):
        """The match and its moves, each of which must arrive once and in order."""
        start = decode(await self.socket.recv())
        assert start["type"] == "start", start
        match, moves, sent, ply = start["match"], [], None, 0
        while True:
            state = decode(await self.socket.recv())
            assert state["ply"] == ply == len(state["moves"]), state
            assert state["moves"][:-1] == moves and (not sent or state["moves"][-1] == sent), state
            self.moves_made += bool(sent)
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


async def play_games(pairs, is_enough):
    """Each pair plays one game after another until `is_enough` of how many it has played."""
    played = {}

    async def series(first, second):
        for _ in takewhile(lambda games: not is_enough(games), count()):
            await first.send(type="play", game=GAME, opponent=second.name)
            seen = await asyncio.gather(first.play_one_game(), second.play_one_game())
            assert seen[0] == seen[1]
            played.update(seen)

    await asyncio.gather(*(series(*pair) for pair in pairs))
    return played


async def moves_a_second(pairs):
    """The rate while every pair is playing, and the games, which are then played out."""

    def moves_made():
        return sum(bot.moves_made for pair in pairs for bot in pair)

    began, before = time.perf_counter(), moves_made()
    playing = asyncio.create_task(
        play_games(pairs, lambda _: time.perf_counter() > began + SECONDS)
    )
    await asyncio.sleep(SECONDS)
    rate = (moves_made() - before) / (time.perf_counter() - began)
    return rate, await playing


def cpu_seconds(served):
    return sum(psutil.Process(served.process.pid).cpu_times()[:2])


def megabytes(served):
    return psutil.Process(served.process.pid).memory_info().rss / 2**20


async def speed(database):
    command = [sys.executable, "-m", __spec__.name, "echo"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as echo,
        harary_serve(database) as served,
    ):
        echo_url = f"ws://127.0.0.1:{int(echo.stdout.readline())}"
        pairs, played, ratios = await seat_bots(served.url), {}, []
        gc.freeze()
        for _ in range(ROUNDS):
            trips = await echo_round_trips(echo_url)
            before = cpu_seconds(served)
            moves, games = await moves_a_second(pairs)
            cost = (cpu_seconds(served) - before) / sum(map(len, games.values()))
            played |= games
            ratios.append(moves / trips)
            print(f"{moves:,.0f} moves/s, {trips:,.0f} echoes/s: ratio {ratios[-1]:.2f}")
            print(f"    {cost * 1e6:.0f} microseconds of the server's CPU time a move")
        print(f"median ratio {statistics.median(ratios):.2f} (target 0.33)")
        print(f"server {megabytes(served):.0f} MB (target 300)")
        served.kill()
    lines = run_harary("export", "games", "--db", database).stdout.splitlines()
    assert {game["match"]: game["moves"] for game in map(json.loads, lines)} == played
    print(f"{len(played):,} games: no move lost or misordered, on the wire or after kill -9")


async def memory(database):
    with harary_serve(database) as served:
        pairs, finished = await seat_bots(served.url), 0
        while finished < 10_000:
            finished += len(await play_games(pairs, lambda games: games * MATCHES >= 1_000))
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
