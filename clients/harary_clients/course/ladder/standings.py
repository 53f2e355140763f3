"""What follows from the games so far. It is not stored, but worked out again at each start."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from harary_clients.course.ladder.arena import Bot
from harary_clients.course.ladder.ratings import Ratings
from harary_engine.games import SEATS, Seat
from harary_protocol.messages import LadderGame, LadderResult, LadderRow, RatingPoint
from harary_protocol.records.record import TournamentRecord

RESULTS_KEPT = 30
HISTORY_POINTS = 200


class _Played(NamedTuple):
    number: int
    seat: Seat
    version: int
    record: TournamentRecord


class Standings:
    def __init__(self, records: Iterable[TournamentRecord]) -> None:
        self.ratings = Ratings()
        self.total = 0
        self.games: Counter[str] = Counter()
        """By a bot's id."""
        self._history: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        """By entrant: the version and the rating after each game."""
        self._latest: defaultdict[int, deque[_Played]] = defaultdict(deque)
        for record in records:
            self.add(record)

    def add(self, record: TournamentRecord) -> None:
        self.total += 1
        bots = [tuple(map(int, id_.split("."))) for id_ in record.fixture.entrants]
        for id_, (entrant, _) in zip(record.fixture.entrants, bots, strict=True):
            if not self.games[id_]:
                self.ratings.renew(entrant)
            self.games[id_] += 1
        self.ratings.add(bots[0][0], bots[1][0], record.points)
        for seat, (entrant, version) in zip(SEATS, bots, strict=True):
            self._history[entrant].append((version, self.ratings.shown(entrant)[0]))
            self._latest[entrant].appendleft(_Played(self.total, seat, version, record))
            if len(self._latest[entrant]) > RESULTS_KEPT:
                self._latest[entrant].pop()

    def rows(self, bots: Iterable[Bot]) -> list[LadderRow]:
        rows = []
        for bot in bots:
            rating, margin = self.ratings.shown(bot.entrant)
            rows.append(
                LadderRow(
                    entrant=bot.entrant,
                    name=bot.name,
                    version=bot.version,
                    rating=rating,
                    margin=margin,
                    games=self.games[bot.id],
                )
            )
        return sorted(rows, key=lambda row: (-row.rating, row.name))

    def history(self, entrant: int) -> list[RatingPoint]:
        points = self._history[entrant]
        kept = range(len(points), 0, -(1 + len(points) // HISTORY_POINTS))
        return [
            RatingPoint(games=games, version=points[games - 1][0], rating=points[games - 1][1])
            for games in reversed(kept)
        ]

    def results(self, entrant: int) -> list[LadderResult]:
        return [
            LadderResult(
                game=number,
                players=list(record.players),
                seat=seat,
                version=version,
                points=record.points[SEATS.index(seat)],
                reason=record.result.reason,
            )
            for number, seat, version, record in self._latest[entrant]
        ]

    def replay(self, entrant: int, game: int) -> LadderGame | None:
        """A fault quotes what the bot printed, so only its author is told."""
        for number, seat, _, record in self._latest[entrant]:
            if number == game:
                return LadderGame(
                    game=record.game,
                    definition=record.definition,
                    runs=list(record.race_moves or [record.moves]),
                    fault=next((f.message for f in record.faults if f.seat == seat), None),
                )
        return None
