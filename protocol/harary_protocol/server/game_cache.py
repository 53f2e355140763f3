"""The games that are being played or were last asked for, each loaded once for all its matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache

from harary_engine.games import Game, GameError, load_game
from harary_protocol.messages.base import Definition
from harary_protocol.server.limits import MIB
from harary_protocol.server.referee import Line
from harary_protocol.server.throttle import Throttle

IDLE_BYTES_KEPT = 12 * MIB
# Websocket libraries commonly refuse a message of more than 1 MiB.
LARGEST_DESCRIPTION = MIB - 100_000
# No puzzle within the limits comes near this, and nothing larger is held while it waits to load.
LARGEST_DEFINITION = MIB // 2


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
    start_bytes: int
    """About the size of a `start` message."""
    optimum: BestCost | None = None

    async def line_after(
        self, moves: Sequence[str], throttle: Throttle, opening: Line | None = None
    ) -> Line:
        """The line of `moves`. An `opening` that they begin with saves playing it again."""
        line = opening or self.start
        rest = moves[len(line.moves) :]
        return await throttle.run_in_slices(line.replay(rest)) if rest else line


class GameCache:
    def __init__(self) -> None:
        self._games = WeakValueDictionary[str, LoadedGame]()
        # A match keeps its own game alive, and this keeps the latest of the others.
        self._latest = LRUCache[str, LoadedGame](IDLE_BYTES_KEPT, lambda x: x.game.footprint)

    async def load(
        self, name: str, definition: Definition | None, throttle: Throttle
    ) -> LoadedGame:
        key = game_key(name, definition)
        loaded = self._latest.get(key) or self._games.get(key)
        if loaded is None:
            loaded = await throttle.run(lambda: _load(name, definition))
            # Every spelling of a name shares one entry, and with it the optimum.
            loaded = self._games.setdefault(loaded.key, loaded)
            if loaded.game.footprint <= self._latest.maxsize:
                self._latest[key] = loaded
        return loaded


def game_key(name: str, definition: Definition | None) -> str:
    if definition is None:
        return name
    try:
        text = msgspec.json.encode(definition)
    except (TypeError, ValueError, RecursionError):
        raise GameError("a definition holds only plain maps, lists, text and numbers") from None
    if len(text) > LARGEST_DEFINITION:
        raise GameError(f"a definition takes at most {LARGEST_DEFINITION >> 10} KiB as JSON")
    return f"{name}\n{text.decode()}"


def _load(name: str, definition: Definition | None) -> LoadedGame:
    game = load_game(name, definition)
    rules = None if game.definition is None else dict(game.definition)
    details, start = game.describe(), Line.first(game)
    if start.legal:
        # A game builds its tables on the first move, which at a board is made on the event loop.
        start.position.play(start.legal[0])
    start_bytes = len(msgspec.json.encode((details, rules)))
    state_bytes = len(msgspec.json.encode((start.legal, start.details)))
    if max(start_bytes, state_bytes) > LARGEST_DESCRIPTION:
        raise GameError("this game is too large to send in a message; choose a smaller one")
    return LoadedGame(game, game_key(game.name, rules), rules, details, start, start_bytes)
