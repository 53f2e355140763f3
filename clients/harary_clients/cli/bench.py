"""`harary bench`: the engine's speed, start-up time and memory on this machine."""

import json
import os
import subprocess
import sys
import time
from typing import Any

import psutil
from tabulate import tabulate

from harary_clients.cli.shared.options import AsJson
from harary_engine import Engine, Limits, load_game

INTERPRETED_DEPTH = 4
HEADINGS = ("game", "alpha-beta nodes", "a second", "with threat nodes")


def bench(as_json: AsJson = False) -> None:
    """Measure the engine on one thread. The node count changes only when the search does."""
    figures = _measure()
    if as_json:
        print(json.dumps(figures))
        return
    rows = [list(search.values()) for search in figures["searches"]]
    print(tabulate(rows, HEADINGS, intfmt=","))
    print(f"\nNodes searched: {figures['nodes']}")
    print(f"Compiled against interpreted: {figures['jit_speedup']:.0f} times as fast")
    print(f"harary solve tictactoe, in all: {figures['start_up_seconds']:.2f} s")
    print(f"Memory of an engine with its table in use: {figures['memory_mb']} MB")


def _measure() -> dict[str, Any]:
    from harary_engine.play.bench import WORKLOADS, time_searches

    memory_mb = _engine_memory_mb()
    timings = {game: time_searches(game, workload.depth) for game, workload in WORKLOADS.items()}
    return {
        "searches": [
            {
                "game": game,
                "nodes": nodes,
                "nodes_per_second": round(nodes / seconds),
                "all_nodes_per_second": round((nodes + threat_nodes) / seconds),
            }
            for game, (nodes, threat_nodes, seconds) in timings.items()
        ],
        "nodes": sum(timing.nodes + timing.threat_nodes for timing in timings.values()),
        "jit_speedup": _jit_speedup(),
        "start_up_seconds": _start_up_seconds(),
        "memory_mb": memory_mb,
    }


def _engine_memory_mb() -> int:
    engine = Engine()
    for game in ("gomoku", "elly", "hanoi:pegs=4,from=ABCDABCDAB", "missionaries"):
        engine.choose(load_game(game).start(), Limits(seconds=1))
    return int(psutil.Process().memory_info().rss) >> 20


def _jit_speedup() -> float:
    from harary_engine.play.bench import GOMOKU, Timing, time_searches

    command = [sys.executable, "-P", "-m", time_searches.__module__, GOMOKU, f"{INTERPRETED_DEPTH}"]
    output = subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    interpreted, compiled = Timing(*json.loads(output)), time_searches(GOMOKU, INTERPRETED_DEPTH)
    if interpreted.nodes != compiled.nodes:
        raise RuntimeError(f"the two searches differ: {interpreted} and {compiled}")
    return interpreted.seconds / compiled.seconds


def _start_up_seconds() -> float:
    started = time.perf_counter()
    subprocess.check_output([sys.executable, "-P", "-m", "harary_clients", "solve", "tictactoe"])
    return time.perf_counter() - started
