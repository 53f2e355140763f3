"""Puzzle files: from TOML text to a game, and from any puzzle to a file to start from."""

import json
import re
import textwrap
import tomllib
from collections.abc import Mapping
from typing import Any

from harary_engine.games.errors import GameError, quoted
from harary_engine.games.river.definition import FORMAT_VERSION
from harary_engine.games.river.game import RiverGame, from_definition
from harary_engine.games.river.limits import LONGEST_FILE, MAX_KEY_DOTS

_KEY = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*{_KEY}[ \t]*){{{MAX_KEY_DOTS + 1}}}")
_COMMENT_WIDTH = 90
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"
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
    if found := _DEEP_KEY.search(text):
        raise GameError(f"{quoted(found[0])}: a key has at most {MAX_KEY_DOTS} dots")
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    try:
        definition = tomllib.loads(text)
    except RecursionError:
        raise GameError("this TOML is nested too deeply") from None
    except ValueError as error:
        raise GameError(_explain(str(error), text)) from None
    return from_definition(definition)


def _explain(error: str, text: str) -> str:
    """The parser's complaint, with the line that it is about."""
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error)
    if not found:
        return f"this is not valid TOML: {error[:200]}"
    line = text.split("\n")[int(found[2]) - 1].strip()
    curly = any(mark in line for mark in _CURLY_QUOTES)
    fix = '; use straight quotes (")' if curly else ""
    return f"line {found[2]}, {quoted(line)}, is not valid TOML: {found[1][:200]}{fix}"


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
