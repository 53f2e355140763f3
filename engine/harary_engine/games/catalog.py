"""From a name to a game. Each family offers `NAMES`, `EXAMPLES` and `load(name, options)`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any

from harary_engine.games.base import Game
from harary_engine.games.errors import GameError, quoted, suggestion
from harary_engine.games.names import fold, parse_name


def _families() -> Iterator[ModuleType]:
    for family in ("board", "hanoi", "river"):
        yield import_module(f"harary_engine.games.{family}")


def load_game(name: str, definition: Mapping[str, Any] | None = None) -> Game:
    """The game called `name`, such as `elly:board=4x4`, or a `GameError` that says what is wrong.

    A user's own river puzzle has the name `river` and its rules in `definition`.
    """
    if definition is None:
        return _load_named(name)
    if fold(name) != "river":
        raise GameError(f"only the game river takes a definition, not {quoted(name)}")
    game: Game = import_module("harary_engine.games.river").from_definition(definition)
    return game


@lru_cache(maxsize=32)
def _load_named(text: str) -> Game:
    name, options = parse_name(text)
    first_name = name.split("+")[0]
    for family in _families():
        if first_name in family.NAMES:
            game: Game = family.load(name, options)
            return game
    known = [known for family in _families() for known in family.NAMES]
    raise GameError(f"there is no game {quoted(first_name)}; {suggestion(first_name, known)}")


def example_games() -> list[Game]:
    """One game for each name, and a few variants worth showing."""
    return [load_game(name) for family in _families() for name in family.EXAMPLES]
