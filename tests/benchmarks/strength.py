"""A match between two players from balanced openings, each played from both sides.

python -m tests.benchmarks.strength gomoku engine path/to/pbrain-rapfi --games 200 --time 0.2
"""

import argparse
import json
import random
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from harary_clients.tournament import Settings, run_tournament
from harary_engine import Engine, Limits, load_game

JUDGING_NODES = 60_000
CANDIDATES_AN_OPENING = 4


def scattered(game, chance):
    """A few stones about a random point."""
    width, height = game.layout.width, game.layout.height
    centre = [chance.uniform(0.15, 0.85) * side for side in (width, height)]
    position, stones = game.start(), chance.randint(3, 7)
    while position.move_count < stones:
        x, y = (round(chance.gauss(middle, 2)) for middle in centre)
        if 0 <= x < width and 0 <= y < height and position.empty_mask >> y * width + x & 1:
            position = position.play(game.layout.names[y * width + x])
    return position


def balanced_openings(game, count, seed, network=None):
    """The quarter of some random openings that a short search finds most even."""
    chance, judge = random.Random(seed), Engine(seed=seed, table_mb=4, network=network)
    candidates = [scattered(game, chance) for _ in range(CANDIDATES_AN_OPENING * count)]
    candidates.sort(key=lambda p: abs(judge.choose(p, Limits(nodes=JUDGING_NODES)).score))
    return chance.sample(candidates[:count], count)


def report(games_file):
    pairs, faults = defaultdict(list), []
    for game in map(json.loads, games_file.read_text(encoding="utf-8").splitlines()):
        seat = ("first", "second")[game["players"].index("ours")]
        points = {seat: 1, None: 0.5}.get(game["result"]["winner"], 0)
        pairs[tuple(game["moves"][: game["opening_moves"]])].append(points)
        if game["result"]["reason"] not in ("shape", "board_full"):
            faults.append(f"{'theirs' if points else 'ours'}: {game['result']['reason']}")
    scores = [statistics.mean(pair) for pair in pairs.values()]
    points = [point for pair in pairs.values() for point in pair]
    margin = 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    print(
        f"{statistics.mean(scores):.1%} +- {margin:.1%} (95%, over pairs) in {len(points)} games: "
        f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}; "
        f"{scores.count(0.5)} pairs were level; forfeits: {faults or 'none'}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("game", "ours", "theirs"):
        parser.add_argument(name)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time", type=float, default=0.2)
    parser.add_argument("--odds", type=float, default=1, help="times as long for their moves")
    parser.add_argument("--openings", type=Path, help="in place of those that our engine judges")
    parser.add_argument("--judge", type=Path, help="a network with which to judge the openings")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--out", type=Path, help="keep the games here, and resume from them")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        openings_file, out = Path(scratch, "openings.txt"), arguments.out or Path(scratch, "out")
        if not arguments.openings:
            game = load_game(arguments.game)
            openings = balanced_openings(
                game, arguments.games // 2, arguments.seed, arguments.judge
            )
            openings_file.write_text("\n".join(" ".join(opening.moves) for opening in openings))
        settings = Settings(
            game=arguments.game,
            players=[f"ours={arguments.ours}", f"theirs={arguments.theirs}"],
            games=arguments.games,
            time=arguments.time,
            limits={"theirs": {"time": arguments.time * arguments.odds}},
            # Overrunning is not what is measured, so it costs no game.
            margin=2,
            openings=str(arguments.openings or openings_file),
            concurrency=arguments.concurrency,
            out=str(out),
        )
        run_tournament(settings)
        report(out / "games.jsonl")
