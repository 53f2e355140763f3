import pytest

from harary_engine import HararyError, Stop
from harary_engine.games.board.grids import GRIDS
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.tables.animals import (
    Bounds,
    TableSettings,
    animal_table,
    animals_of_size,
)

SQUARE = GRIDS["square"]


def rows(animals, side=5, weak=False, seconds=100, handicaps=True, grid=SQUARE):
    table = animal_table(animals, TableSettings(grid, side, weak, seconds, handicaps), Task())
    return {row[0]: list(row[1:]) for row in table.rows}


def test_the_tetrominoes():
    assert rows(animals_of_size(SQUARE, 4)) == {
        "skinny": ["winner", "none", "none", None, None, 1],
        "elly": ["winner", "none", 4, 4, 4, 0],
        "knobby": ["winner", "none", 5, 4, 4, 0],
        "tippy": ["winner", "none", 3, 5, 4, 0],
        "fatty": ["loser", "2x2", None, None, None, 2],
    }


def test_weak_rules_need_a_smaller_board():
    assert rows(["mnk:k=3"])["mnk:k=3"][2] == 4
    assert rows(["mnk:k=3"], weak=True)["mnk:k=3"][2:4] == [3, 4]


def test_snaky_is_the_only_hexomino_that_no_paving_beats():
    others = animals_of_size(SQUARE, 6)
    others.remove("snaky")
    assert [row[0] for row in rows(others, handicaps=False).values()] == ["loser"] * 34
    assert rows(["snaky"], side=2, seconds=1, handicaps=False)["snaky"][0] == "unknown"


def test_every_animal_of_three_cells_wins_on_the_other_grids():
    for grid, count in (("hex", 3), ("triangle", 1)):
        found = rows(animals_of_size(GRIDS[grid], 3), side=4, grid=GRIDS[grid])
        assert [row[0] for row in found.values()] == ["winner"] * count


def test_a_cell_that_runs_out_of_time_shows_bounds():
    board = rows(["snaky"], side=12, seconds=0.2, handicaps=False)["snaky"][2]
    assert board in {f">={side}" for side in range(5, 11)}
    assert [Bounds(6, 7).entry, Bounds(7, 7).entry] == ["6..7", 7]


def test_a_stopped_table_keeps_its_finished_rows():
    stop = Stop()

    def stop_at_the_second(progress):
        if "2 of 3" in progress.status:
            stop.set()

    task = Task(stop, on_progress=stop_at_the_second)
    table = animal_table(["el", "elly", "tic"], TableSettings(SQUARE, 4, False, 100), task)
    assert [row[0] for row in table.rows] == ["el", "elly"]
    assert list(table.rows[0]) == ["el", "winner", "none", 3, 3, 3, 0]


@pytest.mark.parametrize(
    ("animal", "cause"),
    [("eli", "did you mean"), ("elly:board=4x4", "sets board itself"), ("family", "puzzle")],
)
def test_a_bad_animal_is_refused(animal, cause):
    with pytest.raises(HararyError, match=cause):
        rows(["el", animal])
