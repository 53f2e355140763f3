"""A flat TOML file of settings as people type it, with errors that name the line."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from harary_engine import HararyError
from harary_engine.errors import GameError, quoted, suggestion
from harary_engine.files import read_text
from harary_engine.games.toml_text import parse_toml

LONGEST_FILE = 1 << 20
_CAPITALISED_BOOLEAN = re.compile(
    r"^([\w\- \t]+=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE
)


class SettingsFile:
    """Letter case does not matter in keys, true or false; nor does - against _ in a key."""

    def __init__(self, path: Path, keys: Collection[str]) -> None:
        self.path = path
        self._text = read_text(path, LONGEST_FILE)
        try:
            typed = parse_toml(
                _CAPITALISED_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), self._text)
            )
        except GameError as error:
            raise HararyError(f"{path}: {error}") from None
        self.values: dict[str, Any] = {}
        for spelling, value in typed.items():
            key = spelling.lower().replace("-", "_")
            if key not in keys:
                raise self.error(key, f"there is no setting {quoted(key)}; {suggestion(key, keys)}")
            if key in self.values:
                raise self.error(key, f"{key} is given twice; keep one")
            self.values[key] = value

    def error(self, key: str, problem: str, item: str = "") -> HararyError:
        """`problem` at the line of `key`, or of `item` if that stands in its list."""
        lines = self._text.lower().split("\n")
        pattern = re.compile(rf"[\s\[\"']*{re.escape(key)}[\s\"']*[=.\]]")
        start = next(
            (n for n, line in enumerate(lines) if pattern.match(line.replace("-", "_"))), 0
        )
        number = next((n for n in range(start, len(lines)) if item.lower() in lines[n]), start)
        return HararyError(f"{self.path}, line {number + 1}: {problem}")
