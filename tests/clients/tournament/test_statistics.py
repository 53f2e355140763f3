"""The statistics, against simulated players whose strength is known."""

import math
import random
from itertools import combinations

import pytest

from harary_clients.tournament.ratings import expected_score, fit_ratings
from harary_clients.tournament.sprt import Sprt


def simulated_scores(chance, strengths, games):
    for a, b in combinations(range(len(strengths)), 2):
        wins = sum(
            chance.random() < expected_score(strengths[a] - strengths[b]) for _ in range(games)
        )
        yield from ((a, b, wins), (b, a, games - wins))


def test_three_wins_in_four_are_191_elo():
    strong, weak = fit_ratings(2, [(0, 1, 7500), (1, 0, 2500)])
    assert strong.elo - weak.elo == pytest.approx(400 * math.log10(3), abs=0.1)
    assert strong.elo + weak.elo == pytest.approx(0, abs=1e-6)


def test_intervals_hold_the_true_strength_19_times_in_20():
    chance, strengths = random.Random(1), [-250, -100, 0, 50, 300]
    covered = [
        abs(rating.elo - strength) <= rating.margin
        for _ in range(200)
        for rating, strength in zip(
            fit_ratings(5, simulated_scores(chance, strengths, 20)), strengths, strict=True
        )
    ]
    assert 0.93 <= sum(covered) / len(covered) <= 0.97


def test_players_who_never_met_are_rated_through_others():
    first, _, last = fit_ratings(3, [(0, 1, 750), (1, 0, 250), (1, 2, 750), (2, 1, 250)])
    assert first.elo - last.elo == pytest.approx(800 * math.log10(3), abs=1)


@pytest.mark.parametrize("games", [1, 100, 1_000_000])
def test_ratings_are_finite_at_0_and_100_percent(games):
    best, middle, worst, idle = fit_ratings(4, [(0, 1, games), (1, 2, games), (0, 2, games)])
    assert 5000 > best.elo > 0 > worst.elo > -5000
    assert (middle.elo, idle.elo) == pytest.approx((0, 0), abs=1e-3)
    assert 0 < best.margin < 2000


def run_test(chance, elo, decided_by_opening):
    """Some openings are won by whoever moves first, so a pair's games are not independent."""
    test = Sprt(0, 80, 0.05)
    share = 0.5 + (expected_score(elo) - 0.5) / (1 - decided_by_opening)
    while not test.verdict:
        is_decided = chance.random() < decided_by_opening
        test.add_pair(1 if is_decided else sum(chance.random() < share for _ in range(2)))
    return test.result()


@pytest.mark.parametrize("decided_by_opening", [0, 0.6])
@pytest.mark.parametrize(("elo", "right"), [(0, "H0"), (80, "H1")])
def test_sprt_errs_about_as_often_as_it_says(elo, right, decided_by_opening):
    chance = random.Random(2)
    results = [run_test(chance, elo, decided_by_opening) for _ in range(150)]
    assert 0.005 < sum(result.verdict != right for result in results) / 150 < 0.09


def test_sprt_decides_on_a_sweep_and_on_nothing_but_draws():
    for points, verdict in ((2, "H1"), (1, "H0"), (0, "H0")):
        test = Sprt(0, 20, 0.05)
        for _ in range(100):
            test.add_pair(points)
        result = test.result()
        assert result.verdict == verdict
        assert 10 < sum(result.pairs) < 100
        assert math.isfinite(result.elo) and math.isfinite(result.elo_margin)
