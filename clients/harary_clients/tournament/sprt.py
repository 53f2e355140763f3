"""The sequential probability ratio test, on pairs of games from one opening.

The two games of a pair are far from independent, so a pair is one observation with five possible
scores. Each hypothesis is the likeliest distribution of those that has its expected score.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from harary_clients.tournament.ratings import ELO_PER_LOGIT, Z_95, expected_score
from harary_engine.games.integers import counted

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# A score not yet seen counts as this much of a pair, so that either hypothesis stays possible.
_UNSEEN = 1e-3
_INSIDE = 1 - 1e-12
_ROOT_STEPS = 1 << 52
MOST_REPEATS_IN_A_ROW = 50

Verdict = Literal["H0", "H1"]


class SprtResult(Struct, frozen=True):
    verdict: Verdict | None
    """H1: the first player is ahead by `elo1` or more. H0: by `elo0` or less. None: undecided."""
    llr: float
    lower: float
    upper: float
    pairs: list[int]
    """How many pairs gave the first player 0, 0.5, 1, 1.5 and 2 points."""
    elo: float
    elo_margin: float
    repeats: int = 0
    """Pairs that were left out, because an earlier pair had all the same moves."""

    def __str__(self) -> str:
        verdict = f"{self.verdict} accepted" if self.verdict else "undecided"
        text = (
            f"SPRT: {verdict}; LLR {self.llr:.2f} ({self.lower:.2f}, {self.upper:.2f}); "
            f"Elo {self.elo:+.0f} ± {self.elo_margin:.0f}; pairs {self.pairs}"
        )
        if self.repeats:
            text += f"; left out {counted(self.repeats, 'repeated pair')}"
        if self.repeats >= MOST_REPEATS_IN_A_ROW and not self.verdict:
            text += "; vary the games with a higher --opening-moves, or with --openings"
        return text


class Sprt:
    def __init__(self, elo0: float, elo1: float, error_rate: float) -> None:
        """`error_rate` bounds the chance of accepting either hypothesis when the other holds."""
        self._scores = expected_score(elo0), expected_score(elo1)
        self._bound = math.log((1 - error_rate) / error_rate)
        self._pairs = [0] * len(PAIR_SCORES)
        self._llr = 0.0
        self._repeats = self._repeats_in_a_row = 0
        self.verdict: Verdict | None = None

    @property
    def is_over(self) -> bool:
        """Whether it has a verdict, or the players have no new games left to show."""
        return bool(self.verdict) or self._repeats_in_a_row >= MOST_REPEATS_IN_A_ROW

    def add_repeat(self) -> None:
        """Note a pair that was played before, and so is no new evidence."""
        self._repeats += 1
        self._repeats_in_a_row += 1

    def add_pair(self, points: float) -> None:
        """Count a pair in which the first player took `points` of 2. A verdict is final."""
        if self.verdict:
            return
        self._repeats_in_a_row = 0
        self._pairs[round(points * 2)] += 1
        self._llr = self._log_likelihood(self._scores[1]) - self._log_likelihood(self._scores[0])
        if abs(self._llr) >= self._bound:
            self.verdict = "H1" if self._llr > 0 else "H0"

    def result(self) -> SprtResult:
        elo, margin = self._estimate()
        pairs = list(self._pairs)
        return SprtResult(
            self.verdict, self._llr, -self._bound, self._bound, pairs, elo, margin, self._repeats
        )

    def _log_likelihood(self, mean: float) -> float:
        """Up to a constant. The likeliest shares are those seen, over 1 + tilt * (score - mean)."""
        cells = [
            (count or _UNSEEN, score - mean)
            for count, score in zip(self._pairs, PAIR_SCORES, strict=True)
        ]
        tilt = _root_of_falling(
            lambda tilt: sum(count * gap / (1 + tilt * gap) for count, gap in cells),
            -_INSIDE / (1 - mean),
            _INSIDE / mean,
        )
        return -sum(count * math.log1p(tilt * gap) for count, gap in cells)

    def _estimate(self) -> tuple[float, float]:
        """The Elo difference and its 95% margin; half a pair won and half lost keep it finite."""
        counts = [self._pairs[0] + 0.5, *self._pairs[1:-1], self._pairs[-1] + 0.5]
        cells, total = list(zip(counts, PAIR_SCORES, strict=True)), sum(counts)
        mean = sum(count * score for count, score in cells) / total
        error = math.sqrt(sum(count * (score - mean) ** 2 for count, score in cells)) / total
        elo = ELO_PER_LOGIT * math.log(mean / (1 - mean))
        return elo, Z_95 * error * ELO_PER_LOGIT / (mean * (1 - mean))


def _root_of_falling(function: Callable[[float], float], low: float, high: float) -> float:
    step = (high - low) / _ROOT_STEPS
    steps = bisect_left(range(_ROOT_STEPS), True, key=lambda n: function(low + step * n) <= 0)
    return low + step * steps
