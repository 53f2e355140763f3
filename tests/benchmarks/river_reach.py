"""How far the river solver reaches, counts included: `python -m tests.benchmarks.river_reach`."""

import sys
import threading
import time
import timeit
import tracemalloc

from harary_engine import Stop, load_game, solve

TARGET_SECONDS = 5.0
TARGETS = ("missionaries:n=100000,boat=4", "jealous-husbands:n=14,boat=4")
GAMES = (
    *(f"missionaries:n={n},boat=4" for n in (10_000, 30_000, 100_000)),
    *(f"jealous-husbands:n={n},boat=4" for n in (10, 12, 14)),
)
TOO_LARGE = "bridge:times=" + "+".join(map(str, range(1, 29)))


def peak_megabytes(name):
    """In a run of its own, since tracing slows the counting."""
    tracemalloc.start()
    solve(load_game(name))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def stop_delay(name, after):
    stop, stopped_at = Stop(), []
    threading.Timer(after, lambda: (stopped_at.append(time.perf_counter()), stop.set())).start()
    solve(load_game(name), stop=stop)
    return time.perf_counter() - stopped_at[0] if stopped_at else 0.0


def main():
    small = load_game("missionaries")
    solve(small)
    cpu_ms = timeit.timeit(lambda: solve(small), number=1000, timer=time.process_time)
    print(f"missionaries: {cpu_ms:.2f} ms of CPU a solve")
    print(f"{'game':35}length    states      moves  seconds    CPU    MB  solutions")
    missed = []
    for name in GAMES:
        started, cpu_started = time.perf_counter(), time.process_time()
        found = solve(load_game(name))
        seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
        print(
            f"{name:32}{found.length:9}{found.states:10}{found.nodes:11}{seconds:9.2f}"
            f"{cpu:7.2f}{peak_megabytes(name):6.0f}  {found.solutions}"
        )
        if name in TARGETS and seconds > TARGET_SECONDS:
            missed.append(name)
    delays = [
        stop_delay(name, after) for name in (*TARGETS, TOO_LARGE) for after in (0.05, 0.2, 0.9, 1.3)
    ]
    print(f"slowest of {len(delays)} stops: {1000 * max(delays):.0f} ms")
    if missed:
        sys.exit(f"over {TARGET_SECONDS} s: {', '.join(missed)}")


if __name__ == "__main__":
    main()
