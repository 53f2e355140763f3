"""The grammar of game names, `NAME[:key=value,...]`: reading it and writing it."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from harary_engine.errors import GameError, quoted, suggestion

# Room for the start and goal of a Hanoi position with 10,000 disks.
LONGEST_NAME = 21_000
# Normalising a run of accents takes time that grows as its square, so a long run goes in pieces.
_NOT_ASCII = re.compile(r".?[^\0-\x7f]{1,200}")


def fold(text: str) -> str:
    """Typed text in one form: lower case, full-width characters as ASCII, no outer spaces."""
    return normalised(text).strip().lower()


def normalised(text: str, form: Literal["NFC", "NFKC"] = "NFKC") -> str:
    """A normal form of Unicode, in time that is linear in the text's length."""
    if text.isascii():
        return text
    return _NOT_ASCII.sub(lambda run: unicodedata.normalize(form, run[0]), text)


class Options:
    """The `key=value` pairs of a game name, in lower case, with readers that check each value."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = dict(values)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def allow_only(self, game: str, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                fix = suggestion(key, keys) if keys else "it takes none"
                raise GameError(f"{game} has no option {quoted(key)}; {fix}")

    def text(self, key: str, default: str = "") -> str:
        return self.values.get(key, default)

    def integer(self, key: str, default: int, least: int, most: int) -> int:
        if key not in self.values:
            return default
        return whole_number(key, self.values[key], least, most)

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """One of `choices`, of which the first is the default."""
        value = self.values.get(key, choices[0])
        if value not in choices:
            raise GameError(f"{key} cannot be {quoted(value)}; {suggestion(value, choices)}")
        return value


def whole_number(what: str, text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text) or not least <= int(text) <= most:
        raise GameError(f"{what} must be a whole number from {least} to {most}, not {quoted(text)}")
    return int(text)


def parse_name(text: str) -> tuple[str, Options]:
    if len(text) > LONGEST_NAME:
        raise GameError(f"a game name has at most {LONGEST_NAME} characters")
    tight = "".join(part.strip() for part in re.split(r"([:,=+/])", fold(text)))
    name, _, listed = tight.partition(":")
    values: dict[str, str] = {}
    for option in filter(None, listed.split(",")):
        key, _, value = option.partition("=")
        if not key or not value:
            raise GameError(f"the option {quoted(option)} must be written key=value")
        if key in values:
            raise GameError(f"the option {quoted(key)} is given twice; keep one")
        values[key] = value
    return name, Options(values)


def format_name(name: str, options: Mapping[str, object], defaults: Mapping[str, object]) -> str:
    """The canonical spelling: `options` in their order, without those at their default."""
    listed = [f"{key}={value}" for key, value in options.items() if value != defaults.get(key)]
    return f"{name}:{','.join(listed)}" if listed else name
