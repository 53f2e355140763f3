"""Puzzle files: from TOML text to a game, and from any puzzle to a file to start from."""

import json
import re
import textwrap
from collections.abc import Mapping
from typing import Any

from harary_engine.errors import GameError
from harary_engine.games.river.definition import FORMAT_VERSION
from harary_engine.games.river.game import RiverGame, from_definition
from harary_engine.games.river.limits import LONGEST_FILE
from harary_engine.games.toml_text import parse_toml

_COMMENT_WIDTH = 90
_HINTS = {
    "boat": "Keys: seats, weight (the most it carries), rowers, start, goal.",
    "pieces": "Keys: count, weight, time, icon, and start and goal (a place, or counts by place).",
    "groups": "In a condition, a group counts all of its members.",
    "forbid": "A name counts those in one place. Use and, or, not, without, <, =, >, + and *.\n"
    '# A rule holds everywhere, unless where is "land", "boat" or some places.',
}


def from_toml(text: str) -> RiverGame:
    if len(text) > LONGEST_FILE:
        raise GameError(f"a puzzle file has at most {LONGEST_FILE} characters")
    return from_definition(parse_toml(text))


def to_toml(game: RiverGame) -> str:
    source: dict[str, Any] = {"version": FORMAT_VERSION, **game.source}
    lines = []
    if game.definition is None:
        # A built-in's summary would not follow the user's changes; the one made for them does.
        lines += [f"# {line}" for line in textwrap.wrap(source.pop("summary"), _COMMENT_WIDTH)]
    lines += _assignments({key: value for key, value in source.items() if key not in _HINTS})
    for section, hint in _HINTS.items():
        content = source.get(section) or []
        tables = [content] if isinstance(content, Mapping) else content
        for number, table in enumerate(tables):
            lines += [""] if number else ["", f"# {hint}"]
            lines += ["[[forbid]]" if section == "forbid" else f"[{section}]", *_assignments(table)]
    return "\n".join(lines) + "\n"


def _assignments(table: Mapping[str, object]) -> list[str]:
    return [
        f"{key if re.fullmatch(r'[A-Za-z0-9_]+', key) else _value(key)} = {_value(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_assignments(value))} }}"
    # Whole numbers, printable text and lists of them read the same in JSON and in TOML.
    return json.dumps(value, ensure_ascii=False)
