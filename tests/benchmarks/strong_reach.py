"""How far the strong card search reaches. Times are by the wall clock, so use idle cores.

python -m tests.benchmarks.strong_reach known | far | parallel | book | snaky | snaky_21
"""

import argparse
import math
import random
import statistics
import tempfile
import time
from pathlib import Path

from harary_clients.system.cluster import open_cluster
from harary_engine import Engine, Limits, installed_proofs, load_game, solve
from harary_engine.proofs import verify
from tests.support.cluster import loopback_cluster
from tests.support.known import known_rows

GOMOKU = load_game("gomoku")
# White answers next to a first stone on or beside the centre. The work that one such proof takes
# varies severalfold with the order of the search, so a ratio needs many of them.
LONG_SEARCHES = (
    *("h8 i9", "h8 h9", "g8 h9", "g8 g9", "g8 f7", "g8 f8"),
    *("g8 h8", "g7 h8", "g7 g8", "g7 f6", "g7 f7", "g7 h6"),
)
LONGEST_SECONDS = 60


def certified(positions, seconds, threads):
    """Print how many get a certificate that verifies, and how long that takes."""
    solve(GOMOKU, seconds=0.01)
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for number, position in enumerate(positions):
            proof, started = Path(folder, f"{number}.proof"), time.perf_counter()
            solve(position, seconds=seconds, threads=threads, proof=proof)
            spent = time.perf_counter() - started
            if proof.exists() and verify(proof):
                times.append(spent)
            else:
                print("not certified:", *position.moves, flush=True)
    print(
        f"{len(times)} of {len(positions)} certified within {seconds} s; "
        f"median {statistics.median(times):.2f} s, longest {max(times):.1f} s"
    )


def known():
    certified([GOMOKU.position(row["moves"].split()) for row in known_rows("gomoku-wins")], 10, 1)


def far():
    """Each of White's distinct first stones that is four or more cells from the centre."""
    offsets = [(x, y) for x in range(4, 8) for y in range(x + 1)]
    certified([GOMOKU.position(["h8", 15 * (7 + y) + 7 + x]) for x, y in offsets], 60, 2)


def snaky(side=15, seconds=45):
    """Each of the second player's distinct first replies to the centre, in strong Snaky."""
    game, middle = load_game(f"snaky:board={side}x{side}"), side // 2
    centre = middle * side + middle
    replies = [centre + y * side + x for x in range(middle + 1) for y in range(x + 1)]
    certified([game.position([centre, reply]) for reply in replies[:0:-1]], seconds, 1)


def snaky_21():
    snaky(21, 300)


def parallel():
    """One thread, two threads, and one thread with one Dask worker, on the same positions."""
    with loopback_cluster(1) as local, open_cluster(local.scheduler_address) as worker:
        ways = {"one thread": {}, "two threads": {"threads": 2}, "cluster": {"cluster": worker}}
        solve(GOMOKU.position(["h8", "j10"]), cluster=worker)
        times = []
        for moves in LONG_SEARCHES:
            position = GOMOKU.position(moves.split())
            runs = [solve(position, seconds=LONGEST_SECONDS, **way) for way in ways.values()]
            times.append([run.seconds for run in runs])
            shown = (f"{run.seconds:.1f} s, {run.nodes:,} nodes, {run.result}" for run in runs)
            print(f"{moves}:", "; ".join(shown), flush=True)
    for column, name in enumerate(ways):
        gains = [math.log(row[0] / row[column]) for row in times]
        mean, margin = statistics.mean(gains), 2 * statistics.stdev(gains) / len(gains) ** 0.5
        low, high = math.exp(mean - margin), math.exp(mean + margin)
        total = sum(row[column] for row in times)
        print(
            f"{name}: {total:.0f} s; {math.exp(mean):.2f} times as fast ({low:.2f} to {high:.2f})"
        )


def book():
    """The shipped proofs against defenders whom no engine resembles, and against the engine."""
    for name in "gomoku", "snaky-strong":
        play_from(Engine(book=installed_proofs.path_of(name)), installed_proofs.index()[name].game)


def play_from(engine, name):
    game, chance, defender = load_game(name), random.Random(0), Engine(seed=0)
    points = dict(zip(game.layout.names, game.layout.points, strict=True))
    middle = game.layout.width // 2
    edge = {n for n, (x, y) in points.items() if max(abs(x - middle), abs(y - middle)) > 4}

    def far_away(position):
        own = [points[move] for move in position.moves[1::2]]

        def distance(name):
            x, y = points[name]
            return sum(max(abs(x - a), abs(y - b)) for a, b in own) + 2 * chance.random()

        return min(sorted(edge & set(position.legal_moves)), key=distance)

    def in_the_zone(position):
        return chance.choice(
            sorted(set(engine.book.find(position).zone) & set(position.legal_moves))
        )

    def anywhere(position):
        return chance.choice(position.legal_moves)

    def searching(position):
        return defender.choose(position, Limits(nodes=chance.randint(500, 20_000))).move

    for defend in anywhere, far_away, in_the_zone, searching:
        ends = []
        for _ in range(200):
            position = game.start()
            while not position.outcome:
                is_first = position.turn == "first"
                position = position.play(
                    engine.choose(position).move if is_first else defend(position)
                )
            ends.append(position)
        wins = sum(end.outcome.winner == "first" for end in ends)
        longest = max(end.stones[0].bit_count() for end in ends)
        print(
            f"{name}, {defend.__name__}: {wins} of {len(ends)} won, with at most {longest} stones; "
            f"{len(set(ends))} different ends",
            flush=True,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (known, far, parallel, book, snaky, snaky_21)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
