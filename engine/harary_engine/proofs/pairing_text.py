"""A pairing as plain text.

    fatty:board=4x4 a2      the game, and any moves
    a a b b                 the board from the top: the two cells of a pair share a label
    . c c .
    X . e e                 a stone is its letter, or a dot
    . f f .

For board=plane the drawing is one period, and a cell's partner is the nearest with its label.
A line `against O` after the game says that the second player is the one to be stopped.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_lowercase

from harary_engine.errors import quoted
from harary_engine.files import Line
from harary_engine.games import HararyError
from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.games.board.game import EMPTY_MARK, MARKS
from harary_engine.games.board.grids import Cell
from harary_engine.games.board.limits import MAX_SIDE
from harary_engine.games.board.rules import FIRST, SECOND
from harary_engine.games.names import fold
from harary_engine.games.typed import split_moves, split_name, tidied
from harary_engine.proofs.pairings import PairingClaim, cell_list, shape_game
from harary_engine.proofs.paving import Pair

LONGEST_PERIOD = 4 * MAX_SIDE
_AGAINST = {"against x": FIRST, "against o": SECOND}
# Not x or o, which a reader would take for stones.
_LETTERS = ascii_lowercase.replace("x", "").replace("o", "")


def read_pairing(text: str) -> PairingClaim:
    lines = list(tidied(enumerate(map(fold, text.splitlines()), start=1)))
    if not lines:
        raise HararyError("the file is empty; a pairing begins with a game, as in fatty:board=4x4")
    heading, *drawing = lines
    name, typed_moves = split_name(heading.text)
    against = _AGAINST[drawing.pop(0).text] if drawing and drawing[0].text in _AGAINST else FIRST
    try:
        game = shape_game(name)
        pairing = PairingClaim(game, split_moves(game, typed_moves), against, ())
        rows = pairing.position.rows
    except HararyError as error:
        raise HararyError(f"line {heading.number} must be a game and its moves: {error}") from None
    labels = _labels(drawing)
    width, height = max(labels)[0] + 1, len(drawing)
    if not isinstance(game, BoardGame):
        pairs = [_nearest(pair, width, height) for pair in _pairs(labels)]
        return replace(pairing, pairs=pairs, period=(width, height))
    if (width, height) != (len(rows[0]), len(rows)):
        raise HararyError(
            f"the drawing has {height} rows of {width} cells, and {game.name} needs "
            f"{len(rows)} rows of {len(rows[0])}"
        )
    return replace(pairing, pairs=_pairs(_without_stones(labels, pairing.position)))


def write_pairing(pairing: PairingClaim) -> str:
    position, paving = pairing.position, pairing.paving
    if paving:
        # A partner must be less than half the drawing away, to be read as the nearest.
        steps = paving.steps().values()
        width, height = (
            side * (2 * max((abs(step[axis]) for step in steps), default=0) // side + 1)
            for axis, side in enumerate((paving.width, paving.height))
        )
        rows = [[EMPTY_MARK] * width for _ in range(height)]
        cells = set(product(range(width), range(height)))
        pairs = [pair for pair in paving.pairs_touching(cells) if pair[0] in cells]
    else:
        rows, pairs = [list(row) for row in position.rows], list(pairing.pairs)
    height, width = len(rows), len(rows[0])
    places = [[(height - 1 - y % height, x % width) for x, y in pair] for pair in pairs]
    for label, place in zip(_new_labels(), sorted(places, key=min), strict=False):
        for row, column in place:
            rows[row][column] = label
    longest = max(len(label) for row in rows for label in row)
    lines = [" ".join([pairing.game.name, *position.moves])]
    lines += ["against O"] * (pairing.against == SECOND)
    lines += [" ".join(label.ljust(longest) for label in row).rstrip() for row in rows]
    return "\n".join(lines) + "\n"


def _labels(drawing: list[Line]) -> dict[Cell, str]:
    if not drawing:
        raise HararyError("draw the board under the game's name, with a label or . for each cell")
    rows = [re.split(r"[ ,;]+", line.text) for line in drawing]
    if all(len(row) == 1 for row in rows):
        rows = [list(row[0]) for row in rows]
    if max(len(rows), len(rows[0])) > LONGEST_PERIOD:
        raise HararyError(f"a drawing has at most {LONGEST_PERIOD} rows and columns")
    for line, row in zip(drawing, rows, strict=True):
        if len(row) != len(rows[0]):
            raise HararyError(
                f"line {line.number} has {len(row)} cells, and line {drawing[0].number} has "
                f"{len(rows[0])}; write . for a cell that is in no pair"
            )
    return {(x, y): label for y, row in enumerate(rows[::-1]) for x, label in enumerate(row)}


def _without_stones(labels: dict[Cell, str], position: BoardPosition) -> dict[Cell, str]:
    marks = dict(zip(position.game.layout.points, "".join(position.rows[::-1]), strict=True))
    for cell, mark in marks.items():
        if mark != EMPTY_MARK and labels[cell] not in (EMPTY_MARK, mark.lower()):
            raise HararyError(
                f"{cell_list((cell,))} has a stone, so it cannot have the label "
                f"{quoted(labels[cell])}; write {mark} or . there"
            )
    return {cell: labels[cell] for cell, mark in marks.items() if mark == EMPTY_MARK}


def _pairs(labels: dict[Cell, str]) -> list[Pair]:
    groups = defaultdict(list)
    for cell, label in labels.items():
        if label != EMPTY_MARK:
            groups[label].append(cell)
    wrong = {label: cells for label, cells in sorted(groups.items()) if len(cells) != 2}
    if wrong:
        uses = [_uses(label, cells) for label, cells in list(wrong.items())[:4]]
        may_be_stones = any(label.upper() in MARKS for label in wrong)
        fix = (
            "for stones, list the moves after the game" if may_be_stones else "a pair has two cells"
        )
        raise HararyError(f"the label {', and '.join(uses)}; {fix}")
    return [(one, other) for one, other in groups.values()]


def _uses(label: str, cells: list[Cell]) -> str:
    times = {1: "once", 3: "three times"}.get(len(cells), f"{len(cells)} times")
    places = cell_list(tuple(cells[:4])) + " ..." * (len(cells) > 4)
    return f"{quoted(label)} is used {times} ({places})"


def _nearest(pair: Pair, width: int, height: int) -> Pair:
    """The first cell and the nearest copy of the second; of two as near, the one that is drawn."""
    (x, y), (far_x, far_y) = pair
    return (x, y), (x + _shortest(far_x - x, width), y + _shortest(far_y - y, height))


def _shortest(step: int, period: int) -> int:
    return min(step, step - period, step + period, key=abs)


def _new_labels() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(_LETTERS, repeat=length))
