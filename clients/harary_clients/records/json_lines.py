"""Our own records, as `harary export` and a tournament write them: a JSON object a game."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from harary_clients.records.record import GameRecord, RecordError
from harary_engine import HararyError, load_game
from harary_engine.files import read_lines
from harary_engine.games import SEATS

FORMAT_VERSION = 1


class _Versioned(msgspec.Struct):
    version: int = FORMAT_VERSION


class _Result(msgspec.Struct):
    winner: str | None
    reason: str


class _Game(msgspec.Struct):
    game: str
    moves: list[str]
    players: list[str] = []
    definition: dict[str, Any] | None = None
    result: _Result | None = None
    race_moves: list[list[str]] | None = None


def read_json_lines(path: Path) -> Iterator[GameRecord | RecordError]:
    for number, text in read_lines(path):
        try:
            yield from _records(text)
        except (msgspec.DecodeError, RecursionError, HararyError) as error:
            yield RecordError(f"{path}, line {number}: {error}")


def _records(text: str) -> list[GameRecord]:
    """The game on a line; a race gives one record for each player."""
    if (version := msgspec.json.decode(text, type=_Versioned).version) > FORMAT_VERSION:
        raise RecordError(f"this record has the newer format {version}; upgrade harary")
    stored = msgspec.json.decode(text, type=_Game)
    game = load_game(stored.game, stored.definition)
    if not stored.race_moves:
        return [GameRecord(game, stored.moves, stored.players, _in_words(stored.result, {}))]
    result = _in_words(stored.result, dict(zip(SEATS, stored.players, strict=False)))
    return [
        GameRecord(game, moves, stored.players[seat : seat + 1], result)
        for seat, moves in enumerate(stored.race_moves)
    ]


def _in_words(result: _Result | None, names: dict[str, str]) -> str | None:
    if not result:
        return None
    verdict = f"{names.get(result.winner, result.winner)} wins" if result.winner else "no winner"
    return f"{verdict} ({result.reason.replace('_', ' ')})"
