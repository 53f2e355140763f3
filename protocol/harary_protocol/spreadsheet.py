"""Writing CSV that a spreadsheet opens as it was meant: in any script, and with no formulas."""

import csv
import io
import unicodedata
from collections.abc import Iterable

Cell = str | int | float | None

# Without it, Excel reads UTF-8 in the system's own code page.
BYTE_ORDER_MARK = "\ufeff"
FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    """The text of a CSV file. Write it with `encoding="utf-8", newline=""`."""
    return BYTE_ORDER_MARK + csv_lines(rows)


def csv_lines(rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    """Text that could be run as a formula gets an apostrophe; numbers stay numbers."""
    if not isinstance(cell, str):
        return cell
    # Japanese Excel also takes the full-width signs.
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
