"""Files of positions: a game and its moves on each line."""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from harary_clients.game_files import open_game
from harary_clients.solving.question import Settings, answer, set_up
from harary_engine import Game, HararyError, Position, Stop
from harary_engine.solve import Progress

STANDARD_INPUT = Path("-")
_PUZZLE_FILE = re.compile(r"(.*?\.toml)(?: |$)(.*)", re.IGNORECASE)
# A game's name may have spaces around its punctuation, and within a size such as 4 x 4.
_SPACED_PUNCTUATION = re.compile(r" ?([:,=+/]|(?<=\d )x(?= \d)) ?", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str


def read_lines(path: Path) -> Iterator[Line]:
    """Each line as it arrives, without blank lines and # comments."""
    from_input = path == STANDARD_INPUT
    source = sys.stdin.fileno() if from_input else path
    try:
        with open(source, encoding="utf-8-sig", errors="replace", closefd=not from_input) as file:
            for number, line in enumerate(file, start=1):
                if text := " ".join(line.partition("#")[0].replace('"', " ").split()):
                    yield Line(number, text)
    except OSError as error:
        raise HararyError(f"cannot read {path}: {error.strerror}") from None


def parse_line(text: str) -> Game | Position:
    if "\0" in text:
        raise HararyError("this is not UTF-8 text; save the file as UTF-8")
    if puzzle_file := _PUZZLE_FILE.match(text):
        name, moves = puzzle_file.groups()
    else:
        name, _, moves = _SPACED_PUNCTUATION.sub(r"\1", text).partition(" ")
    return set_up(open_game(name), [moves])


def answer_line(
    line: Line,
    settings: Settings,
    stop: Stop | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> dict[str, Any]:
    """The answer as plain data, or the mistake in this line."""
    try:
        return answer(parse_line(line.text), settings, stop, on_progress).as_json()
    except HararyError as error:
        return {"line": line.number, "error": str(error)}
