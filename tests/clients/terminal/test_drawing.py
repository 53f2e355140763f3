import pytest
from rich.console import Console

from harary_clients.terminal.drawing import draw_position, draw_with_target
from harary_engine import load_game


def shown(name, moves=""):
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(draw_with_target(load_game(name).position(moves.split())))
    return [line.rstrip() for line in capture.get().splitlines()]


def test_the_last_move_and_the_animal_show_without_colour():
    assert shown("elly:board=4x4", "b2 d3") == [
        " 4  . . . .      Build:",
        " 3  . . .(O)      #",
        " 2  . X . .       # # #",
        " 1  . . . .",
        "    a b c d",
    ]


def test_the_winning_shape_shows_without_colour():
    assert shown("tictactoe", "a1 b1 b2 c1 c3")[:3] == [" 3  . .(#)", " 2  . # .", " 1  # O O"]


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
def test_every_grid_has_its_stones_in_place_and_the_last_one_lit(grid):
    position = load_game(f"elly:grid={grid}").position(["a1", "c2"])
    drawing = draw_position(position)
    unbracketed = drawing.plain.replace("(", " ").replace(")", " ")
    assert unbracketed == str(position)
    assert [drawing.plain[s.start] for s in drawing.spans if "reverse" in s.style] == ["O"]


def test_the_widest_board_is_not_cut_by_its_animal():
    assert shown("snaky:board=26x22,grid=hex")[0].count(".") == 26


def test_a_hanoi_goal_is_drawn_unless_it_is_a_tower():
    assert "Goal:" in shown("hanoi:to=ABC")
    assert "Goal:" not in shown("hanoi:disks=3")
