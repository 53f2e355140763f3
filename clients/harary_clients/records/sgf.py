"""Gomoku games in SGF: the main line of each game in a file."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from sgfmill import sgf_grammar

from harary_clients.records.record import GameRecord, RecordError, cell_from_top_left, gomoku
from harary_engine import HararyError
from harary_engine.errors import quoted

Node = dict[str, list[bytes]]

# Gomoku is 4, but many programs write 1, which is Go.
GOMOKU_CODES = ("4", "1")
DEFAULT_SIZE = "15"
COLOURS = ("B", "W")
RESULTS = {"B+": "first wins", "W+": "second wins", "0": "draw", "DR": "draw"}


def read_sgf(path: Path) -> Iterator[GameRecord | RecordError]:
    try:
        trees = sgf_grammar.parse_sgf_collection(path.read_bytes())
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        cause = str(error).rpartition(": ")[2]
        raise RecordError(f"{path} is not a whole SGF file in UTF-8: {cause}") from None
    for number, tree in enumerate(trees, start=1):
        try:
            yield _record(list(sgf_grammar.main_sequence_iter(tree)))
        except HararyError as error:
            yield RecordError(f"{path}, game {number}: {error}")


def _record(nodes: list[Node]) -> GameRecord:
    root = nodes[0]
    if (code := _text(root, "GM") or GOMOKU_CODES[0]) not in GOMOKU_CODES:
        raise RecordError(f"GM is {quoted(code)}, and gomoku is GM[4]")
    size = re.fullmatch(r"([0-9]{1,9})(?::([0-9]{1,9}))?", _text(root, "SZ") or DEFAULT_SIZE)
    if not size:
        raise RecordError("the board's size is written as in SZ[15]")
    width, height = int(size[1]), int(size[2] or size[1])
    game = gomoku(width, height)
    moves: list[str] = []
    for colour, point in _stones(nodes):
        if colour != COLOURS[len(moves) % 2] or not re.fullmatch(rb"[a-z]{2}", point):
            raise RecordError(f"move {len(moves) + 1} is a pass, out of turn, or not a point")
        x, y = (letter - ord("a") for letter in point)
        moves.append(cell_from_top_left(x, y, width, height))
    players = [_text(root, "PB"), _text(root, "PW")]
    return GameRecord(game, moves, players if any(players) else [], _result(root))


def _stones(nodes: list[Node]) -> Iterator[tuple[str, bytes]]:
    """Each colour and point in order, with stones that were set up taken by turns."""
    for node in nodes:
        for points in zip_longest(node.get("AB", ()), node.get("AW", ())):
            for colour, point in zip(COLOURS, points, strict=True):
                if point:
                    yield colour, point.lower()
        for colour in COLOURS:
            for point in node.get(colour, ()):
                yield colour, point.lower()


def _result(root: Node) -> str | None:
    result, ending = RESULTS.get(_text(root, "RE")[:2].upper()), _text(root, "TE")
    return f"{result} ({ending})" if result and ending else result


def _text(node: Node, key: str) -> str:
    value: bytes = sgf_grammar.simpletext_value(node.get(key, [b""])[0])
    return value.decode(errors="replace").strip()
