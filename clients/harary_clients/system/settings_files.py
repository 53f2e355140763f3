"""A TOML file of settings as people type it, with errors that name the line."""

import re
from collections.abc import Collection
from copy import copy
from pathlib import Path
from typing import Any, Self

import msgspec

from harary_engine import HararyError
from harary_engine.errors import GameError, quoted, suggestion
from harary_engine.files import check_version, read_text
from harary_engine.games.toml_text import parse_toml

LONGEST_FILE = 1 << 20
_CAPITALISED_BOOLEAN = re.compile(
    r"^([\w\- \t]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE
)


class SettingsFile:
    """Letter case does not matter in keys, true or false; nor does - against _ in a key."""

    def __init__(self, path: Path, keys: Collection[str], version: int | None = None) -> None:
        """With a `version`, the newest that can be read, the file may state its own."""
        self.path = path
        text = read_text(path, LONGEST_FILE)
        self._lines = text.lower().split("\n")
        self._first_line = 0
        try:
            typed = parse_toml(
                _CAPITALISED_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), text)
            )
        except GameError as error:
            raise HararyError(f"{path}: {error}") from None
        if version:
            stated = next((key for key in typed if key.lower() == "version"), "")
            check_version(path, typed.pop(stated, 1), version)
        self.values = self._known(typed, keys)

    def converted(self, key: str, kind: object, example: str = "") -> Any:  # noqa: ANN401
        try:
            return msgspec.convert(self.values[key], kind, strict=False)
        except msgspec.ValidationError as error:
            problem = str(error).replace("`", "").replace(" | null", "").lower()
            advice = example and f", as in {key} = {example}"
            raise self.error(key, f"{key}: {problem}{advice}") from None

    def tables(self, key: str, keys: Collection[str]) -> list[Self]:
        """Each table under a line [[key]], to be read as a file is."""
        typed = self.values.get(key, [])
        if not (isinstance(typed, list) and all(isinstance(table, dict) for table in typed)):
            raise self.error(key, f"begin each {key} with a line [[{key}]]")
        heading = re.compile(rf"\s*\[\[[\s\"']*{re.escape(key)}[\s\"']*\]\]")
        starts = (number for number, line in enumerate(self._lines) if heading.match(line))
        tables = []
        for values in typed:
            tables.append(table := copy(self))
            table._first_line = next(starts, 0)
            table.values = table._known(values, keys)
        return tables

    def error(self, key: str, problem: str, item: str = "") -> HararyError:
        """`problem` at the line of `key`, or of `item` if that stands in its list."""
        lines, start = self._lines, self._first_line
        pattern = re.compile(rf"[\s\[\"']*{re.escape(key)}[\s\"']*[=.\]]")
        numbers = range(start, len(lines))
        start = next((n for n in numbers if pattern.match(lines[n].replace("-", "_"))), start)
        number = next((n for n in range(start, len(lines)) if item.lower() in lines[n]), start)
        return HararyError(f"{self.path}, line {number + 1}: {problem}")

    def _known(self, typed: dict[str, Any], keys: Collection[str]) -> dict[str, Any]:
        values = {}
        for spelling, value in typed.items():
            key = spelling.lower().replace("-", "_")
            if key not in keys:
                raise self.error(key, f"there is no setting {quoted(key)}; {suggestion(key, keys)}")
            if key in values:
                raise self.error(key, f"{key} is given twice; keep one")
            values[key] = value
        return values
