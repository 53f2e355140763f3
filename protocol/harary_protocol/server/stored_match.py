"""A match as it is stored. A change to these types is a change to the store's version."""

from msgspec import Struct, convert, json
from msgspec.structs import replace

from harary_engine.games import SEATS, Seat
from harary_engine.games.integers import json_safe
from harary_protocol.messages import ENGINE, Clock, MatchSummary, Result
from harary_protocol.messages.base import Definition
from harary_protocol.records.record import ABORTED, GameRecord, GameResult
from harary_protocol.server.clocks import Timer
from harary_protocol.server.names import name_key

PLAYING = "playing"


class MatchHeader(Struct, kw_only=True, frozen=True, omit_defaults=True):
    """What never changes. The fields are those of `start` and `create_match`."""

    match: str
    started: float
    game: str
    definition: Definition | None = None
    title: str
    players: tuple[str, ...]
    level: int | None = None
    clock: Clock | None = None
    second_clock: Clock | None = None
    practice: bool = False
    round: str | None = None
    opening: tuple[str, ...] = ()
    move_cap: int | None = None
    hosted: tuple[Seat, ...] = ()
    startup: tuple[float, ...] = ()
    patience: float | None = None
    tied: bool = False
    return_match: bool = False
    """Whether the same players then change sides and play again."""
    keys: tuple[str | None, ...] = ()
    """Whose account each seat is. In a match of format 1, the names tell that."""
    assignment: str | None = None
    attempt: str | None = None
    """Shared by the two matches of a pair who change sides."""
    depth: int | None = None

    def clock_of(self, seat: int | None) -> Clock | None:
        return self.second_clock if seat == 1 and self.second_clock else self.clock

    def is_engine(self, seat: int) -> bool:
        return self.players[seat] == ENGINE and SEATS[seat] not in self.hosted

    @property
    def account_names(self) -> dict[int, str]:
        """The names in the seats that belong to players with an account."""
        return {
            seat: name
            for seat, name in enumerate(self.players)
            if name != ENGINE and SEATS[seat] not in self.hosted
        }

    @property
    def seat_of(self) -> dict[str, int]:
        """The seats that belong to players with an account, by their keys."""
        if self.keys:
            return {key: seat for seat, key in enumerate(self.keys) if key}
        return {name_key(name): seat for seat, name in self.account_names.items()}

    def summary(self, result: Result | None) -> MatchSummary:
        return replace(convert(self, MatchSummary, from_attributes=True), result=result)

    def points(self, seat: int, result: Result) -> float | None:
        """What `result` is worth to a player, or None if the match does not count."""
        if self.practice or (result.winner is None and result.reason == ABORTED):
            return None
        if result.winner is None:
            return 0.5 if len(self.players) == len(SEATS) else 0.0
        return float(result.winner == SEATS[seat])


class StoredLine(Struct, array_like=True):
    moves: list[str]
    ply: int
    status: str
    cost: int


class StoredProgress(Struct, array_like=True):
    """What changes."""

    lines: list[StoredLine]
    """One for a board game, and one for each player of a puzzle."""
    timers: tuple[Timer, ...]
    result: Result | None

    @property
    def has_an_ending(self) -> bool:
        """Whether the match is over, or one racer's run is."""
        return self.result is not None or any(line.status != PLAYING for line in self.lines)


class StoredMatch(Struct):
    header: MatchHeader
    progress: StoredProgress
    ended: float | None

    @classmethod
    def decoded(cls, header: str, progress: str, ended: float | None) -> "StoredMatch":
        return cls(
            json.decode(header, type=MatchHeader), json.decode(progress, type=StoredProgress), ended
        )

    def game_record(self) -> GameRecord:
        header, lines, result = self.header, self.progress.lines, self.progress.result
        return GameRecord(
            game=header.game,
            definition=header.definition,
            players=header.players,
            moves=lines[0].moves,
            race_moves=tuple(line.moves for line in lines) if len(lines) > 1 else None,
            result=GameResult(result.winner, result.reason, result.detail) if result else None,
            match=header.match,
            title=header.title,
            level=header.level,
            clock=header.clock,
            practice=header.practice,
            round=header.round,
            started=header.started,
            ended=self.ended,
            costs=None if header.move_cap is None else [json_safe(x.cost) for x in lines],
        )
