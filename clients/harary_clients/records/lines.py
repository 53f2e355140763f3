"""Lines and lists of moves as people type and save them."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from harary_clients.records.record import RecordError
from harary_engine import Game
from harary_engine.games.names import fold

STANDARD_INPUT = Path("-")
# What a spreadsheet leaves around a row's cells.
_PADDING = " ,;"
_COMMENT = re.compile(r"(^|\s)#.*")
# A game's name may have spaces around its punctuation, and within a size such as 4 x 4.
_SPACED_PUNCTUATION = re.compile(r" ?([:,=+/]|(?<=\d )x(?= \d)) ?", re.IGNORECASE)
# A comma goes on with the name only where an option follows.
_END_OF_NAME = re.compile(r"[ ;]|,(?![^ ,;]*=)")


class Line(NamedTuple):
    number: int
    text: str


def read_lines(path: Path) -> Iterator[Line]:
    """Each line that is not blank, as it arrives. A damaged character spoils only its line."""
    from_input = path == STANDARD_INPUT
    source = sys.stdin.fileno() if from_input else path
    try:
        with open(source, encoding="utf-8-sig", errors="replace", closefd=not from_input) as file:
            for number, line in enumerate(file, start=1):
                if "\0" in line:
                    raise RecordError(f"{path} is not UTF-8 text; save it as UTF-8")
                if text := line.strip():
                    yield Line(number, text)
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None


def read_typed_lines(path: Path) -> Iterator[Line]:
    return tidied(read_lines(path))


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
