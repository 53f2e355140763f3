"""The board solver beside the C baseline: `python -m tests.benchmarks.board_reach`."""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from pathlib import Path
from statistics import median

import psutil

from harary_engine import Stop, load_game, solve
from harary_engine.proofs.certificate import read_certificate, verify
from harary_engine.proofs.tree_steps import Tree
from tests.support.known import SHARED

# Each game, the baseline's method for it, and the least speed-up or the most seconds allowed.
REACH = [
    ("skinny:board=6x6", "zones", 10, None),
    ("l5:board=7x7", "shortest", 10, None),
    ("snaky:board=7x7,rules=weak", "pairing", 1, None),
    ("mnk:board=7x7,k=5", "pairing", None, 2.5),
    ("snaky:board=8x8,rules=weak", "pairing", None, 600),
    ("l5:board=6x6", "zones", None, 600),
    ("mnk:board=8x7,k=5", None, None, None),
]
TOO_HARD = ["snaky:board=9x9,rules=weak", "mnk:board=8x8,k=5"]
REPEATS = 3


def baseline_seconds(script, method, game, patience):
    """The baseline's own time for its search, or None if it does not finish."""
    process = psutil.Popen([sys.executable, "-B", script, method, game], stdout=subprocess.PIPE)
    try:
        answer = json.loads(process.communicate(timeout=patience)[0])
    except subprocess.TimeoutExpired:
        for each in [*process.children(recursive=True), process]:
            each.kill()
        process.wait()
        return None
    return None if answer["result"] == "unknown" else answer["seconds"]


def timed(game, shortest, threads):
    runs = [solve(load_game(game), shortest=shortest, threads=threads) for _ in range(REPEATS)]
    return runs[0], median(run.seconds for run in runs)


def reach(script, patience):
    print(f"{'game':28}{'result':9}    nodes  1 thread  2 threads  gain  baseline  speed-up")
    missed = []
    for game, method, least_speed_up, most_seconds in REACH:
        (found, one), (_, two) = (timed(game, method == "shortest", threads) for threads in (1, 2))
        line = f"{game:28}{found.result:6}{found.length or '':<3}{found.nodes:9}"
        line += f"{one:10.3f}{two:11.3f}{one / two:6.1f}"
        if method and script.exists():
            theirs = baseline_seconds(script, method, game, patience)
            line += f"{theirs:10.2f}{theirs / one:10.0f}" if theirs else f"{f'> {patience}':>10}"
            if theirs and least_speed_up and theirs < least_speed_up * one:
                missed.append(game)
        if most_seconds and one > most_seconds:
            missed.append(game)
        print(line, flush=True)
    return missed


def certificates(path):
    print(f"{'certificate':28}  steps     kB  solve and write  verify")
    for game, method, _, _ in REACH[:-1]:
        written = solve(load_game(game), shortest=method == "shortest", proof=path).seconds
        checked = timeit.timeit(lambda: verify(path), number=1)
        steps, size = len(read_certificate(path).proof_as(Tree).steps), path.stat().st_size
        print(f"{game:28}{steps:7}{size / 1000:7.0f}{written:17.2f}{checked:8.2f}", flush=True)


def stop_delay(game, after):
    stop, stopped_at = Stop(), []
    threading.Timer(after, lambda: (stopped_at.append(time.perf_counter()), stop.set())).start()
    solve(load_game(game), stop=stop, threads=2)
    return time.perf_counter() - stopped_at[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, default=SHARED / "baselines" / "baseline.py")
    parser.add_argument("--patience", type=int, default=30, help="seconds for the baseline")
    options = parser.parse_args()
    small = load_game("elly:board=4x4")
    solve(small)
    print(f"{small.name}: {timeit.timeit(lambda: solve(small), number=1000):.2f} ms a solve")
    missed = reach(options.baseline, options.patience)
    with tempfile.TemporaryDirectory() as folder:
        certificates(Path(folder) / "proof")
    delays = [stop_delay(game, after) for game in TOO_HARD for after in (0.05, 0.3, 1.5)]
    print(f"slowest of {len(delays)} stops: {1000 * max(delays):.0f} ms")
    if missed:
        sys.exit(f"short of the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
