"""Tables as aligned text, CSV and JSON."""

import json
import textwrap
from collections.abc import Sequence

import tabulate

from harary_clients.cli.shared.wording import LINE_WIDTH
from harary_engine.games.integers import decimal_text, json_safe
from harary_engine.solvers.tables.table import Entry, Table
from harary_protocol.spreadsheet import csv_lines

EMPTY_CELL = "-"
# Otherwise each heading takes two more spaces, and the wide tables would not fit a terminal.
tabulate.MIN_PADDING = 0


def tables_as_text(tables: Sequence[Table]) -> str:
    return "\n\n".join(map(_aligned, tables)) + "\n"


def tables_as_csv(tables: Sequence[Table]) -> str:
    """One table is just its rows. Several have their titles, and an empty row between them."""
    rows: list[Sequence[Entry]] = []
    for table in tables:
        if len(tables) > 1:
            rows += [[], [table.title]] if rows else [[table.title]]
        rows += [table.columns, *table.rows]
    return csv_lines(map(json_safe, row) for row in rows)


def tables_as_json(tables: Sequence[Table]) -> str:
    listed = [
        {
            "title": table.title,
            "note": table.note,
            "rows": [
                dict(zip(table.columns, map(json_safe, row), strict=True)) for row in table.rows
            ],
        }
        for table in tables
    ]
    return json.dumps({"tables": listed}) + "\n"


def _aligned(table: Table) -> str:
    """Columns that hold a number are set to the right."""
    sides = [
        "right" if any(isinstance(entry, int) for entry in entries) else "left"
        for entries in zip(*table.rows, strict=True)
    ]
    cells = [list(map(_text, row)) for row in table.rows]
    lines = tabulate.tabulate(cells, table.columns, colalign=sides, disable_numparse=True)
    note = table.note and textwrap.fill(table.note, LINE_WIDTH)
    return "\n\n".join(filter(None, (table.title, lines, note)))


def _text(entry: Entry) -> str:
    if entry is None:
        return EMPTY_CELL
    return decimal_text(entry) if isinstance(entry, int) else entry
