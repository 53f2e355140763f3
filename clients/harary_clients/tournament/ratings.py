"""Elo ratings, fitted to all games at once.

The model is Bradley-Terry with a draw as half a win. A normal prior keeps a rating finite at 0%
and 100%, and the curvature of the posterior at its peak gives the intervals.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

ELO_PER_LOGIT = 400 / math.log(10)
PRIOR_ELO = 500.0
"""The standard deviation of the prior."""
Z_95 = 1.96
_MOST_STEPS = 200
_LONGEST_STEP = 1.0
_CONVERGED = 1e-9


class Rating(NamedTuple):
    elo: float
    margin: float
    """Half the width of the 95% interval."""


def expected_score(elo_ahead: float) -> float:
    return 1 / (1 + math.exp(-elo_ahead / ELO_PER_LOGIT))


def fit_ratings(players: int, scores: Iterable[tuple[int, int, float]]) -> list[Rating]:
    """Ratings with a mean of zero, from each (player, opponent, points taken from them)."""
    taken = np.zeros((players, players))
    for player, opponent, points in scores:
        taken[player, opponent] += points
    games = taken + taken.T
    precision = (ELO_PER_LOGIT / PRIOR_ELO) ** 2
    strength = np.zeros(players)
    for _ in range(_MOST_STEPS):
        expected = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        slope = (taken - games * expected).sum(axis=1) - precision * strength
        weights = games * expected * (1 - expected)
        curvature = np.diag(weights.sum(axis=1) + precision) - weights
        step = np.linalg.solve(curvature, slope)
        length = float(np.abs(step).max())
        if length < _CONVERGED:
            break
        # Newton's method overshoots where a score is near 0% or 100%.
        strength += step * min(1.0, _LONGEST_STEP / length)
    centring = np.eye(players) - 1 / players
    variances = np.diag(centring @ np.linalg.inv(curvature) @ centring)
    return [
        Rating(float(logit) * ELO_PER_LOGIT, Z_95 * math.sqrt(variance) * ELO_PER_LOGIT)
        for logit, variance in zip(strength, variances, strict=True)
    ]
