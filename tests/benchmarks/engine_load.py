"""A class at gomoku against full strength: the engine's reply times and its peak memory.

python -m tests.benchmarks.engine_load [--students 40] [--seconds 60] [--analysis] [--time 0.5]
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from harary_clients.connection.connection import Connection
from harary_clients.connection.state import Matches
from harary_clients.players.simple_bots import GreedyBot
from harary_protocol.messages import Analyse, Clock, Hello, Move, Play
from tests.support.serving import harary_serve, memory_with_children

PACE_SECONDS = 5.0
HEAVY_QUESTIONS = [
    Analyse(kind="values", game="gomoku", moves=["h8", "i9"]),
    Analyse(kind="solve", game="skinny:board=6x6", seconds=3),
    Analyse(kind="solve", game="hanoi:pegs=4,from=ABCDABCDDCBAABC", seconds=3),
    Analyse(kind="values", game="y5:board=7x7"),
    Analyse(kind="solve", game="jealous-husbands:n=12,boat=4", seconds=3),
    Analyse(kind="solve", game="gomoku", moves=["h8", "i9", "h9"], seconds=3),
]


async def student(url, number, options, replies, endings):
    """Moves every five seconds, or at once on a clock, and starts again when a game ends."""
    bot, matches, pace = GreedyBot(number), Matches(), 0 if options.time else PACE_SECONDS
    clock = Clock(per_move=options.time) if options.time else None
    play = Play(game=options.game, opponent="engine", clock=clock)
    async with Connection(url, Hello(protocol=1, name=f"student{number}")) as connection:
        # Everyone's first move comes at once, as when a teacher says go.
        due, sent = time.monotonic(), None
        await connection.send(play)
        async for message in connection:
            state = matches.update(message)
            if not state or not (state.result or state.message.your_turn):
                continue
            if sent:
                replies.append(time.monotonic() - sent)
            if state.result:
                endings[f"{state.result.winner} by {state.result.reason}"] += 1
                sent = None
                await connection.send(play)
                continue
            move = bot.move(state)
            await asyncio.sleep(due - time.monotonic())
            sent = time.monotonic()
            due = sent + pace * random.uniform(0.8, 1.2)
            await connection.send(Move(match=state.match, ply=state.ply, move=move))


async def analyst(url):
    async with Connection(url, Hello(protocol=1, name="analyst")) as connection:
        while True:
            for question in HEAVY_QUESTIONS:
                await connection.request(question)


async def watch_memory(server, sizes):
    [engine] = psutil.Process(server.process.pid).children()
    while True:
        sizes.append(memory_with_children(engine.pid) / 2**20)
        await asyncio.sleep(0.25)


async def measure(server, options):
    async with Connection(server.url, Hello(protocol=1, name="early")) as connection:
        await connection.request(Analyse(game="tictactoe"))  # Answered once the engine is up.
    replies, endings, sizes = [], Counter(), []
    work = [student(server.url, n, options, replies, endings) for n in range(options.students)]
    work += [analyst(server.url)] if options.analysis else []
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*work, watch_memory(server, sizes)), options.seconds)
    percentiles = statistics.quantiles(replies, n=100, method="inclusive")
    print(f"{len(replies)} replies: median {percentiles[49]:.2f} s, ", end="")
    print(f"95% within {percentiles[94]:.2f} s, slowest {max(replies):.2f} s")
    print(f"games won (the engine is second): {dict(endings)}")
    print(f"the engine's processes: {sizes[0]:.0f} MB at first, {max(sizes):.0f} MB at most")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="gomoku")
    parser.add_argument("--students", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--analysis", action="store_true", help="ask heavy questions meanwhile")
    parser.add_argument("--time", type=float, help="a clock for each move; students move at once")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        harary_serve(Path(folder) / "db", engine=True) as server,
    ):
        asyncio.run(measure(server, options))


if __name__ == "__main__":
    main()
