"""Reading the names from a roster that a spreadsheet saved as CSV."""

import csv
import re
from itertools import islice, pairwise

from harary_engine.errors import quoted
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import ENGINE
from harary_protocol.server.names import clean_name, name_key
from harary_protocol.spreadsheet import BYTE_ORDER_MARK

MOST_STUDENTS = 2000
MOST_TITLE_ROWS = 4
# The columns that make up a name, the surest first.
NAME_HEADINGS = (
    *[(one,) for one in ("name", "names", "fullname", "studentname", "氏名", "名前", "学生氏名")],
    ("firstname", "lastname"),
    ("firstname", "surname"),
    ("givenname", "familyname"),
    ("姓", "名"),
    *[(one,) for one in ("student", "students", "pupil", "pupils", "player", "players")],
    *[(one,) for one in ("生徒氏名", "生徒名", "学生名", "姓名", "nom", "nombre", "nome", "naam")],
)
# Spreadsheets use a semicolon where the decimal sign is a comma, and a tab when cells are copied.
DELIMITERS = ",;\t"
EXCEL_DELIMITER_HINT = re.compile(r"\Asep=.")
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
TITLE_MARKS = re.compile(r"[\d:#]")
SAVE_AS_UTF8 = 'the roster is not in UTF-8; save it as "CSV UTF-8"'

Rows = dict[int, list[str]]


def read_roster(text: str) -> list[str]:
    """The names in the column headed `name`, or in the only column."""
    if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise ProtocolError("bad_roster", SAVE_AS_UTF8)
    cells = _name_cells(EXCEL_DELIMITER_HINT.sub("", text.removeprefix(BYTE_ORDER_MARK)))
    if len(cells) > MOST_STUDENTS:
        raise ProtocolError("bad_roster", f"a roster has at most {MOST_STUDENTS} students")
    names: list[str] = []
    lines: dict[str, int] = {}
    for line, cell in cells.items():
        if len(cell.strip().splitlines()) > 1:
            raise _mistake(line, "a name runs over several lines; is a quotation mark missing?")
        try:
            names.append(clean_name(cell))
        except ProtocolError as error:
            raise _mistake(line, str(error)) from None
        key = name_key(cell)
        if not any(map(str.isalnum, key)):
            raise _mistake(line, f"{quoted(cell)} has no letter or digit, so it is no name")
        if key == ENGINE:
            raise _mistake(line, "the name engine belongs to the engine")
        if lines.setdefault(key, line) != line:
            raise _mistake(line, f"{quoted(cell)} is on line {lines[key]} too; tell them apart")
    return names


def _name_cells(text: str) -> dict[int, str]:
    """By line number."""
    readings = [_rows(text, delimiter) for delimiter in DELIMITERS]
    if not all(readings):
        return {}
    for rows in readings:
        for heading_line, headings in islice(rows.items(), MOST_TITLE_ROWS + 1):
            if columns := _name_columns(headings):
                body = {line: row for line, row in rows.items() if line > heading_line}
                return _names_under(len(headings), columns, body)
    for line, (name, *rest) in readings[0].items():
        if any(cell.strip() for cell in rest) or any(mark in name.strip() for mark in ";\t"):
            raise _mistake(line, "it has several columns; put the heading name above the names")
    cells = {line: row[0] for line, row in readings[0].items()}
    if _may_begin_with_title(cells):
        line, first = next(iter(cells.items()))
        raise _mistake(line, f"is {quoted(first)} a title? Put the heading name above the names")
    return cells


def _may_begin_with_title(cells: dict[int, str]) -> bool:
    """Whether an empty row sets the first few apart, or only they are written like `Class 3B`."""
    gaps = [count for count, (a, b) in enumerate(pairwise(cells), start=1) if b > a + 1]
    if len(gaps) == 1 and gaps[0] <= MOST_TITLE_ROWS and 2 * gaps[0] < len(cells):
        return True
    first, *_ = marked = [bool(TITLE_MARKS.search(cell)) for cell in cells.values()]
    return first and not all(marked) and not any(marked[MOST_TITLE_ROWS:])


def _name_columns(headings: list[str]) -> list[int]:
    keys = [name_key(heading).replace("_", "") for heading in headings]
    found = next((parts for parts in NAME_HEADINGS if set(parts) <= set(keys)), ())
    return [keys.index(part) for part in found]


def _names_under(width: int, columns: list[int], body: Rows) -> dict[int, str]:
    if not body:
        raise ProtocolError("bad_roster", "the roster has a heading but no names")
    for line, row in body.items():
        if any(cell.strip() for cell in row[width:]):
            raise _mistake(line, "it has more cells than there are headings")
    return {line: " ".join(row[n] for n in columns if n < len(row)) for line, row in body.items()}


def _rows(text: str, delimiter: str) -> Rows:
    """Only as many as it takes to see that there are too many."""
    lines = (line[0] for line in LINE.finditer(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    filled = ((reader.line_num, row) for row in reader if "".join(row).strip())
    try:
        return dict(islice(filled, MOST_TITLE_ROWS + 1 + MOST_STUDENTS + 1))
    except csv.Error as error:
        raise _mistake(reader.line_num, str(error)) from None


def _mistake(line: int, problem: str) -> ProtocolError:
    return ProtocolError("bad_roster", f"line {line} of the roster: {problem}")
