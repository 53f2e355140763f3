"""How long each search goes on after it is told to stop, in CPU time.

    python -m tests.benchmarks.stop_latency [DRAWN_GAMES [SEED]]
    python -m tests.benchmarks.stop_latency extreme [WORD...]

Each search is stopped before it starts, and then at random moments of its first half second. It
gets a newly loaded game each time, so that set-up is measured too. Only one search runs at a time,
so the process's CPU time is that of its threads, and other programs do not add to it. Python's
garbage collector is run between the searches, since a full collection is no search's own work.
"""

import gc
import sys
import threading
import time
from collections import defaultdict
from random import Random

from harary_engine import Engine, Stop, load_game, solve
from harary_engine.games import catalog
from harary_engine.solvers.board import cell_map
from tests.support.games import FAMILIES, draw_game, draw_position, extreme_requests
from tests.support.searches import searches

PROMISED_MS = 50
SECONDS = 10
LATEST_STOP = 0.5


def latency_ms(search, delay):
    """From a stop after `delay` seconds of CPU time to the return; 0 if it returned before."""
    stop, returned, stopped_at = Stop(), threading.Event(), []

    def set_stop():
        while time.process_time() - started < delay:
            if returned.wait(0.001):
                return
        stopped_at.append(time.process_time())
        stop.set()

    watcher, started = threading.Thread(target=set_stop), time.process_time()
    watcher.start()
    if not delay:
        watcher.join()
    answer = search(stop)  # Freeing it is the caller's work.
    ended = time.process_time()
    returned.set()
    watcher.join()
    del answer
    return 1000 * max(ended - stopped_at[0], 0) if stopped_at else 0


def fresh(game, moves):
    gc.collect()
    catalog._load_named.cache_clear()
    cell_map._symmetry_array.cache_clear()
    game = load_game(game.name, game.definition)
    return game if game.family == "plane" else game.position(moves)


def measure(label, game, moves, chance, worst):
    engine = Engine(table_mb=16, seed=0)
    for name in searches(engine, fresh(game, moves), SECONDS):
        for delay in (0, LATEST_STOP * chance.random() ** 3):
            # Another game first, so that the engine has none of this one's tables.
            engine.choose(load_game("tictactoe").start(), stop=already_set())
            search = searches(engine, fresh(game, moves), SECONDS)[name]
            taken = latency_ms(search, delay)
            worst[game.family].append(taken)
            if taken > PROMISED_MS:
                stopped = f"stopped at {1000 * delay:.0f} ms"
                print(
                    f"{taken:6.0f} ms  {name}, {stopped}: {label}, {len(moves)} moves", flush=True
                )


def already_set():
    stop = Stop()
    stop.set()
    return stop


def main(count="100", *rest):
    solve(load_game("domino:board=plane"))
    Engine()
    gc.freeze()
    gc.disable()
    worst = defaultdict(list)
    if count == "extreme":
        for label, request in extreme_requests().items():
            if not rest or any(word in label for word in rest):
                game, chance = load_game(*request), Random(label)
                measure(label, game, [], chance, worst)
                if game.family != "plane" and (moves := draw_position(chance, game).moves):
                    measure(label, game, moves, chance, worst)
    else:
        first = int(rest[0]) if rest else 0
        for seed in range(first, first + int(count)):
            game = draw_game(chance := Random(seed), FAMILIES)
            moves = [] if game.family == "plane" else draw_position(chance, game).moves
            measure(
                f"seed {seed}, {game.name[:40]}...{game.name[-40:]}", game, moves, chance, worst
            )
    for family, times in worst.items():
        late = sum(taken > PROMISED_MS for taken in times)
        print(f"{family}: {len(times)} searches, {late} late, the slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
