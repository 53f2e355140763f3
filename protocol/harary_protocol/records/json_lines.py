"""Our own format, which `harary export` and a tournament write: a JSON object a game."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from harary_engine.errors import HararyError
from harary_engine.files import MB, check_version, read_lines
from harary_protocol.records.record import GameRecord, RecordError

FORMAT_VERSION = 1
LARGEST_FILE = 4096 * MB
LONGEST_LINE = 20_000_000
"""Room for a race of a million moves a side, which is the most that a match may have."""
ESSENTIAL_FIELDS = ("game", "definition", "players", "moves", "race_moves", "result")


def json_line(record: GameRecord) -> bytes:
    return msgspec.json.encode({"version": FORMAT_VERSION} | msgspec.to_builtins(record)) + b"\n"


def json_fields(line: str | bytes) -> dict[str, Any]:
    """The fields on a line, if this release can read its version."""
    fields = msgspec.json.decode(line, type=dict[str, Any])
    check_version("this record", fields.get("version", FORMAT_VERSION), FORMAT_VERSION)
    return fields


def read_json_lines(path: Path) -> Iterator[GameRecord | RecordError]:
    for number, text in read_lines(path, LARGEST_FILE, LONGEST_LINE):
        try:
            record = _record(json_fields(text))
            record.load_game()
            yield record
        except (msgspec.DecodeError, RecursionError, HararyError) as error:
            yield RecordError(f"{path}, line {number}: {error}")


def _record(fields: dict[str, Any]) -> GameRecord:
    try:
        return msgspec.convert(fields, GameRecord)
    except msgspec.ValidationError:
        # Another program may add any field, even one such as `round` with a meaning of its own.
        essentials = {name: fields[name] for name in ESSENTIAL_FIELDS if name in fields}
        return msgspec.convert(essentials, GameRecord)
