"""What the server remembers. Each method has reached the file when it returns."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from harary_protocol.messages import RequestId, Standing
from harary_protocol.server.database import StorageError, cause_of
from harary_protocol.server.game_cache import BestCost
from harary_protocol.server.names import name_key
from harary_protocol.server.stored_match import MatchHeader, StoredMatch, StoredProgress

_encode = msgspec.json.Encoder().encode


class Player(NamedTuple):
    key: str
    """What results belong to. It stays the same when the name changes."""
    name: str
    """No two players have the same."""
    token_hash: str | None = None
    code: str | None = None
    removed: bool = False
    listed_name: str | None = None
    """The name on the roster, which a namesake may share."""
    number: str | None = None
    enrolled: bool = False
    """Whether the code is in use. It is kept for one who is dropped, who may be listed again."""
    verified: bool = False
    """Whether the holder of the token gave the code, or was vouched for by the teacher."""
    attends: bool = False
    """Whether they last came in as a student, and not as a bot or a teacher."""

    @property
    def plain_name(self) -> str:
        return self.listed_name or self.name


PLAYER_COLUMNS = ", ".join(("player", *Player._fields[1:]))


class ClassroomSettings(msgspec.Struct, kw_only=True, frozen=True):
    teacher_secret: str
    engine_secret: str
    join_code: str | None = None
    analysis: bool = True
    paused: bool = False
    round: str | None = None
    roster: bool = False


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.changed_work: set[str | None] = set()
        """The keys of those whose work on assignments has changed, or None for everybody."""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Within another transaction, it is a part of that one."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def probe(self) -> None:
        """Raise a `StorageError` unless a write would now succeed."""
        self.run("REPLACE INTO settings VALUES ('probe', ?)", time.time())

    def settings(self) -> ClassroomSettings | None:
        rows = self.run("SELECT value FROM settings WHERE name = 'classroom'")
        return msgspec.json.decode(rows[0][0], type=ClassroomSettings) if rows else None

    def save_settings(self, settings: ClassroomSettings) -> None:
        self.run("REPLACE INTO settings VALUES ('classroom', ?)", to_json(settings))

    def player(self, key: str) -> Player | None:
        return next(iter(self._players("player = ?", key)), None)

    def player_called(self, name: str) -> Player | None:
        return next(iter(self._players("called = ?", name_key(name))), None)

    def player_with_token(self, token_hash: str) -> Player | None:
        return next(iter(self._players("token_hash = ?", token_hash)), None)

    def player_with_code(self, code: str) -> Player | None:
        return next(iter(self._players("code = ?", code)), None)

    def players(self) -> list[Player]:
        return self._players("TRUE ORDER BY called")

    def save_player(self, player: Player) -> None:
        self.run(
            f"REPLACE INTO players (called, {PLAYER_COLUMNS}) VALUES (?{', ?' * len(player)})",
            *(name_key(player.name), *player),
        )

    def forget_sessions(self, key: str) -> None:
        """A name has a new holder, who is owed nothing that the last one asked for or missed."""
        self.run(
            "UPDATE seats SET request = NULL, unseen = 0"
            " WHERE player = ? AND (request IS NOT NULL OR unseen)",
            key,
        )

    def add_match(
        self, header: MatchHeader, progress: StoredProgress, requests: Mapping[str, RequestId]
    ) -> int:
        """Returns the match's number. `requests` has the `id` by which a player asked for it."""
        with self.transaction():
            self.run(
                "INSERT INTO matches (id, round, header) VALUES (?, ?, ?)",
                *(header.match, header.round, to_json(header)),
            )
            [(number,)] = self.run("SELECT last_insert_rowid()")
            for key in header.seat_of:
                request = to_json(requests[key]) if key in requests else None
                self.run("INSERT INTO seats VALUES (?, ?, ?, NULL, 0)", key, number, request)
                if header.assignment and header.attempt:
                    self.add_work(header.assignment, key, header.attempt, match=number)
            self.save_match(number, header, progress)
        return int(number)

    def add_work(
        self,
        assignment: str,
        key: str,
        attempt: str,
        *,
        match: int | None = None,
        handed_in: object = None,
    ) -> None:
        self.run(
            "INSERT INTO work (assignment, player, attempt, match, handed_in, verified)"
            " SELECT ?, player, ?, ?, ?, verified FROM players WHERE player = ?",
            *(assignment, attempt, match, handed_in and to_json(handed_in), key),
        )
        self.changed_work.add(key)

    def save_match(self, number: int, header: MatchHeader, progress: StoredProgress) -> None:
        if header.assignment and progress.has_an_ending:
            self.changed_work.update(header.seat_of)
        if progress.result is None:
            self.run("REPLACE INTO unfinished VALUES (?, ?)", number, to_json(progress))
            return
        with self.transaction():
            self.run("DELETE FROM unfinished WHERE number = ?", number)
            self.run(
                "UPDATE matches SET saved = ?, ended = ? WHERE number = ?",
                *(to_json(progress), time.time(), number),
            )
            for key, seat in header.seat_of.items():
                self.run(
                    "UPDATE seats SET points = ?, unseen = 1 WHERE player = ? AND match = ?",
                    *(header.points(seat, progress.result), key, number),
                )

    def match(self, match: str) -> StoredMatch | None:
        return next(iter(self._matches("id = ?", match).values()), None)

    def unfinished(self) -> Iterator[tuple[int, StoredMatch]]:
        return self._one_by_one("number IN (SELECT number FROM unfinished) ORDER BY number")

    def finished(
        self, key: str | None, round_name: str | None, before: str | None, limit: int
    ) -> Iterator[StoredMatch]:
        """The newest first."""
        filters = {
            "number IN (SELECT match FROM seats WHERE player = ?)": key,
            "round = ?": round_name,
            "number < (SELECT number FROM matches WHERE id = ?)": before,
        }
        given = {test: value for test, value in filters.items() if value is not None}
        tests = " AND ".join(["ended IS NOT NULL", *given])
        found = self._one_by_one(f"{tests} ORDER BY number DESC LIMIT ?", *given.values(), limit)
        return (stored for _, stored in found)

    def finished_in_pages(self, round_name: str | None) -> Iterator[list[StoredMatch]]:
        """Every finished match, the oldest first, a few at a time."""
        tests = "number > ?1 AND ended IS NOT NULL AND (?2 IS NULL OR round = ?2)"
        last = 0
        while page := self._matches(f"{tests} ORDER BY number LIMIT 10", last, round_name):
            last = max(page)
            yield list(page.values())

    def match_asked_for(self, key: str, request: RequestId | None) -> str | None:
        if request is None:
            return None
        rows = self.run(
            "SELECT id FROM seats JOIN matches ON match = number WHERE player = ? AND request = ?",
            *(key, to_json(request)),
        )
        return str(rows[0][0]) if rows else None

    def unseen(self, key: str, limit: int) -> list[str]:
        """The latest matches whose end may not have reached this player, the oldest first."""
        latest = "SELECT match FROM seats WHERE player = ? AND unseen ORDER BY match DESC LIMIT ?"
        query = f"SELECT id FROM matches WHERE number IN ({latest}) ORDER BY number"
        return [match for (match,) in self.run(query, key, limit)]

    def mark_seen(self, key: str, match: str) -> None:
        self.run(
            "UPDATE seats SET unseen = 0"
            " WHERE player = ? AND match = (SELECT number FROM matches WHERE id = ?)",
            *(key, match),
        )

    def rounds(self) -> list[str]:
        rows = self.run(
            "SELECT round FROM matches WHERE round IS NOT NULL GROUP BY round ORDER BY min(number)"
        )
        return [name for (name,) in rows]

    def standings(self, round_name: str | None) -> list[Standing]:
        rows = self.run(
            """
            SELECT name, total(points), count(points), count(nullif(points = 1, 0)),
                count(nullif(points = 0.5, 0)), count(nullif(points = 0, 0)), players.number
            FROM players LEFT JOIN seats ON seats.player = players.player
                AND (?1 IS NULL OR match IN (SELECT number FROM matches WHERE round = ?1))
            GROUP BY players.player HAVING count(points) OR enrolled
            ORDER BY total(points) DESC, count(points), called
            """,
            round_name,
        )
        return [Standing(**dict(zip(Standing.__struct_fields__, row, strict=True))) for row in rows]

    def optimum(self, game: str) -> BestCost | None:
        rows = self.run("SELECT cost, proved FROM optima WHERE game = ?", game)
        return BestCost(msgspec.json.decode(rows[0][0]), bool(rows[0][1])) if rows else None

    def save_optimum(self, game: str, best: BestCost) -> None:
        self.run("REPLACE INTO optima VALUES (?, ?, ?)", game, to_json(best.cost), best.proved)

    def _players(self, condition: str, *values: object) -> list[Player]:
        rows = self.run(f"SELECT {PLAYER_COLUMNS} FROM players WHERE {condition}", *values)
        return [msgspec.convert(row, Player, strict=False) for row in rows]

    def _one_by_one(self, condition: str, *values: object) -> Iterator[tuple[int, StoredMatch]]:
        """A long match takes megabytes once it is read, so many are never held at once."""
        for (number,) in self.run(f"SELECT number FROM matches WHERE {condition}", *values):
            yield from self._matches("number = ?", number).items()

    def _matches(self, condition: str, *values: object) -> dict[int, StoredMatch]:
        query = (
            "SELECT number, header, coalesce(saved, progress), ended"
            f" FROM matches LEFT JOIN unfinished USING (number) WHERE {condition}"
        )
        return {number: StoredMatch.decoded(*row) for number, *row in self.run(query, *values)}

    def run(self, statement: str, *values: object) -> Sequence[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise StorageError(cause_of(error)) from error


def to_json(value: object) -> str:
    return _encode(value).decode()
