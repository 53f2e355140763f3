"""Each level against the one below, and the lowest against greedy play, from balanced openings.

python -m tests.benchmarks.levels gomoku --games 60
"""

import argparse
from types import SimpleNamespace

from harary_clients.players.simple_bots import GreedyBot
from harary_engine import Engine, Limits, load_game
from tests.benchmarks.strength import balanced_openings


def points(position, ours, theirs, seat):
    while not position.outcome:
        position = position.play((ours if position.turn == seat else theirs)(position))
    return {seat: 1, None: 0.5}.get(position.outcome.winner, 0)


def player(level, seconds):
    if level == 0:
        greedy = GreedyBot(seed=0)
        return lambda position: greedy.move(SimpleNamespace(position=position))
    engine = Engine(level=level, seed=level, table_mb=16)
    return lambda position: engine.choose(position, Limits(seconds=seconds)).move


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--time", type=float, default=0.3, help="only level 10 needs this long")
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, 11))
    arguments = parser.parse_args()
    openings = balanced_openings(load_game(arguments.game), arguments.games // 2, seed=7)
    for level in arguments.levels:
        pair = player(level, arguments.time), player(level - 1, arguments.time)
        total = sum(points(p, *pair, seat) for p in openings for seat in ("first", "second"))
        print(f"{level} against {level - 1 or 'greedy'}: {total / arguments.games:.0%}", flush=True)
