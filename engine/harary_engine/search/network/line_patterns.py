"""What a cell sees along each of its four lines, in five in a row.

A *side* is the up to four cells from a cell to the edge in one direction, as a number: its
length's offset, plus a base-3 digit for each cell, the nearest lowest. A *pattern* is the cell's
own digit and the two sides of a line, `(digit * SIDES + left) * SIDES + right`, so a stone changes
a pattern by a plain addition.

A player's *view* of a pattern is what can still matter to that player: the cell itself, and their
own stones as far as the first opposing stone or the edge, on each side, in either order.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame
from harary_engine.search.network.views import STONE_WORTH, Views

LINE = 5
REACH = LINE - 1
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
LINES = len(DIRECTIONS)
SIDE_OFFSETS = [(3**length - 1) // 2 for length in range(REACH + 2)]
SIDES = SIDE_OFFSETS[-1]
SIDE_PAIRS = SIDES * SIDES
PATTERNS = 3 * SIDE_PAIRS
MOST_SEEN_BY = (2 * REACH + 1) * LINES


class Geometry(NamedTuple):
    empty_patterns: NDArray[np.uint16]
    """[cell, direction] on the empty board."""
    seen_by: NDArray[np.uint16]
    """[cell, i] is (a cell, a direction, what a first player's stone here adds there)."""
    seen_by_count: NDArray[np.uint8]


def is_five_in_a_row(game: BoardGame) -> bool:
    rules = game.rules
    is_plain = rules.grid.name == "square" and not game.layout.torus and not rules.weak
    return is_plain and rules.k == LINE and rules.p == 1


@cache
def geometry(width: int, height: int) -> Geometry:
    patterns = np.zeros((width * height, LINES), np.uint16)
    seen_by = np.zeros((width * height, MOST_SEEN_BY, 3), np.uint16)
    seen_by[:, :LINES] = [
        [(cell, line, SIDE_PAIRS) for line in range(LINES)] for cell in range(width * height)
    ]
    counts = np.full(width * height, LINES, np.uint8)
    for y, x, direction in product(range(height), range(width), range(LINES)):
        for sign, place_value in ((-1, SIDES), (1, 1)):
            dx, dy = (sign * step for step in DIRECTIONS[direction])
            ray = [(x + dx * distance, y + dy * distance) for distance in range(1, REACH + 1)]
            side = [row * width + col for col, row in ray if 0 <= col < width and 0 <= row < height]
            patterns[y * width + x, direction] += SIDE_OFFSETS[len(side)] * place_value
            for distance, cell in enumerate(side):
                seen_by[cell, counts[cell]] = y * width + x, direction, 3**distance * place_value
                counts[cell] += 1
    return Geometry(patterns, seen_by, counts)


@cache
def line_views() -> Views:
    sides = [digits[::-1] for n in range(REACH + 1) for digits in product(range(3), repeat=n)]
    numbers: dict[tuple[tuple[int, ...], ...], int] = {(): 0}
    of_pattern = np.zeros((2, SIDE_PAIRS), np.int64)
    for player, opposing in enumerate((2, 1)):
        visible = [
            tuple(digit > 0 for digit in side[: (*side, opposing).index(opposing)])
            for side in sides
        ]
        for pattern, (left, right) in enumerate(product(visible, visible)):
            has_room = len(left) + len(right) >= REACH
            view = (min(left, right), max(left, right)) if has_room else ()
            of_pattern[player, pattern] = numbers.setdefault(view, len(numbers))
    stones = np.array([sum(map(sum, view)) for view in numbers], np.float64)
    # The views from an empty cell come first, then from the player's stone, then from the other's.
    by_digit = of_pattern[:, None] + len(stones) * np.array([[0, 1, 2], [0, 2, 1]])[..., None]
    worth = np.concatenate([stones, *[STONE_WORTH * (stones + 1)] * 2])
    return Views(by_digit.reshape(2, PATTERNS), worth, np.ones(len(worth)), 0, len(stones))
