"""A board game as a list of winning sets and a turn order, and its positions."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from typing import Any, NoReturn, Self, cast

from harary_engine.errors import GameError, IllegalMoveError, quoted
from harary_engine.games.base import SEATS, Game, Outcome, Position, Seat
from harary_engine.games.board.drawing import board_canvas, draw_canvas, draw_shape
from harary_engine.games.board.layout import Layout
from harary_engine.games.board.limits import MAX_SET_CELLS, MAX_SETS
from harary_engine.games.board.rules import FIRST, SECOND, Rules
from harary_engine.games.board.shapes import format_shape
from harary_engine.games.board.symmetries import Symmetries
from harary_engine.games.names import fold

MARKS = "XO"
EMPTY_MARK = "."
_HASH_PRIME = 1_000_000_007
_DIGITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")
_DIGITS_AS_MARKS = bytes.maketrans(b"012", (EMPTY_MARK + MARKS).encode())


class ShapeGame(Game):
    """What the games on a board and on the plane share."""

    def __init__(self, name: str, title: str, rules: Rules) -> None:
        self.name, self.title, self.rules = name, title, rules
        self.summary = _summarise(rules)

    def describe(self) -> dict[str, Any]:
        rules = self.rules
        return {
            "grid": rules.grid.name,
            "shapes": [format_shape(shape) for shape in rules.shapes],
            "k": rules.k,
            "rules": "weak" if rules.weak else "strong",
            "handicap": rules.handicap,
            "p": rules.p,
            "q": rules.q,
        }

    def __str__(self) -> str:
        return "\n\n".join(draw_shape(self.rules.grid, shape) for shape in self.rules.shapes)


class PlaneGame(ShapeGame):
    """The weak game on the infinite board, which can be solved but not played."""

    family = "plane"

    def start(self) -> NoReturn:
        raise GameError("board=plane is only for solving, from the start; to play, try board=9x9")


class BoardGame(ShapeGame):
    family = "board"

    def __init__(self, name: str, title: str, rules: Rules, layout: Layout) -> None:
        super().__init__(name, title, rules)
        self.layout = layout
        self.cell_count = layout.width * layout.height
        self.winning_sets = _winning_sets(rules, layout)
        """Each way to win, as sorted cell numbers."""

    @cached_property
    def winning_masks(self) -> tuple[int, ...]:
        """The winning sets with bit n set for cell n."""
        bits = [1 << cell for cell in range(self.cell_count)]
        return tuple(sum(map(bits.__getitem__, cells)) for cells in self.winning_sets)

    @cached_property
    def masks_through(self) -> tuple[list[int], ...]:
        """For each cell, the winning masks that hold it."""
        through: tuple[list[int], ...] = tuple([] for _ in range(self.cell_count))
        for cells, mask in zip(self.winning_sets, self.winning_masks, strict=True):
            for cell in cells:
                through[cell].append(mask)
        return through

    @cached_property
    def symmetries(self) -> Symmetries:
        """The permutations of the cells that keep the winning sets; the identity comes first."""
        return Symmetries(self.layout)

    @cached_property
    def footprint(self) -> int:
        sets = sum(400 + 44 * len(cells) for cells in self.winning_sets)
        return super().footprint + 400 * self.cell_count + sets

    @property
    def position_footprint(self) -> int:
        return super().position_footprint + 16 * self.cell_count

    def start(self) -> "BoardPosition":
        return BoardPosition(self, None, None, (0, 0))

    def position(self, moves: Iterable[str] = ()) -> "BoardPosition":
        return cast(BoardPosition, super().position(moves))

    def cell_names(self, mask: int) -> list[str]:
        bits = f"{mask:b}".encode()[::-1].translate(_DIGITS_AS_BYTES)
        return list(compress(self.layout.names, bits))

    def describe(self) -> dict[str, Any]:
        names = self.layout.names
        return super().describe() | {
            "width": self.layout.width,
            "height": self.layout.height,
            "wrap": "torus" if self.layout.torus else "none",
            "winning_sets": [[names[cell] for cell in cells] for cells in self.winning_sets],
        }


class BoardPosition(Position):
    __slots__ = ("stones", "winning_mask")
    game: BoardGame

    def __init__(
        self, game: BoardGame, previous: Self | None, move: str | None, stones: tuple[int, int]
    ) -> None:
        super().__init__(game, previous, move)
        self.stones = stones
        """The first and the second player's stones, with bit n set for cell n."""
        self.winning_mask = 0

    @property
    def player(self) -> int:
        """`turn` as FIRST or SECOND."""
        return self.game.rules.owner(self.move_count)

    @property
    def turn(self) -> Seat:
        return SEATS[self.player]

    @property
    def stones_left(self) -> int:
        """The stones that the player to move still places in this turn."""
        if self.outcome:
            return 0
        empty_cells = self.game.cell_count - self.move_count
        return min(self.game.rules.stones_left(self.move_count), empty_cells)

    @property
    def empty_mask(self) -> int:
        return (1 << self.game.cell_count) - 1 ^ self.stones[FIRST] ^ self.stones[SECOND]

    @property
    def legal_moves(self) -> list[str]:
        return [] if self.outcome else self.game.cell_names(self.empty_mask)

    @property
    def key(self) -> tuple[int, int]:
        return self.stones

    def __hash__(self) -> int:
        # Python hashes an integer modulo 2^61 - 1, which would confuse cells that lie 61 apart.
        first, second = self.stones
        return hash((first % _HASH_PRIME, second % _HASH_PRIME))

    @property
    def marks(self) -> str:
        """Each cell from a1: X for the first player, O for the second, a dot for empty."""
        # Reading binary digits as hexadecimal gives each cell a digit of its own, with no loop.
        first, second = self.stones
        digits = f"{int(f'{first:b}', 16) + 2 * int(f'{second:b}', 16):0{self.game.cell_count}x}"
        return digits.encode()[::-1].translate(_DIGITS_AS_MARKS).decode()

    @property
    def rows(self) -> list[str]:
        """`marks` as rows, from the top."""
        marks, width = self.marks, self.game.layout.width
        return [marks[start : start + width] for start in range(len(marks) - width, -1, -width)]

    def _after(self, move: str) -> Self:
        game, player = self.game, self.player
        cell = self._empty_cell(move)
        owned = self.stones[player] | 1 << cell
        stones = (owned, self.stones[SECOND]) if player == FIRST else (self.stones[FIRST], owned)
        after = type(self)(game, self, game.layout.names[cell], stones)
        if game.rules.builds(player):
            after.winning_mask = next((m for m in game.masks_through[cell] if m & owned == m), 0)
        if after.winning_mask:
            after.outcome = Outcome(SEATS[player], "shape")
        elif after.move_count == game.cell_count:
            after.outcome = Outcome(None, "board_full")
        return after

    def _empty_cell(self, move: str) -> int:
        layout = self.game.layout
        name = fold(move)
        cell = layout.numbers.get(name)
        if cell is None:
            problem = "is off the board" if re.fullmatch(r"[a-z]\d+", name) else "is not a cell"
            raise IllegalMoveError(f"{quoted(move)} {problem}; cells run a1 to {layout.names[-1]}")
        if not self.empty_mask >> cell & 1:
            raise IllegalMoveError(f"{name} is taken")
        return cell

    def describe(self) -> dict[str, Any]:
        return {
            "board": self.rows,
            "stones_left": self.stones_left,
            "winning_set": self.game.cell_names(self.winning_mask) if self.winning_mask else None,
        }

    def __str__(self) -> str:
        return draw_canvas(board_canvas(self.game.layout, self.marks))


def _winning_sets(rules: Rules, layout: Layout) -> tuple[tuple[int, ...], ...]:
    sets: set[tuple[int, ...]] = set()
    cell_total = 0
    for form in rules.forms:
        before = len(sets)
        # Many forms can wrap onto the same cells of a torus.
        if not (layout.torus and tuple(sorted(layout.wrapped(form, 0, 0))) in sets):
            sets.update(layout.placements(form))
        cell_total += len(form) * (len(sets) - before)
        if len(sets) > MAX_SETS or cell_total > MAX_SET_CELLS:
            raise GameError(
                f"this game has too many ways to win (the limit is {MAX_SETS} sets, with "
                f"{MAX_SET_CELLS} cells in all); use a smaller board or fewer shapes"
            )
    return tuple(sorted(sets))


def _summarise(rules: Rules) -> str:
    if rules.k:
        aim = f"get {rules.k} in a row"
    else:
        which = "the shape" if len(rules.shapes) == 1 else "one of the shapes"
        aim = f"build {which}, turned or flipped in any way"
    if rules.weak:
        summary = f"The first player tries to {aim}; the second only blocks."
    else:
        summary = f"Be the first to {aim}."
    if (rules.opening_stones, rules.p) != (1, 1):
        summary += (
            f" Stones on the first turn: {rules.opening_stones}; on each later one: {rules.p}."
        )
    return summary
