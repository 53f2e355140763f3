"""The named animals, and shapes as users write them: `XX./.XX`, rows from the top."""

from typing import NamedTuple

from harary_engine.errors import GameError, quoted
from harary_engine.games.board.grids import Shape
from harary_engine.games.board.limits import MAX_SET_SIZE, MAX_SIDE


class Animal(NamedTuple):
    drawing: str
    side: int
    """The side of the default board."""


ANIMALS = {
    "elam": Animal("X", 3),
    "domino": Animal("XX", 3),
    "tic": Animal("XXX", 4),
    "el": Animal("X./XX", 3),
    "skinny": Animal("XXXX", 7),
    "elly": Animal("X../XXX", 4),
    "knobby": Animal("XXX/.X.", 5),
    "tippy": Animal("XX./.XX", 4),
    "fatty": Animal("XX/XX", 6),
    "f5": Animal(".XX/XX./.X.", 7),
    "i5": Animal("XXXXX", 9),
    "l5": Animal("X.../XXXX", 7),
    "n5": Animal("XX../.XXX", 6),
    "p5": Animal("XX/XX/X.", 7),
    "t5": Animal("XXX/.X./.X.", 7),
    "u5": Animal("X.X/XXX", 7),
    "v5": Animal("X../X../XXX", 7),
    "w5": Animal("X../XX./.XX", 7),
    "x5": Animal(".X./XXX/.X.", 7),
    "y5": Animal(".X../XXXX", 7),
    "z5": Animal("XX./.X./.XX", 7),
    "snaky": Animal("XXXX./...XX", 15),
}


def parse_shape(drawing: str) -> Shape:
    """The cells of a drawing whose bottom left character is (0, 0). Short rows end in dots."""
    rows = drawing.upper().split("/")
    if stray := set("".join(rows)) - {"X", "."}:
        raise GameError(
            f"the shape {quoted(drawing)} holds {quoted(min(stray))}; "
            "draw it with X and dots, and / between rows, as in XX./.XX"
        )
    if len(rows) > MAX_SIDE or max(map(len, rows)) > MAX_SIDE:
        raise GameError(f"a shape spans at most {MAX_SIDE} rows and columns")
    cells = [
        (x, y) for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row) if mark == "X"
    ]
    if not 1 <= len(cells) <= MAX_SET_SIZE:
        raise GameError(
            f"the shape {quoted(drawing)} has {len(cells)} cells; draw 1 to {MAX_SET_SIZE} with X"
        )
    return tuple(sorted(cells))


def extent(shape: Shape) -> tuple[int, int]:
    """The columns and rows from the origin that a normalised shape needs."""
    return max(x for x, _ in shape) + 1, max(y for _, y in shape) + 1


def format_shape(shape: Shape) -> str:
    width, height = extent(shape)
    return "/".join(
        "".join("X" if (x, y) in shape else "." for x in range(width))
        for y in reversed(range(height))
    )
