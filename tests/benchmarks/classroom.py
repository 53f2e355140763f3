"""A class against the engine: python -m tests.benchmarks.classroom [--together] [--greedy]

Forty students play gomoku against full strength, each moving every five seconds.
--together: they all move at the same instant, as after the teacher says "go".
--greedy: one more student keeps asking for the heaviest analysis.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.serving import harary_serve
from tests.support.wire import Wire

STUDENTS = 40
MOVES_EACH = 12
SECONDS_A_MOVE = 5
TARGET_SECONDS = 2


def beside_a_stone(state, chance):
    def distance(cell):
        return min(
            max(abs(ord(cell[0]) - ord(stone[0])), abs(int(cell[1:]) - int(stone[1:])))
            for stone in state["moves"] or ["h8"]
        )

    return chance.choice([cell for cell in state["legal"] if distance(cell) <= 1])


async def own_turn_or_end(wire):
    while not ((state := await wire.expect("state"))["your_turn"] or state["result"]):
        pass
    return state


async def student(url, name, first_move_at):
    """How long each of the engine's replies took."""
    wire, chance, waits, state = await Wire.open(url), random.Random(name), [], None
    await wire.hello(name)
    for turn in range(MOVES_EACH):
        if state is None or state["result"]:
            await wire.ask("play", game="gomoku", opponent="engine")
            state = await own_turn_or_end(wire)
        move = beside_a_stone(state, chance)
        await asyncio.sleep(first_move_at + turn * SECONDS_A_MOVE - time.perf_counter())
        began = time.perf_counter()
        await wire.send("move", match=state["match"], ply=state["ply"], move=move)
        state = await own_turn_or_end(wire)
        waits.append(time.perf_counter() - began)
    await wire.close()
    return waits


async def analyse_greedily(wire):
    while True:
        await wire.ask("analyse", game="gomoku", moves=["h8", "i9"], kind="values", seconds=30)


async def main(database):
    with harary_serve(database, engine=True) as served:
        analyst = await Wire.open(served.url)
        await analyst.hello("analyst")
        # The answer shows that the engine has loaded.
        await analyst.ask("analyse", game="tictactoe")
        greed = asyncio.create_task(analyse_greedily(analyst)) if "--greedy" in sys.argv else None
        start, chance = time.perf_counter() + 1, random.Random(0)
        spread = 0 if "--together" in sys.argv else SECONDS_A_MOVE
        lessons = [
            student(served.url, f"student {number}", start + chance.uniform(0, spread))
            for number in range(STUDENTS)
        ]
        waits = [wait for lesson in await asyncio.gather(*lessons) for wait in lesson]
        if greed:
            greed.cancel()
        await analyst.close()
    percentiles = statistics.quantiles(waits, n=100)
    prompt = sum(wait <= TARGET_SECONDS for wait in waits) / len(waits)
    print(
        f"{len(waits)} replies: {prompt:.1%} within {TARGET_SECONDS} s (target 95%); median "
        f"{percentiles[49]:.2f} s, 95th percentile {percentiles[94]:.2f} s, most {max(waits):.2f} s"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "class.db")))
