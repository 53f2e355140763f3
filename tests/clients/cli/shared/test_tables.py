import json

from harary_clients.cli.shared.tables import tables_as_csv, tables_as_json, tables_as_text
from harary_engine.solvers.tables.table import Table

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


def test_a_text_table_keeps_its_cells_as_they_are_on_one_line_each():
    cells = ["[bold]x[/bold] :smile:", "007", "1e3", "word " * 60 + "end"]
    lines = tables_as_text([Table("Names", ["name"], [[cell] for cell in cells])]).splitlines()
    assert lines[4:] == cells
    assert tables_as_text([Table("None", ["a", "b"], [])]) == "None\n\na  b\n-  -\n"
