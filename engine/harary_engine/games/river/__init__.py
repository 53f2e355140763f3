"""River crossings: one declarative model for the built-in puzzles and for users' own."""

from harary_engine.games.river.files import from_toml, to_toml
from harary_engine.games.river.game import RiverGame, RiverPosition, from_definition
from harary_engine.games.river.naming import EXAMPLES, NAMES, load

__all__ = [
    "EXAMPLES",
    "NAMES",
    "RiverGame",
    "RiverPosition",
    "from_definition",
    "from_toml",
    "load",
    "to_toml",
]
