"""A tournament as it stands, in the forms in which people and programs read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from harary_clients.tournament.sprt import SprtResult
from harary_clients.tournament.standings import Standing
from harary_protocol.spreadsheet import csv_text

HEADINGS = ("#", "Player", "Points", "Games", "Won", "Drawn", "Lost", "Elo", "Faults")
_CSV_FIELDS = (
    *("rank", "name", "points", "games", "wins", "draws", "losses", "byes"),
    *("elo", "elo_margin", "buchholz", "sonneborn_berger"),
)


@dataclass(frozen=True)
class FaultSummary:
    name: str
    reason: str
    games: int
    message: str
    """That of the first such game."""


@dataclass(frozen=True, kw_only=True)
class Results:
    title: str
    games: int
    """The finished games that count."""
    games_planned: int
    games_resumed: int
    """How many of the finished games an earlier run played."""
    standings: list[Standing]
    tie_breaks: str
    faults: list[FaultSummary]
    sprt: SprtResult | None
    rules: dict[str, Any]
    out: Path | None

    def as_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(self, enc_hook=str)
        return plain

    def rows(self) -> list[list[str]]:
        """The cells under `HEADINGS`."""
        return [
            [
                str(line.rank),
                line.name,
                format_points(line.points),
                *map(str, (line.games, line.wins, line.draws, line.losses)),
                f"{round(line.elo):+} ± {line.elo_margin:.0f}" if line.games else "",
                str(sum(line.faults.values()) or ""),
            ]
            for line in self.standings
        ]

    def csv(self) -> str:
        rows = (
            [*(getattr(line, field) for field in _CSV_FIELDS), sum(line.faults.values())]
            for line in self.standings
        )
        return csv_text([[*_CSV_FIELDS, "faults"], *rows])


def format_points(points: float) -> str:
    return f"{points:.1f}".removesuffix(".0")
