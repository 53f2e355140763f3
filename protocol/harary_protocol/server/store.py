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

_to_json = msgspec.json.Encoder().encode


class Player(NamedTuple):
    key: str
    name: str
    token_hash: str | None = None
    code: str | None = None
    removed: bool = False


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

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Within another transaction, it is a part of that one."""
        if self._connection.in_transaction:
            yield
            return
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        finally:
            self._connection.rollback()

    def probe(self) -> None:
        """Raise a `StorageError` unless a write would now succeed."""
        self._run("REPLACE INTO settings VALUES ('probe', ?)", time.time())

    def settings(self) -> ClassroomSettings | None:
        rows = self._run("SELECT value FROM settings WHERE name = 'classroom'")
        return msgspec.json.decode(rows[0][0], type=ClassroomSettings) if rows else None

    def save_settings(self, settings: ClassroomSettings) -> None:
        self._run("REPLACE INTO settings VALUES ('classroom', ?)", _json(settings))

    def player(self, key: str) -> Player | None:
        return next(iter(self._players("player = ?", key)), None)

    def player_with_token(self, token_hash: str) -> Player | None:
        return next(iter(self._players("token_hash = ?", token_hash)), None)

    def player_with_code(self, code: str) -> Player | None:
        return next(iter(self._players("code = ?", code)), None)

    def students(self) -> list[Player]:
        """The players who have a code or were removed."""
        return self._players("code IS NOT NULL OR removed ORDER BY player")

    def save_player(self, player: Player) -> None:
        self._run("REPLACE INTO players VALUES (?, ?, ?, ?, ?)", *player)

    def forget_sessions(self, key: str) -> None:
        """A name has a new holder, who is owed nothing that the last one asked for or missed."""
        self._run(
            "UPDATE seats SET request = NULL, unseen = 0"
            " WHERE player = ? AND (request IS NOT NULL OR unseen)",
            key,
        )

    def add_match(
        self, header: MatchHeader, progress: StoredProgress, requests: Mapping[str, RequestId]
    ) -> int:
        """Returns the match's number. `requests` has the `id` by which a player asked for it."""
        with self.transaction():
            self._run(
                "INSERT INTO matches (id, round, header) VALUES (?, ?, ?)",
                *(header.match, header.round, _json(header)),
            )
            [(number,)] = self._run("SELECT last_insert_rowid()")
            for key in map(name_key, header.account_names.values()):
                request = _json(requests[key]) if key in requests else None
                self._run("INSERT INTO seats VALUES (?, ?, ?, NULL, 0)", key, number, request)
            self.save_match(number, header, progress)
        return int(number)

    def save_match(self, number: int, header: MatchHeader, progress: StoredProgress) -> None:
        if progress.result is None:
            self._run("REPLACE INTO unfinished VALUES (?, ?)", number, _json(progress))
            return
        with self.transaction():
            self._run("DELETE FROM unfinished WHERE number = ?", number)
            self._run(
                "UPDATE matches SET saved = ?, ended = ? WHERE number = ?",
                *(_json(progress), time.time(), number),
            )
            for seat, name in header.account_names.items():
                self._run(
                    "UPDATE seats SET points = ?, unseen = 1 WHERE player = ? AND match = ?",
                    *(header.points(seat, progress.result), name_key(name), number),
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
        rows = self._run(
            "SELECT id FROM seats JOIN matches ON match = number WHERE player = ? AND request = ?",
            *(key, _json(request)),
        )
        return str(rows[0][0]) if rows else None

    def unseen(self, key: str, limit: int) -> list[str]:
        """The latest matches whose end may not have reached this player, the oldest first."""
        latest = "SELECT match FROM seats WHERE player = ? AND unseen ORDER BY match DESC LIMIT ?"
        query = f"SELECT id FROM matches WHERE number IN ({latest}) ORDER BY number"
        return [match for (match,) in self._run(query, key, limit)]

    def mark_seen(self, key: str, match: str) -> None:
        self._run(
            "UPDATE seats SET unseen = 0"
            " WHERE player = ? AND match = (SELECT number FROM matches WHERE id = ?)",
            *(key, match),
        )

    def rounds(self) -> list[str]:
        rows = self._run(
            "SELECT round FROM matches WHERE round IS NOT NULL GROUP BY round ORDER BY min(number)"
        )
        return [name for (name,) in rows]

    def standings(self, round_name: str | None) -> list[Standing]:
        rows = self._run(
            """
            SELECT name, total(points), count(points), count(nullif(points = 1, 0)),
                count(nullif(points = 0.5, 0)), count(nullif(points = 0, 0))
            FROM players LEFT JOIN seats ON seats.player = players.player
                AND (?1 IS NULL OR match IN (SELECT number FROM matches WHERE round = ?1))
            GROUP BY players.player HAVING count(points) OR code IS NOT NULL
            ORDER BY total(points) DESC, count(points), players.player
            """,
            round_name,
        )
        return [
            Standing(name=name, points=points, games=games, wins=wins, draws=draws, losses=losses)
            for name, points, games, wins, draws, losses in rows
        ]

    def optimum(self, game: str) -> BestCost | None:
        rows = self._run("SELECT cost, proved FROM optima WHERE game = ?", game)
        return BestCost(msgspec.json.decode(rows[0][0]), bool(rows[0][1])) if rows else None

    def save_optimum(self, game: str, best: BestCost) -> None:
        self._run("REPLACE INTO optima VALUES (?, ?, ?)", game, _json(best.cost), best.proved)

    def _players(self, condition: str, *values: object) -> list[Player]:
        rows = self._run(f"SELECT * FROM players WHERE {condition}", *values)
        return [Player(key, name, token, code, bool(out)) for key, name, token, code, out in rows]

    def _one_by_one(self, condition: str, *values: object) -> Iterator[tuple[int, StoredMatch]]:
        """A long match takes megabytes once it is read, so many are never held at once."""
        for (number,) in self._run(f"SELECT number FROM matches WHERE {condition}", *values):
            yield from self._matches("number = ?", number).items()

    def _matches(self, condition: str, *values: object) -> dict[int, StoredMatch]:
        query = (
            "SELECT number, header, coalesce(saved, progress), ended"
            f" FROM matches LEFT JOIN unfinished USING (number) WHERE {condition}"
        )
        decode = msgspec.json.decode
        return {
            number: StoredMatch(
                decode(header, type=MatchHeader), decode(progress, type=StoredProgress), ended
            )
            for number, header, progress, ended in self._run(query, *values)
        }

    def _run(self, statement: str, *values: object) -> Sequence[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise StorageError(cause_of(error)) from error


def _json(value: object) -> str:
    return _to_json(value).decode()
