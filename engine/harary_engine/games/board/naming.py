"""From a board game's name and options to the game, and back to its canonical name."""

import re
from typing import NamedTuple

from harary_engine.errors import GameError, quoted, suggestion
from harary_engine.games.board.game import BoardGame, PlaneGame
from harary_engine.games.board.grids import GRIDS, Grid, Shape
from harary_engine.games.board.layout import Layout
from harary_engine.games.board.limits import (
    MAX_HANDICAP,
    MAX_SET_SIZE,
    MAX_SHAPES,
    MAX_SIDE,
    MAX_STONES_A_TURN,
)
from harary_engine.games.board.rules import Rules
from harary_engine.games.board.shapes import ANIMALS, extent, format_shape, parse_shape
from harary_engine.games.names import Options, format_name


class LineGame(NamedTuple):
    title: str
    k: int
    side: int


LINE_GAMES = {"tictactoe": LineGame("Tic-tac-toe", 3, 3), "gomoku": LineGame("Gomoku", 5, 15)}
NAMES = (*LINE_GAMES, "mnk", *ANIMALS, "animal")
EXAMPLES = (*LINE_GAMES, "mnk", *ANIMALS)
DEFAULTS = {"rules": "strong", "handicap": 0, "p": 1, "q": 1, "wrap": "none", "grid": "square"}
BOARD_OPTIONS = ("board", *DEFAULTS)
DEFAULT_K = 4
ROOM_AROUND_A_SHAPE = 4


class Target(NamedTuple):
    """What the players build, however it was named."""

    name: str
    title: str
    shapes: dict[str, Shape]
    """By what an error calls them."""
    side: int
    k: int | None = None

    def forms(self, grid: Grid, shape: Shape) -> list[Shape]:
        return grid.lines(self.k) if self.k else grid.orientations(shape)


def load(name: str, options: Options) -> BoardGame | PlaneGame:
    grid = GRIDS[options.choice("grid", list(GRIDS))]
    target = _target(name, options, grid)
    layout = _layout(options, grid, target.side)
    rules = _rules(options, grid, target, on_plane=layout is None)
    canonical = _canonical_name(target, rules, layout)
    if layout is None:
        return PlaneGame(canonical, f"{target.title} on the plane", rules)
    for label, shape in target.shapes.items():
        _check_fit(label, target.forms(grid, shape), layout)
    return BoardGame(canonical, _title(target, rules, layout), rules, layout)


def _target(name: str, options: Options, grid: Grid) -> Target:
    if name in (*LINE_GAMES, "mnk"):
        options.allow_only(name, ("k", *BOARD_OPTIONS))
        return _line(options, LINE_GAMES.get(name))
    if name == "animal":
        options.allow_only(name, ("shape", *BOARD_OPTIONS))
        return _drawn_animals(options.text("shape"), grid)
    target = _named_animals(name)
    options.allow_only(target.name, BOARD_OPTIONS)
    return target


def _line(options: Options, usual: LineGame | None) -> Target:
    k = options.integer("k", usual.k if usual else DEFAULT_K, 1, MAX_SET_SIZE)
    title, side = f"{k} in a row", usual.side if usual else 2 * k - 1
    return Target("mnk", title, {title: parse_shape("X" * k)}, side, k)


def _drawn_animals(drawings: str, grid: Grid) -> Target:
    if not drawings:
        raise GameError("animal needs a drawing, as in animal:shape=XX./.XX")
    if drawings.count("+") >= MAX_SHAPES:
        raise GameError(f"a game has at most {MAX_SHAPES} shapes")
    shapes = {grid.normalised(parse_shape(drawing)) for drawing in drawings.split("+")}
    side = max(max(extent(shape)) for shape in shapes) + ROOM_AROUND_A_SHAPE
    return Target("animal", "Animal", dict(sorted((format_shape(s), s) for s in shapes)), side)


def _named_animals(joined: str) -> Target:
    names = sorted(set(joined.split("+")))
    for name in names:
        if name not in ANIMALS:
            raise GameError(
                f"+ joins animals, and {quoted(name)} is none; {suggestion(name, ANIMALS)}"
            )
    shapes = {name: parse_shape(ANIMALS[name].drawing) for name in names}
    side = max(ANIMALS[name].side for name in names)
    return Target("+".join(names), " or ".join(map(str.capitalize, names)), shapes, side)


def _layout(options: Options, grid: Grid, default_side: int) -> Layout | None:
    """The board, or None for the plane."""
    torus = options.choice("wrap", ("none", "torus")) == "torus"
    board = options.text("board")
    if board == "plane":
        if torus:
            raise GameError("board=plane has no edges to join; leave out wrap=torus")
        return None
    width, height = _board_size(board) if board else _default_size(grid, default_side)
    if torus and grid.alternates and (width % 2 or height % 2):
        raise GameError("a torus of triangles needs an even width and height, as in board=8x4")
    return Layout(grid, width, height, torus)


def _default_size(grid: Grid, side: int) -> tuple[int, int]:
    # A triangle is half as wide as a square, and even sides let the board wrap.
    width, height = (2 * side, side + side % 2) if grid.alternates else (side, side)
    return min(width, MAX_SIDE), min(height, MAX_SIDE)


def _board_size(board: str) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{1,9}) ?[x\N{MULTIPLICATION SIGN}] ?([0-9]{1,9})", board)
    if not size:
        raise GameError(f"board cannot be {quoted(board)}; write width x height, as in board=5x4")
    width, height = int(size[1]), int(size[2])
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise GameError(f"boards run from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}")
    return width, height


def _rules(options: Options, grid: Grid, target: Target, on_plane: bool) -> Rules:
    if on_plane and options.text("rules") == "strong":
        raise GameError("board=plane has weak rules; leave out rules=strong")
    forms = {form for shape in target.shapes.values() for form in target.forms(grid, shape)}
    return Rules(
        grid=grid,
        shapes=tuple(target.shapes.values()),
        forms=tuple(sorted(forms)),
        k=target.k,
        weak=options.choice("rules", ("strong", "weak")) == "weak" or on_plane,
        handicap=options.integer("handicap", 0, 0, MAX_HANDICAP),
        p=options.integer("p", 1, 1, MAX_STONES_A_TURN),
        q=options.integer("q", 1, 1, MAX_STONES_A_TURN),
    )


def _check_fit(label: str, forms: list[Shape], layout: Layout) -> None:
    if not any(next(layout.placements(form), None) for form in forms):
        width, height = min(map(extent, forms), key=lambda size: (size[0] * size[1], size[1]))
        raise GameError(
            f"{label} does not fit on a {layout.width}x{layout.height} board; "
            f"it needs at least board={width}x{height}"
        )


def _canonical_name(target: Target, rules: Rules, layout: Layout | None) -> str:
    options = {
        "shape": "+".join(target.shapes) if target.name == "animal" else None,
        "board": f"{layout.width}x{layout.height}" if layout else "plane",
        "k": rules.k,
        "rules": "weak" if rules.weak and layout else "strong",
        "handicap": rules.handicap,
        "p": rules.p,
        "q": rules.q,
        "wrap": "torus" if layout and layout.torus else "none",
        "grid": rules.grid.name,
    }
    return format_name(target.name, options, DEFAULTS)


def _title(target: Target, rules: Rules, layout: Layout) -> str:
    for title, k, side in LINE_GAMES.values():
        if rules.k == k and layout == Layout(GRIDS["square"], side, side, torus=False):
            return title
    return f"{target.title} {layout.width}x{layout.height}"
