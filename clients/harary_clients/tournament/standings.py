"""The table: points, tie-breaks and ratings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from harary_clients.tournament.entrants import Entrant
from harary_clients.tournament.ratings import fit_ratings
from harary_clients.tournament.schedule import Schedule
from harary_clients.tournament.scoreboard import Meeting
from harary_clients.tournament.settings import Format

_LAST_BREAKS = "points among the tied, Sonneborn-Berger, fewer faults"
TIE_BREAKS: dict[Format, str] = {
    "round-robin": f"points, {_LAST_BREAKS}",
    "gauntlet": f"points a game, {_LAST_BREAKS}",
    "swiss": f"points, Buchholz, {_LAST_BREAKS}",
    "knockout": f"rounds survived, points, {_LAST_BREAKS}",
}


@dataclass(frozen=True, kw_only=True)
class Standing:
    rank: int
    """Shared by players that no tie-break parts."""
    name: str
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    byes: int
    elo: float
    elo_margin: float
    """Half the width of the 95% interval."""
    buchholz: float
    """The opponents' points, once for each meeting."""
    sonneborn_berger: float
    """The opponents' points, each times the points taken from them."""
    faults: dict[str, int]
    """How many games ended in each kind of fault."""
    against: dict[str, tuple[float, int]]
    """The points and the games against each opponent."""


class _Totals:
    def __init__(self, bye_points: float) -> None:
        self.points = bye_points
        self.scores: Counter[float] = Counter()
        self.faults: Counter[str] = Counter()
        self.taken: defaultdict[str, float] = defaultdict(float)
        self.games: Counter[str] = Counter()
        self.opponents: list[str] = []

    def add(self, meeting: Meeting, entrant: str, opponent: str) -> None:
        self.points += meeting.points(entrant)
        self.scores += meeting.scores[entrant]
        self.faults += meeting.faults[entrant]
        self.taken[opponent] += meeting.points(entrant)
        self.games[opponent] += meeting.games
        self.opponents.append(opponent)


class _Table:
    def __init__(self, entrants: Sequence[Entrant], schedule: Schedule) -> None:
        self._schedule = schedule
        self.totals = {
            entrant.id: _Totals(float(schedule.bye_points * schedule.byes[entrant.id]))
            for entrant in entrants
        }
        for meeting in schedule.meetings:
            if meeting.games:
                for entrant, opponent in (meeting.entrants, meeting.entrants[::-1]):
                    self.totals[entrant].add(meeting, entrant, opponent)
        self._leading = {entrant: self._leading_merits(entrant) for entrant in self.totals}

    def buchholz(self, entrant: str) -> float:
        return float(sum(self.totals[other].points for other in self.totals[entrant].opponents))

    def sonneborn_berger(self, entrant: str) -> float:
        taken = self.totals[entrant].taken
        return float(sum(points * self.totals[other].points for other, points in taken.items()))

    def merits(self, entrant: str) -> tuple[float, ...]:
        own, leading = self.totals[entrant], self._leading[entrant]
        direct = sum(
            points for other, points in own.taken.items() if self._leading[other] == leading
        )
        return (*leading, direct, self.sonneborn_berger(entrant), -own.faults.total())

    def _leading_merits(self, entrant: str) -> tuple[float, ...]:
        own = self.totals[entrant]
        match self._schedule.format:
            case "gauntlet":
                return (own.points / max(1, own.games.total()),)
            case "swiss":
                return own.points, self.buchholz(entrant)
            case "knockout":
                return self._schedule.rounds_won[entrant], own.points
        return (own.points,)


def rank_entrants(entrants: Sequence[Entrant], schedule: Schedule) -> list[Standing]:
    table = _Table(entrants, schedule)
    numbers = {entrant.id: number for number, entrant in enumerate(entrants)}
    scores = (
        (numbers[entrant], numbers[opponent], points)
        for entrant, own in table.totals.items()
        for opponent, points in own.taken.items()
    )
    ratings = fit_ratings(len(entrants), scores)
    merits = [table.merits(entrant.id) for entrant in entrants]
    standings = []
    for entrant, rating, merit in zip(entrants, ratings, merits, strict=True):
        own = table.totals[entrant.id]
        standing = Standing(
            rank=1 + sum(other > merit for other in merits),
            name=entrant.name,
            points=own.points,
            games=own.games.total(),
            wins=own.scores[1.0],
            draws=own.scores[0.5],
            losses=own.scores[0.0],
            byes=schedule.byes[entrant.id],
            # Adding zero turns -0.0 into 0.0.
            elo=round(rating.elo, 1) + 0.0,
            elo_margin=round(rating.margin, 1),
            buchholz=table.buchholz(entrant.id),
            sonneborn_berger=table.sonneborn_berger(entrant.id),
            faults=dict(own.faults),
            against={
                entrants[numbers[opponent]].name: (own.taken[opponent], games)
                for opponent, games in own.games.items()
            },
        )
        standings.append(standing)
    return sorted(standings, key=lambda standing: standing.rank)
