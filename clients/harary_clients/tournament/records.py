"""A game before it is played, and afterwards as a line of games.jsonl."""

from typing import Any

from msgspec import Struct

from harary_engine.games import SEATS, Seat

FORMAT_VERSION = 1


class Fixture(Struct, frozen=True):
    """A game's place in the schedule, which tells it from every other."""

    round: int
    """From 1 in a Swiss or knockout tournament, and otherwise 0."""
    event: int
    """Which of the tournament's kinds of game, from 0."""
    opening: int
    entrants: tuple[str, str]
    """The ids of the first and the second player."""

    @property
    def number(self) -> int:
        """Its number among the games of one meeting and event: two for each opening."""
        return 2 * self.opening + (self.entrants[0] > self.entrants[1])


class Fault(Struct, frozen=True, omit_defaults=True):
    """Why a player lost a game other than by its rules."""

    seat: Seat
    reason: str
    message: str
    details: str = ""
    """A traceback, the position, or the end of the player's log."""


class Result(Struct, frozen=True):
    winner: Seat | None
    reason: str


class GameRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    version: int
    game: str
    definition: dict[str, Any] | None = None
    players: tuple[str, str]
    moves: list[str]
    """The whole game with its opening; in a race, the first player's moves."""
    race_moves: tuple[list[str], list[str]] | None = None
    opening_moves: int
    result: Result
    faults: tuple[Fault, ...] = ()
    seconds: float
    fixture: Fixture

    @property
    def points(self) -> tuple[float, float]:
        """For the first and the second player. If neither could start, both lose."""
        if self.result.winner:
            return (1.0, 0.0) if self.result.winner == "first" else (0.0, 1.0)
        return (0.0, 0.0) if len(self.faults) == len(SEATS) else (0.5, 0.5)
