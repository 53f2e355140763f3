"""The built-in players and their options, such as `engine:level=3`."""

import re

from harary_clients.players.engine_bot import EngineBot
from harary_clients.players.python.bot import Bot
from harary_clients.players.simple_bots import SIMPLE_BOTS
from harary_engine import HararyError
from harary_engine.games.names import format_name, parse_name

_SEED = {"seed": (0, 2**32 - 1)}
BUILTIN_OPTIONS: dict[str, dict[str, tuple[int, int]]] = {
    "engine": {
        "level": (1, 10),
        "threads": (1, 64),
        "table_mb": (1, 65_536),
        "nodes": (1, 10**12),
        "depth": (1, 1000),
        **_SEED,
    },
    "random": _SEED,
    "greedy": _SEED,
}
"""The least and the greatest value of each option."""
# A path keeps its case and may hold commas, so this option comes last and takes all that is left.
_BOOK = re.compile(r"[:,]\s*book\s*=(.+)", re.IGNORECASE)


def builtin_name(text: str, book: object = None) -> str:
    """The canonical spelling, or an error that names the wrong option. `book` replaces its own."""
    name, options = _parse(text)
    return format_name(name, {**options, "book": book or book_of(text)}, {})


def book_of(text: str) -> str | None:
    found = _BOOK.search(text)
    return found[1].strip() if found else None


def builtin_bot(text: str, game_seed: int | None = None) -> Bot:
    """`game_seed` is added to its own."""
    name, options = _parse(text)
    if game_seed is not None:
        options["seed"] = options.get("seed", 0) + game_seed
    if name == "engine":
        return EngineBot(**options, book=book_of(text))
    return SIMPLE_BOTS[name](**options)


def _parse(text: str) -> tuple[str, dict[str, int]]:
    name, options = parse_name(_BOOK.sub("", text))
    ranges = BUILTIN_OPTIONS[name]
    if name != "engine" and book_of(text):
        raise HararyError(f"only engine plays from a book, not {name}")
    options.allow_only(name, ranges)
    return name, {key: options.integer(key, 0, *ranges[key]) for key in ranges if key in options}
