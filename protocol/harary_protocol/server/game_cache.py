"""The games that were last asked for, each loaded once for all its matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache

from harary_engine.games import Game, GameError, load_game
from harary_protocol.messages.base import Definition
from harary_protocol.server.limits import MIB
from harary_protocol.server.referee import Line
from harary_protocol.server.throttle import Throttle

GAMES_KEPT = 64
# Websocket libraries commonly refuse a message of more than 1 MiB.
LARGEST_DESCRIPTION = MIB - 100_000


class BestCost(NamedTuple):
    cost: int | str | None
    proved: bool


@dataclass(eq=False)
class LoadedGame:
    """A game, with what all its matches share."""

    game: Game
    key: str
    definition: Definition | None
    details: dict[str, Any]
    start: Line
    optimum: BestCost | None = None

    async def line_after(self, moves: Sequence[str], throttle: Throttle) -> Line:
        return await throttle.run(lambda: Line.after(self.game, moves)) if moves else self.start


class GameCache:
    def __init__(self) -> None:
        self._games: LRUCache[str, LoadedGame] = LRUCache(GAMES_KEPT)

    async def load(
        self, name: str, definition: Definition | None, throttle: Throttle
    ) -> LoadedGame:
        key = _key(name, definition)
        loaded = self._games.get(key)
        if loaded is None:
            loaded = await throttle.run(lambda: _load(name, definition))
            # Every spelling of a name shares one entry, and with it the optimum.
            loaded = self._games.setdefault(loaded.key, loaded)
            self._games[key] = loaded
        return loaded


def _key(name: str, definition: Definition | None) -> str:
    if definition is None:
        return name
    try:
        return f"{name}\n{msgspec.json.encode(definition).decode()}"
    except (TypeError, ValueError, RecursionError):
        raise GameError("a definition holds only plain maps, lists, text and numbers") from None


def _load(name: str, definition: Definition | None) -> LoadedGame:
    game = load_game(name, definition)
    rules = None if game.definition is None else dict(game.definition)
    loaded = LoadedGame(game, _key(game.name, rules), rules, game.describe(), Line.after(game, ()))
    parts = (loaded.details, rules), (loaded.start.legal, loaded.start.details)
    if max(len(msgspec.json.encode(part)) for part in parts) > LARGEST_DESCRIPTION:
        raise GameError("this game is too large to send in a message; choose a smaller one")
    return loaded
