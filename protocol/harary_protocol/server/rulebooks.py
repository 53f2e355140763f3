"""Loading games and working out positions away from the event loop.

A user's game may take long to load, and a puzzle long to list its moves. That work runs on
threads, and whoever asks for much of it is made to wait between turns.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec

from harary_engine.games import Game, GameError, load_game
from harary_protocol.messages.base import Definition
from harary_protocol.server.limits import MIB
from harary_protocol.server.referee import Line

T = TypeVar("T")

BOOKS_KEPT = 64
# Websocket libraries commonly refuse a message of more than 1 MiB.
LARGEST_DESCRIPTION = MIB - 100_000
FREE_SECONDS = 0.02
REST_FOR_EACH_SECOND = 3

_threads = ThreadPoolExecutor(32, "harary-rules")


class Ration:
    """One client's or one match's share of the threads."""

    def __init__(self) -> None:
        self._rested_at = 0.0

    async def run(self, work: Callable[[], T]) -> T:
        if (rest := self._rested_at - time.monotonic()) > 0:
            await asyncio.sleep(rest)
        return await asyncio.get_running_loop().run_in_executor(_threads, self._timed, work)

    def _timed(self, work: Callable[[], T]) -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            excess = time.thread_time() - began - FREE_SECONDS
            self._rested_at = time.monotonic() + REST_FOR_EACH_SECOND * excess


class BestCost(NamedTuple):
    cost: int | str | None
    proved: bool


@dataclass(eq=False)
class Rulebook:
    """A game, with what all its matches share."""

    game: Game
    key: str
    definition: Definition | None
    details: dict[str, Any]
    start: Line
    optimum: BestCost | None = None

    async def line_after(self, moves: Sequence[str], ration: Ration) -> Line:
        return await ration.run(lambda: Line.after(self.game, moves)) if moves else self.start


class Library:
    def __init__(self) -> None:
        self._books: OrderedDict[str, Rulebook] = OrderedDict()

    async def open(self, name: str, definition: Definition | None, ration: Ration) -> Rulebook:
        key = _key(name, definition)
        book = self._books.get(key)
        if book is None:
            book = await ration.run(lambda: _load(name, definition))
            book = self._books.setdefault(book.key, book)
            self._books[key] = book
        self._books.move_to_end(key)
        while len(self._books) > BOOKS_KEPT:
            self._books.popitem(last=False)
        return book


def _key(name: str, definition: Definition | None) -> str:
    if definition is None:
        return name
    try:
        return f"{name}\n{msgspec.json.encode(definition).decode()}"
    except (TypeError, ValueError, RecursionError):
        raise GameError("a definition holds only plain maps, lists, text and numbers") from None


def _load(name: str, definition: Definition | None) -> Rulebook:
    game = load_game(name, definition)
    rules = None if game.definition is None else dict(game.definition)
    book = Rulebook(game, _key(game.name, rules), rules, game.describe(), Line.after(game, ()))
    parts = (book.details, rules), (book.start.legal, book.start.details)
    if max(len(msgspec.json.encode(part)) for part in parts) > LARGEST_DESCRIPTION:
        raise GameError("this game is too large to send in a message; choose a smaller one")
    return book
