"""What the sandbox adds to a bot's start and to a move. Confined and free runs take turns.

python -m tests.benchmarks.sandbox [ROUNDS]
"""

import asyncio
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harary_clients.players.lineup import open_lineup
from harary_clients.players.logs import Log
from harary_clients.players.restrictions import Restrictions
from harary_clients.players.submissions import find_player
from harary_clients.sdk import State
from harary_engine import load_game
from tests.support.tournament_bots import FIRST_LEGAL, write_files

MOVES = 200
GAME = load_game("gomoku")


async def start_and_move(pool):
    """The milliseconds until it is ready, and for a move that takes no thought."""
    state = State.at(GAME.start())
    began = time.perf_counter()
    runner = await pool.take(GAME)
    ready = time.perf_counter()
    for _ in range(MOVES):
        await runner.move(state)
    moved = time.perf_counter()
    await pool.give_back(runner)
    return 1000 * (ready - began), 1000 * (moved - ready) / MOVES


async def measure(spec, rounds):
    async with (
        open_lineup(Restrictions(memory_mb=1024), 1, restart=True) as free,
        open_lineup(Restrictions(memory_mb=1024, sandbox=True), 1, restart=True) as confined,
    ):
        pools = [await lineup.enter(spec, Log()) for lineup in (free, confined)]
        times = [[await start_and_move(pool) for pool in pools] for _ in range(rounds)]
    for index, what in enumerate(("A start", "A move")):
        before, after = (median(pair[side][index] for pair in times) for side in (0, 1))
        added = f"{after - before:+.3f} ms, {after / before - 1:+.0%}"
        print(f"{what}: {before:.3f} ms free, {after:.3f} ms confined ({added})")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        (path,) = write_files(Path(scratch), {"bot.py": FIRST_LEGAL})
        asyncio.run(measure(find_player(path), int(sys.argv[1]) if sys.argv[1:] else 40))
