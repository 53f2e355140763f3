"""What a cell sees in any game: the winning sets through it that hold one player's stones.

A cell's *role* in a set is its place in the shape, however that is turned. A pattern is a shape,
the roles that a player holds, and the role of the cell that looks:

    pattern = the shape's first pattern + held roles, as bits * size + role + player * half

So a stone changes a set's patterns by a plain addition. Where that would make too many patterns,
only the number of stones counts. Pattern 0 is a bias that every cell has once.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame
from harary_engine.games.board.grids import Cell, Grid, Shape
from harary_engine.games.board.rules import Rules
from harary_engine.search.network.line_patterns import SIDE_PAIRS
from harary_engine.search.network.views import NO_VIEW, STONE_WORTH, Views

BIAS = 0
MOST_PATTERNS = SIDE_PAIRS
# A cell may see hundreds of sets, most of which add very little.
EXTRA_BITS = 3
NEAREST_WORTH, WORTH_GROWTH = 3.0, 2.5
LEAST_PACE = 0.1


class SetGeometry(NamedTuple):
    """`cells`, `roles` and `steps` list the cells of one set after another."""

    starts: NDArray[np.int64]
    cells: NDArray[np.int64]
    roles: NDArray[np.int64]
    steps: NDArray[np.int64]
    """What a stone on the cell adds to the set's pattern."""
    steps_by_cell: NDArray[np.int64]
    """The same, listed for one cell after another."""
    empty_patterns: NDArray[np.int64]
    half: int


def distinct_shapes(rules: Rules) -> list[Shape]:
    """One form of each shape, the same however the game was written."""
    return sorted({rules.grid.orientations(form)[0] for form in rules.forms})


def _has_roles(shapes: list[Shape]) -> bool:
    return bool(2 * (1 + sum(len(shape) << len(shape) for shape in shapes)) <= MOST_PATTERNS)


def _first_patterns(shapes: list[Shape]) -> list[int]:
    """Of each shape, and then the number of patterns for one player."""
    counts = [
        len(shape) << len(shape) if _has_roles(shapes) else len(shape) + 1 for shape in shapes
    ]
    return [int(total) for total in np.cumsum([1, *counts])]


def _ordered_forms(grid: Grid, shape: Shape) -> Iterator[list[Cell]]:
    """Each image, normalised but with its cells in the order of their roles."""
    for image in grid.images(shape):
        (x, y), (left, bottom) = min(image), grid.normalised(image)[0]
        yield [(column - x + left, row - y + bottom) for column, row in image]


@lru_cache(4)
def set_geometry(game: BoardGame) -> SetGeometry:
    layout, shapes = game.layout, distinct_shapes(game.rules)
    firsts, placed = _first_patterns(shapes), dict[tuple[int, ...], tuple[int, tuple[int, ...]]]()
    shifts = [shift for shift in layout.points if layout.grid.allows_shift(*shift)]
    if not layout.torus:
        # A normalised triangular form may start in column 1.
        shifts += [(-1, y) for y in range(layout.height) if layout.grid.allows_shift(-1, y)]
    for first, shape in zip(firsts, shapes, strict=False):
        for form, (dx, dy) in product(_ordered_forms(layout.grid, shape), shifts):
            is_within = all(x + dx < layout.width and y + dy < layout.height for x, y in form)
            if layout.torus or (is_within and min(form)[0] + dx >= 0):
                cells = layout.wrapped(form, dx, dy)
                placed.setdefault(tuple(sorted(cells)), (first, cells))
    sets = game.winning_sets
    sizes = np.array([len(cells) for cells in sets])
    roles = np.array([placed[cells][1].index(cell) for cells in sets for cell in cells])
    steps = np.repeat(sizes, sizes) << roles
    if not _has_roles(shapes):
        roles, steps = np.zeros_like(roles), np.ones_like(steps)
    empty_patterns = np.array([placed[cells][0] for cells in sets])
    starts, listed = np.cumsum([0, *sizes]), np.concatenate(sets)
    by_cell = steps[np.argsort(listed, kind="stable")]
    return SetGeometry(starts, listed, roles, steps, by_cell, empty_patterns, firsts[-1])


class _View(NamedTuple):
    is_from_stone: bool
    shape: Shape
    need: int
    roles: tuple[int, ...]
    """The cell's and then those held, in the least of their mirror images."""


def _views_of_patterns(grid: Grid, shape: Shape, has_roles: bool) -> Iterator[_View | None]:
    size = len(shape)
    if not has_roles:
        for stones in range(size + 1):
            yield _View(False, shape, size - stones, ()) if 0 < stones < size else None
        return
    mirrors = [
        [shape.index(cell) for cell in form]
        for form in _ordered_forms(grid, shape)
        if sorted(form) == list(shape)
    ]
    for bits, role in product(range(1 << size), range(size)):
        held = [each for each in range(size) if bits >> each & 1]
        roles = min((mirror[role], *sorted(mirror[each] for each in held)) for mirror in mirrors)
        yield _View(role in held, shape, size - len(held), roles) if 0 < len(held) < size else None


@lru_cache(4)
def set_views(rules: Rules) -> Views:
    shapes = distinct_shapes(rules)
    seen = [
        view
        for shape in shapes
        for view in _views_of_patterns(rules.grid, shape, _has_roles(shapes))
    ]
    views = sorted(dict.fromkeys(filter(None, seen)), key=lambda view: view.is_from_stone)
    numbers = {view: number for number, view in enumerate(views, start=BIAS + 1)}
    own, unseen = [numbers[view] if view else NO_VIEW for view in seen], [NO_VIEW] * len(seen)
    of_pattern = np.array([[BIAS, *own, NO_VIEW, *unseen], [BIAS, *unseen, NO_VIEW, *own]])
    needs = np.array([view.need for view in views])
    is_from_stone = np.array([view.is_from_stone for view in views], np.bool_)
    worth = NEAREST_WORTH / WORTH_GROWTH ** ((needs - 1) / rules.p**0.5)
    pace = np.clip([1, *worth], LEAST_PACE, 1)
    worth[is_from_stone] *= STONE_WORTH / WORTH_GROWTH
    return Views(of_pattern, np.array([0, *worth]), pace, EXTRA_BITS, 1 + sum(~is_from_stone))
