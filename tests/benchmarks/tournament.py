"""What the director costs, and whether it ever calls a time loss that is none.

python -m tests.benchmarks.tournament speed    overhead a move; 1,000 and 10,000 games
python -m tests.benchmarks.tournament clock    200 games in which each move takes its 0.1 s
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.command import HARARY
from tests.support.tournament_bots import function_bot, program_bot, read_records, write_files


def run(out, *arguments):
    """The results, the seconds in all, and the director's peak memory in MB."""
    command = [*HARARY, "tournament", *map(str, arguments), "--out", out, "--json"]
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as director:
        while director.poll() is None:
            peak = max(peak, director.memory_info().rss)
            time.sleep(0.05)
        return json.load(director.stdout), time.perf_counter() - began, peak / 2**20


def speed(folder):
    for game, games in (("gomoku", 50), ("tictactoe", 1000), ("tictactoe", 10_000)):
        out = folder / f"{game}-{games}"
        results, seconds, peak = run(out, game, "random", "random", "--games", games, "--time", 1)
        assert results["games"] == games and not results["faults"]
        records = read_records(out)
        moves = sum(len(record["moves"]) - record["opening_moves"] for record in records)
        a_move = 1000 * sum(record["seconds"] for record in records) / moves
        print(f"{game}, {games} games: {seconds:.1f} s, {a_move:.2f} ms a move, {peak:.0f} MB")


def clock(folder):
    bots = {
        "function.py": function_bot("time.sleep(max(0, state.seconds))"),
        "program.py": program_bot("time.sleep(0.1)"),
    }
    arguments = (*write_files(folder, bots), "--games", 200, "--time", 0.1, "--concurrency", 4)
    results, seconds, _ = run(folder / "out", "tictactoe", *arguments)
    losses = sum(fault["games"] for fault in results["faults"])
    print(f"{results['games']} games in {seconds:.0f} s: {losses} lost on time")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        {"speed": speed, "clock": clock}[sys.argv[1] if sys.argv[1:] else "speed"](Path(scratch))
