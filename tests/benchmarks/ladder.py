"""How many games the ladder needs to rank players of known strength, against random pairing.

python -m tests.benchmarks.ladder [--classes N] [--spread ELO]
"""

import argparse
import random
from statistics import median

import numpy as np

from harary_clients.course.ladder.ratings import Ratings
from harary_clients.tournament.ratings import expected_score

PLAYERS, TARGET, MOST_GAMES = 60, 0.95, 20_000


def ranks(values):
    return np.argsort(np.argsort(values))


def games_needed(seed, spread, is_random):
    chance = random.Random(seed)
    strengths = [chance.gauss(0, spread) for _ in range(PLAYERS)]
    ratings, games = Ratings(), dict.fromkeys(range(PLAYERS), 0)
    for played in range(2, MOST_GAMES, 2):
        a, b = chance.sample(range(PLAYERS), 2) if is_random else ratings.best_pair(games, 10**9)
        for _ in range(2):
            wins = chance.random() < expected_score(strengths[a] - strengths[b])
            ratings.add(a, b, (1.0, 0.0) if wins else (0.0, 1.0))
        games[a] += 2
        games[b] += 2
        if played % 10 == 0:
            found = [ratings.shown(player)[0] for player in games]
            if np.corrcoef(ranks(strengths), ranks(found))[0, 1] >= TARGET:
                return played
    return MOST_GAMES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=21)
    parser.add_argument("--spread", type=float, default=300)
    options = parser.parse_args()
    ladder, by_chance = (
        median(games_needed(seed, options.spread, is_random) for seed in range(options.classes))
        for is_random in (False, True)
    )
    print(f"ladder {ladder:g} games, random pairing {by_chance:g}: {ladder / by_chance:.2f}")
