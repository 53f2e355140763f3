"""What has been played, kept as one byte a game so that memory stays flat."""

from collections import Counter, defaultdict

from harary_engine.games import SEATS
from harary_protocol.records.record import Fixture, TournamentRecord

# Points for the entrant with the lower id and for the other, by the byte that stands for them.
_POINTS = (None, (1.0, 0.0), (0.5, 0.5), (0.0, 1.0), (0.0, 0.0))


class Meeting:
    """The games between two entrants in one round."""

    def __init__(self, entrants: tuple[str, str]) -> None:
        self.entrants = entrants
        self.games = 0
        self.scores: dict[str, Counter[float]] = {entrant: Counter() for entrant in entrants}
        """How often each entrant took 0, 0.5 and 1."""
        self.faults: dict[str, Counter[str]] = {entrant: Counter() for entrant in entrants}
        self._results: defaultdict[int, bytearray] = defaultdict(bytearray)

    def points(self, entrant: str) -> float:
        return sum(points * count for points, count in self.scores[entrant].items())

    def has(self, fixture: Fixture) -> bool:
        results = self._results[fixture.event]
        return fixture.number < len(results) and bool(results[fixture.number])

    def add(self, record: TournamentRecord) -> None:
        fixture = record.fixture
        taken = dict(zip(fixture.entrants, record.points, strict=True))
        results = self._results[fixture.event]
        results.extend(bytes(max(0, fixture.number + 1 - len(results))))
        results[fixture.number] = _POINTS.index((taken[self.entrants[0]], taken[self.entrants[1]]))
        self.games += 1
        for entrant, points in taken.items():
            self.scores[entrant][points] += 1


class Scoreboard:
    """Every meeting on record, also those of entrants that have since changed or left."""

    def __init__(self) -> None:
        self._meetings: dict[tuple[int, str, str], Meeting] = {}
        self.examples: dict[tuple[str, str], str] = {}
        """The first message for each entrant and kind of fault."""

    def meeting(self, round_number: int, entrants: tuple[str, str]) -> Meeting:
        low, high = sorted(entrants)
        if (round_number, low, high) not in self._meetings:
            self._meetings[round_number, low, high] = Meeting((low, high))
        return self._meetings[round_number, low, high]

    def add(self, record: TournamentRecord) -> bool:
        """Count a game, and say whether it was new."""
        meeting = self.meeting(record.fixture.round, record.fixture.entrants)
        if meeting.has(record.fixture):
            return False
        meeting.add(record)
        for fault in record.faults:
            entrant = record.fixture.entrants[SEATS.index(fault.seat)]
            meeting.faults[entrant][fault.reason] += 1
            self.examples.setdefault((entrant, fault.reason), fault.message)
        return True
