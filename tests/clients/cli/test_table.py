import csv
import json

import pytest

from harary_clients.cli.shared.tables import tables_as_csv, tables_as_json, tables_as_text
from harary_engine.solvers.tables.table import Table
from tests.support.command import assert_one_line_mistake, run_harary

SAMPLE = Table("Sizes", ("name", "n"), [("a", 2**53), ("=b", None), ("long one", 7)], "A note.")


def test_the_three_formats():
    assert tables_as_text([SAMPLE]).splitlines() == [
        "Sizes",
        "",
        "name                     n",
        "--------  ----------------",
        "a         9007199254740992",
        "=b                       -",
        "long one                 7",
        "",
        "A note.",
    ]
    assert tables_as_csv([SAMPLE]) == "name,n\r\na,9007199254740992\r\n'=b,\r\nlong one,7\r\n"
    assert "7\r\n\r\nSizes\r\nname,n" in tables_as_csv([SAMPLE, SAMPLE])
    rows = json.loads(tables_as_json([SAMPLE]))["tables"][0]["rows"]
    assert [row["n"] for row in rows] == ["9007199254740992", None, 7]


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
