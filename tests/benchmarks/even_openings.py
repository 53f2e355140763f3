"""Random openings of gomoku that a third engine finds even, one to a line.

python -m tests.benchmarks.even_openings gomoku path/to/pbrain-pentazen > openings.txt

The engine must speak Gomocup's protocol, and give its score in a message as `ev SCORE`.
"""

import argparse
import math
import random
import re
import subprocess

from harary_engine import load_game
from tests.benchmarks.strength import scattered

# Each round judges the openings for so many milliseconds, and keeps this many for each one wanted.
CANDIDATES, ROUNDS = 8, ((100, 2), (400, 1))


def imbalance(judge, position, milliseconds):
    layout = position.game.layout
    points = [layout.points[layout.numbers[move]] for move in position.moves]
    stones = [f"{x},{y},{1 + (len(points) - i) % 2}" for i, (x, y) in enumerate(points)]
    limits = {"timeout_turn": milliseconds, "timeout_match": 10**8, "time_left": 10**8}
    told = [f"INFO {key} {value}" for key, value in limits.items()]
    judge.stdin.write("\n".join([f"START {layout.width}", *told, "BOARD", *stones, "DONE\n"]))
    judge.stdin.flush()
    score = math.inf
    while not re.fullmatch(r"\d+,\d+\n", line := judge.stdout.readline()):
        assert line, "the engine has ended"
        if found := re.search(r" ev (\S+)", line):
            score = abs(int(found[1])) if re.fullmatch(r"-?\d+", found[1]) else math.inf
    return score


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("engine")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    game, chance = load_game(arguments.game), random.Random(arguments.seed)
    openings = [scattered(game, chance) for _ in range(CANDIDATES * arguments.count)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "latin-1"}
    with subprocess.Popen([arguments.engine], **pipes) as judge:
        for milliseconds, kept in ROUNDS:
            openings.sort(key=lambda opening: imbalance(judge, opening, milliseconds))
            del openings[kept * arguments.count :]
        judge.kill()
    for opening in chance.sample(openings, len(openings)):
        print(*opening.moves)
