"""A class beside students who try to stop it, while the server and its engine are killed.

python -m tests.benchmarks.soak [--seconds 600] [--students 40] [--heavy 3] [--kill-every 125]

The ordinary students play the engine, each moving about every five seconds, and now and then ask
for a hint or solve a puzzle. The heavy ones send random requests about games from the whole
grammar. The server and the engine are killed in turn. Replies that wait for a restart are counted.
"""

import argparse
import asyncio
import multiprocessing
import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from itertools import count, cycle, islice
from pathlib import Path

import psutil
from websockets.exceptions import WebSocketException

from harary_clients.hosting.engine_supervisor import ENGINE_COMMAND
from harary_engine import GameError, load_game
from tests.support import requests
from tests.support.games import draw_game, draw_position, extreme_requests
from tests.support.serving import harary_serve, memory_with_children
from tests.support.wire import Wire

PACE_SECONDS = 5.0
HEAVY_PACE_SECONDS = 0.2
HEAVY_POSITIONS = 12
HINT_CHANCE = 0.02
GAMES = ["gomoku", "gomoku", "gomoku:board=9x9", "elly:board=5x5", "tictactoe", "snaky:board=9x9"]
PUZZLES = ["hanoi:disks=3", "missionaries"]
TARGET_SECONDS, TARGET_SHARE, SERVER_MB, ENGINE_MB = 2, 0.95, 200, 500
MB = 10**6
DROPPED = (OSError, WebSocketException)


async def join(url, name, token):
    """Comes back as the same player, as soon as there is a server."""
    while True:
        with suppress(*DROPPED):
            wire = await Wire.open(url)
            welcome = await wire.hello(token=token) if token else await wire.hello(name)
            assert welcome["type"] == "welcome", welcome
            return wire
        await asyncio.sleep(0.2)


class Student:
    def __init__(self, number, waits):
        self.name, self.chance, self.waits = f"student {number}", random.Random(number), waits
        self.wire = self.state = self.match = None
        self.acknowledged = {}
        """The moves of each match, as the server last reported them."""
        self.lost = 0

    async def attend(self, url):
        self.url = url
        self.wire = await join(url, self.name, None)
        await asyncio.sleep(self.chance.uniform(0, PACE_SECONDS))
        for number in count():
            await self.timed("start", self.begin, number, self.terms())
            while not self.state["result"]:
                await asyncio.sleep(PACE_SECONDS * self.chance.uniform(0.8, 1.2))
                if self.chance.random() < HINT_CHANCE:
                    await self.timed("hint", self.hint)
                await self.timed("move", self.move, self.state["ply"])

    def terms(self):
        if self.chance.random() < 0.1:
            return {"game": self.chance.choice(PUZZLES), "practice": True}
        return {"game": self.chance.choice(GAMES), "opponent": "engine", "practice": True}

    async def timed(self, kind, step, *arguments):
        began = time.monotonic()
        try:
            while True:
                try:
                    return await step(*arguments)
                except DROPPED:
                    await self.come_back()
        finally:
            # A reply that is already late when the lesson ends is counted too.
            wait = time.monotonic() - began
            if wait > TARGET_SECONDS or not asyncio.current_task().cancelling():
                self.waits[kind].append(wait)

    async def come_back(self):
        self.wire = await join(self.url, self.name, self.wire.welcome["token"])
        with suppress(*DROPPED):
            if self.match:
                self.note(await self.state_of(self.match))

    async def state_of(self, match):
        await self.wire.drain()
        if (await self.wire.ask("watch", match=match))["type"] == "error":
            return {"match": match, "moves": [], "result": "lost"}
        return await self.wire.expect("state", match=match)

    def note(self, state):
        known, moves = self.acknowledged.get(state["match"], []), state["moves"]
        kept = next((n for n, move in enumerate(known) if moves[n : n + 1] != [move]), len(known))
        self.lost += len(known) - kept
        self.state, self.acknowledged[state["match"]] = state, moves

    async def begin(self, number, terms):
        self.match = None
        answer = await self.wire.ask("play", id=number, **terms)
        assert answer["type"] == "start", answer
        self.match = answer["match"]
        self.note(await self.wire.expect("state", match=self.match))

    async def hint(self):
        answer = await self.wire.ask("analyse", match=self.match)
        self.waits["failed hint"] += [0] * (answer["type"] == "error")

    async def move(self, ply):
        if self.state["ply"] == ply:
            move = self.chance.choice(self.state["legal"])
            await self.wire.send("move", match=self.match, ply=ply, move=move)
        while self.state["ply"] == ply or not (self.state["your_turn"] or self.state["result"]):
            self.note(await self.wire.expect("state", match=self.match))

    async def audit(self):
        self.wire = await join(self.url, self.name, self.wire.welcome["token"])
        for match in list(self.acknowledged):
            self.note(await self.state_of(match))


def heavy_subjects(chance):
    """For each of some heavy positions, the terms of a match and the other requests."""
    games = [draw_game(chance) for _ in range(HEAVY_POSITIONS)]
    for name, definition in chance.sample(list(extreme_requests().values()), HEAVY_POSITIONS):
        with suppress(GameError):
            game = load_game(name, definition)
            games += [game] * (game.family != "plane")
    positions = [draw_position(chance, game, most_moves=10) for game in games]
    subjects = [
        (requests.practice_match(p), requests.look_ups(p, "") + requests.questions(p, "", 30))
        for p in positions
    ]
    tower = {"game": "hanoi:disks=10000", "practice": True, "moves": ["AB", "BA"] * 9999}
    return [*subjects, *[(tower, [("get_position", {"game": tower["game"]})])] * 3]


async def misbehave(url, number, ready, go):
    chance, token, matches = random.Random(f"heavy {number}"), None, set()
    subjects, ended = heavy_subjects(chance), ["none"]
    ready.release()
    await asyncio.to_thread(go.wait)

    async def read(wire):
        while True:
            message = await wire.receive()
            if message["type"] == "state":
                match, legal = message["match"], message["legal"]
                matches.add(match)
                if message["result"]:
                    matches.remove(match)
                    ended.append(match)
                elif legal and chance.random() < 0.8:
                    await wire.send(
                        "move", match=match, ply=message["ply"], move=chance.choice(legal)
                    )

    async def ask(wire):
        while True:
            terms, others = chance.choice(subjects)
            roll, match = chance.random(), chance.choice(sorted(matches) or [""])
            if roll < 0.35:
                await wire.send("play", **terms, opponent="engine", seat="random")
            elif roll < 0.55:
                await wire.send(chance.choice(["resign", "resign", "undo", "watch"]), match=match)
            elif roll < 0.56:
                await fetch_graph(url, ended[-1])
            else:
                kind, fields = chance.choice(others)
                await wire.send(kind, **fields | ({"match": match} if "match" in fields else {}))
            await asyncio.sleep(HEAVY_PACE_SECONDS)

    async def fetch_graph(url, match):
        host, port = url.split("/")[2].split(":")
        _, writer = await asyncio.open_connection(host, port)
        writer.write(f"GET /graph/{match} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
        await asyncio.sleep(HEAVY_PACE_SECONDS)
        writer.close()

    while True:
        wire = await join(url, f"heavy {number}", token)
        token = wire.welcome["token"]
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(read(wire))
                tasks.create_task(ask(wire))
        except* DROPPED:
            wire.socket.transport.abort()


def heavy_process(*arguments):
    """Reading megabytes here keeps that work out of the ordinary students' times."""
    asyncio.run(misbehave(*arguments))


class Host:
    """The server, which can be killed and started again on its port."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.kills = folder, stack, Counter()
        self.log = stack.enter_context((folder / "log").open("a"))
        self.served = self.serve(0)
        self.peaks = {"server": 0, "engine": 0}

    def serve(self, port):
        serving = harary_serve(self.folder / "db", port=port, engine=True, stderr=self.log)
        return self.stack.enter_context(serving)

    def engines(self):
        children = psutil.Process(self.served.process.pid).children()
        return [child for child in children if ENGINE_COMMAND[-1] in child.cmdline()]

    async def kill_in_turn(self, pause, seconds):
        for victim in islice(cycle(["engine", "server"]), int((seconds - 10) / pause)):
            await asyncio.sleep(pause)
            self.kills[victim] += 1
            if victim == "server":
                self.served.kill()
                self.served = await asyncio.to_thread(self.serve, self.served.port)
            else:
                for engine in self.engines():
                    engine.kill()

    def measure(self):
        with suppress(psutil.Error):
            sizes = {
                "server": psutil.Process(self.served.process.pid).memory_info().rss,
                "engine": sum(memory_with_children(engine.pid) for engine in self.engines()),
            }
            self.peaks = {name: max(size / MB, self.peaks[name]) for name, size in sizes.items()}

    async def watch_memory(self):
        while True:
            await asyncio.to_thread(self.measure)
            await asyncio.sleep(0.5)


async def lesson(host, options):
    url, waits, context = host.served.url, defaultdict(list), multiprocessing.get_context("spawn")
    ready, go = context.Semaphore(0), context.Event()
    heavies = [
        context.Process(target=heavy_process, args=[url, n, ready, go])
        for n in range(options.heavy)
    ]
    for heavy in heavies:
        heavy.start()
        host.stack.callback(heavy.kill)
    for _ in range(options.heavy):
        await asyncio.to_thread(ready.acquire)
    early = await join(url, "early", None)
    await early.ask("analyse", game="tictactoe")  # It is answered once the engine is up.
    go.set()
    students = [Student(number, waits) for number in range(options.students)]
    work = [student.attend(url) for student in students]
    work += [host.watch_memory(), host.kill_in_turn(options.kill_every, options.seconds)]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*work), options.seconds)
    assert all(heavy.is_alive() for heavy in heavies), "a heavy student's process has failed"
    await asyncio.gather(*(student.audit() for student in students))
    return students, waits


def report(host, students, waits):
    """Whether every target is met."""
    failed_hints = len(waits.pop("failed hint", []))
    replies = [wait for kind in waits.values() for wait in kind]
    for kind, times in [*waits.items(), ("all", replies)]:
        prompt = statistics.mean(wait <= TARGET_SECONDS for wait in times)
        print(
            f"{kind}: {len(times)} replies, {prompt:.1%} within {TARGET_SECONDS} s, "
            f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s"
        )
    moves = sum(len(moves) for student in students for moves in student.acknowledged.values())
    lost, log = sum(student.lost for student in students), (host.folder / "log").read_text()
    print(f"{lost} of {moves} acknowledged moves lost, and {failed_hints} hints failed")
    print(f"kills: {dict(host.kills)}")
    print("peak memory:", ", ".join(f"{name} {mb:.0f} MB" for name, mb in host.peaks.items()))
    for line, times in Counter(line.lstrip("0123456789: ") for line in log.splitlines()).items():
        print(f"log, {times} times: {line}")
    is_small = host.peaks["server"] < SERVER_MB and host.peaks["engine"] < ENGINE_MB
    return not lost and prompt >= TARGET_SHARE and is_small


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--students", type=int, default=40)
    parser.add_argument("--heavy", type=int, default=3)
    parser.add_argument("--kill-every", type=float, default=125, metavar="SECONDS")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        host = Host(Path(folder), stack)
        is_met = report(host, *asyncio.run(lesson(host, options)))
    print("Every target is met." if is_met else "A target is missed.")
    sys.exit(not is_met)


if __name__ == "__main__":
    main()
