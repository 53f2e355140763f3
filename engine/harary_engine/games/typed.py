"""Lines and lists of moves as people type and save them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from harary_engine.files import MB, Line, read_lines
from harary_engine.games.base import Game
from harary_engine.games.names import fold

LARGEST_FILE = 8 * MB
LONGEST_LINE = 1_000_000
"""Room for the longest name of a game, and the 100,000 moves that a solution may list."""

# What a spreadsheet leaves around a row's cells.
_PADDING = " ,;"
_COMMENT = re.compile(r"(^|\s)#.*")
# A game's name may have spaces around its punctuation, and within a size such as 4 x 4.
_SPACED_PUNCTUATION = re.compile(r" ?([:,=+/]|(?<=\d )x(?= \d)) ?", re.IGNORECASE)
# A comma goes on with the name only where an option follows.
_END_OF_NAME = re.compile(r"[ ;]|,(?![^ ,;]*=)")


def read_typed_lines(path: Path) -> Iterator[Line]:
    return tidied(read_lines(path, LARGEST_FILE, LONGEST_LINE))


def tidied(lines: Iterable[tuple[int, str]]) -> Iterator[Line]:
    """The lines that say something, without # comments, quotation marks and extra spaces."""
    for number, line in lines:
        words = _COMMENT.sub("", line).replace('"', " ").split()
        if text := " ".join(words).strip(_PADDING):
            yield Line(number, text)


def split_name(line: str) -> tuple[str, str]:
    """The game's name with which a tidied line begins, and the rest of the line."""
    name, *rest = _END_OF_NAME.split(_SPACED_PUNCTUATION.sub(r"\1", line), maxsplit=1)
    return name, "".join(rest)


def split_moves(game: Game, text: str) -> list[str]:
    """Moves between spaces, commas or semicolons. Cells may also run together: h8i9."""
    words = " ".join(fold(text).split())
    if game.is_puzzle:
        return re.findall(r"[^ ,;]+", re.sub(r" ?([+*@]) ?", r"\1", words))
    return re.findall(r"[a-z][0-9]+|[^ ,;]+", words)
