import csv
import json

import pytest

from tests.support.command import assert_one_line_mistake, run_harary


def test_animals_by_name_and_by_drawing():
    finished = run_harary("table", "Fatty", "xx./.xx", "--board", "4x4", "--time", "60", "--csv")
    fatty, tippy = csv.DictReader(finished.stdout.splitlines())
    assert (fatty["verdict"], fatty["handicap"]) == ("loser", "2")
    assert (tippy["verdict"], tippy["board"], tippy["least_moves"]) == ("winner", "3", "5")


@pytest.mark.parametrize(
    ("arguments", "last_row"),
    [
        (["hanoi", "--disks", "5", "--pegs", "4"], [5, 31, 13]),
        (["missionaries", "--n", "3", "--boat", "3"], [3, 11, 5]),
    ],
)
def test_the_puzzles_tables(arguments, last_row):
    tables = json.loads(run_harary("table", *arguments, "--json").stdout)["tables"]
    assert list(tables[0]["rows"][-1].values())[:3] == last_row


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", "30"], "from 1 to 8"),
        (["--board", "5x4"], "square"),
        (["hanoi", "--boat", "3"], "--boat is for"),
        (["--csv", "--json"], "choose one"),
    ],
)
def test_mistakes(arguments, cause):
    assert_one_line_mistake(run_harary("table", *arguments), cause)
