"""Positions in colour. The text alone says as much, for pipes and for those who see no colour."""

from rich.columns import Columns
from rich.console import RenderableType
from rich.text import Text

from harary_clients.matches.wording import printable
from harary_engine import Position
from harary_engine.games.board import BoardPosition
from harary_engine.games.board.drawing import BOARD_MARGIN, board_canvas, canvas_lines, text_place
from harary_engine.games.hanoi import HanoiPosition
from harary_engine.games.hanoi.drawing import draw_pegs
from harary_engine.games.hanoi.pegs import is_tower

MARK_STYLES = {"X": "bold red", "O": "bold cyan", ".": "dim"}
WINNING_MARK = "#"
ZONE_MARK, UNUSED_MARK = "+", "x"
_STYLES = MARK_STYLES | {ZONE_MARK: "bold yellow", UNUSED_MARK: "red"}
DISK_COLOURS = ("red", "yellow", "green", "cyan", "blue", "magenta")


def draw_position(position: Position) -> Text:
    """A board with its last move and any winning shape marked, or the pegs, or the banks."""
    if isinstance(position, BoardPosition):
        return _draw_board(position, position.marks)
    if isinstance(position, HanoiPosition):
        return _coloured_pegs(str(position))
    banks = Text(printable(str(position)))
    banks.highlight_regex("~+", "blue")
    banks.highlight_regex(r"\\_+/", "bold yellow")
    return banks


def draw_with_target(position: Position) -> RenderableType:
    """The position, with the animal to build or the pegs to reach."""
    drawing = draw_position(position)
    if isinstance(position, HanoiPosition) and not is_tower(position.game.goal_places):
        goal = _coloured_pegs(draw_pegs(position.game.goal_stacks))
        return Text.assemble("Goal:\n", goal, "\n\n", drawing)
    if not isinstance(position, BoardPosition) or position.game.rules.k:
        return drawing
    shapes = str(position.game).replace("X", WINNING_MARK)
    return Columns([drawing, Text.assemble(("Build:\n", "dim"), (shapes, "green"))], padding=(0, 5))


def draw_zone(position: BoardPosition, zone: list[str], card_stones: list[str]) -> Text:
    def mark(name: str, stone: str) -> str:
        if stone == "X" and name not in card_stones:
            return UNUSED_MARK
        return ZONE_MARK if stone == "." and name in zone else stone

    return _draw_board(position, "".join(map(mark, position.game.layout.names, position.marks)))


def _draw_board(position: BoardPosition, marks: str) -> Text:
    """`marks` has a character for each cell, from a1."""
    layout = position.game.layout
    canvas = board_canvas(layout, marks)
    styles = dict.fromkeys(canvas, "dim")
    for cell, (name, point) in enumerate(zip(layout.names, layout.points, strict=True)):
        column, line = place = text_place(layout.grid, point, BOARD_MARGIN)
        is_winning, is_last = position.winning_mask >> cell & 1, name == position.last_move
        styles[place] = _STYLES[marks[cell]] + (" reverse" if is_winning or is_last else "")
        if is_winning:
            canvas[place] = WINNING_MARK
        if is_last and not layout.grid.alternates:
            canvas[column - 1, line], canvas[column + 1, line] = "(", ")"
    return Text("\n").join(
        Text.assemble(*((canvas.get(place, " "), styles.get(place, "")) for place in places))
        for places in canvas_lines(canvas)
    )


def _coloured_pegs(drawing: str) -> Text:
    pegs = Text(drawing)
    pegs.highlight_regex(
        r"=+[0-9]+=+|\[ ?[0-9]+\]",
        lambda disk: f"bold {DISK_COLOURS[int(disk.strip('=[ ]')) % len(DISK_COLOURS)]}",
    )
    pegs.highlight_regex(r"\||-{3,}", "dim")
    return pegs
