"""Feeding the SPRT: pairs of games in the order of the schedule, so that a rerun decides alike."""

import hashlib

from harary_clients.tournament.sprt import Sprt
from harary_protocol.records.record import Fixture, TournamentRecord


class Comparison:
    def __init__(self, sprt: Sprt, new: str, old: str, events: int) -> None:
        """`new` and `old` are entrants' ids, and `events` counts the kinds of game."""
        self.sprt = sprt
        self._new, self._old, self._events = new, old, events
        self._waiting: dict[Fixture, tuple[float, bytes]] = {}
        """The new player's points and a digest of the game, until its pair's turn comes."""
        self._distinct: set[bytes] = set()
        self._pairs = 0

    def add(self, record: TournamentRecord) -> None:
        entrants = record.fixture.entrants
        if set(entrants) != {self._new, self._old}:
            return
        points = record.points[entrants.index(self._new)]
        self._waiting[record.fixture] = points, _digest(record)
        while not self.sprt.is_over and all(leg in self._waiting for leg in self._next_pair()):
            (first, one), (second, other) = map(self._waiting.pop, self._next_pair())
            self._pairs += 1
            if one + other in self._distinct:
                self.sprt.add_repeat()
            else:
                self._distinct.add(one + other)
                self.sprt.add_pair(first + second)

    def _next_pair(self) -> list[Fixture]:
        opening, event = divmod(self._pairs, self._events)
        seats = self._new, self._old
        return [Fixture(0, event, opening, seats), Fixture(0, event, opening, seats[::-1])]


def _digest(record: TournamentRecord) -> bytes:
    game = record.game, record.definition, record.race_moves or record.moves, record.points
    return hashlib.blake2b(repr(game).encode(), digest_size=8).digest()
