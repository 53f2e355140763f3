"""Reading the students from a roster that a spreadsheet saved as CSV."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from harary_engine.errors import quoted, suggestion
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import (
    ENGINE,
    LONGEST_PLAYER_NAME,
    MOST_STUDENTS,
    Listed,
    RosterLayout,
)
from harary_protocol.server.names import clean_name, name_key, number_key
from harary_protocol.spreadsheet import BYTE_ORDER_MARK

MOST_TITLE_ROWS = 4
ROWS_SHOWN, COLUMNS_SHOWN, CHARACTERS_SHOWN = 20, 100, 100
# The columns that make up a name, the surest first. For any other, the teacher says which.
NAME_HEADINGS = (
    *[(one,) for one in ("name", "names", "fullname", "studentname", "氏名", "名前", "学生氏名")],
    ("firstname", "lastname"),
    ("firstname", "surname"),
    ("givenname", "familyname"),
    ("姓", "名"),
    *[(one,) for one in ("student", "students", "pupil", "pupils", "player", "players")],
    *[(one,) for one in ("生徒氏名", "生徒名", "学生名", "姓名", "nom", "nombre", "nome", "naam")],
)
ID_HEADINGS = ("studentid", "studentnumber", "学籍番号", "id", "number", "出席番号", "番号")
# A heading over what may be the other half of a name. It only ever leads to a question.
HALF_A_NAME = re.compile(
    r"(first|last|given|family|familien|fore|sur|vor|nach|zu|ruf)name"
    r"|pr[ée]nom|(voor|achter)naam|(cog|sobre)nome|apellido"
)
# Spreadsheets use a semicolon where the decimal sign is a comma, and a tab when cells are copied.
DELIMITERS = ",;\t"
EXCEL_DELIMITER_HINT = re.compile(r"\Asep=.")
TITLE_MARKS = re.compile(r"[\d:#]")
SAVE_AS_UTF8 = 'the roster is not in UTF-8; save it as "CSV UTF-8"'


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    @property
    def headings(self) -> list[str]:
        return list(map(_heading_key, self.cells))


class RosterTable:
    """The rows of a roster that are not empty."""

    def __init__(self, text: str) -> None:
        if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
            raise ProtocolError("bad_roster", SAVE_AS_UTF8)
        text = EXCEL_DELIMITER_HINT.sub("", text.removeprefix(BYTE_ORDER_MARK))
        readings = [_rows(text, delimiter) for delimiter in DELIMITERS]
        self._rows = max(readings, key=_plausibility) if all(readings) else []

    def first_rows(self) -> list[list[str]]:
        rows = self._rows[:ROWS_SHOWN]
        width = min(max((len(row.cells) for row in rows), default=0), COLUMNS_SHOWN)
        return [[row.cell(column)[:CHARACTERS_SHOWN] for column in range(width)] for row in rows]

    def likeliest_layout(self) -> RosterLayout | None:
        if not self._rows:
            return None
        if headed := _headed_layout(self._rows):
            return self._with_numbers(headed)
        return RosterLayout(name_columns=[0])

    def read(self, layout: RosterLayout | None = None) -> list[Listed]:
        """Without a `layout`, the table must have a plain one."""
        if not self._rows:
            return []
        if layout is None:
            layout = self.likeliest_layout()
            assert layout
            if layout.first_row:
                self._check_names_are_whole(layout)
                self._check_first_is_a_student(layout)
            else:
                self._check_is_a_bare_list()
        return self._students(layout)

    def read_columns(self, name_headings: Sequence[str], id_heading: str | None) -> list[Listed]:
        """`read`, given the headings of the names, of the numbers or of both."""
        wanted = [*name_headings, *([] if id_heading is None else [id_heading])]
        if not (wanted and self._rows):
            return self.read()
        keys = list(map(_heading_key, wanted))
        top = self._rows[:ROWS_SHOWN]
        row = max(top, key=lambda row: (len(set(keys) & set(row.headings)), len(row.cells)))
        for heading, key in zip(wanted, keys, strict=True):
            if key not in row.headings:
                fix = suggestion(heading, filter(None, map(str.strip, row.cells)))
                raise ProtocolError("bad_roster", f"no column is headed {quoted(heading)}; {fix}")
            if row.headings.count(key) > 1:
                raise _mistake(row.line, f"two columns are headed {quoted(heading)}; rename one")
        columns = [row.headings.index(key) for key in keys]
        names = columns[: len(name_headings)] or _name_columns(row)
        if not names:
            raise _mistake(
                row.line, "which column has the names? Give its heading with --name-column"
            )
        layout = RosterLayout(name_columns=names, first_row=top.index(row) + 1)
        if not name_headings:
            self._check_names_are_whole(layout)
        if id_heading is None:
            layout = self._with_numbers(layout)
        else:
            layout = replace(layout, id_column=columns[-1])
        self._check_first_is_a_student(layout)
        return self._students(layout)

    def _with_numbers(self, layout: RosterLayout) -> RosterLayout:
        """A column counts as the numbers only if it tells the students apart."""
        headings, body = self._rows[layout.first_row - 1].headings, self._rows[layout.first_row :]
        for column in (headings.index(heading) for heading in ID_HEADINGS if heading in headings):
            numbers = [row.cell(column) for row in body if row.cell(column)]
            are_distinct = len(set(map(number_key, numbers))) == len(numbers)
            if numbers and are_distinct and all(map(_is_a_number, numbers)):
                return replace(layout, id_column=column)
        return layout

    def _check_is_a_bare_list(self) -> None:
        for line, (name, *rest) in self._rows:
            if any(cell.strip() for cell in rest) or any(mark in name.strip() for mark in ";\t"):
                raise _mistake(
                    line,
                    "it has several columns; put the heading name above the names, "
                    "or choose the columns on the page or with --name-column",
                )
        if _may_begin_with_title(self._rows) or self._rows[0].headings[0] in ID_HEADINGS:
            line, (first, *_) = self._rows[0]
            raise _mistake(
                line, f"is {quoted(first)} a title? Put the heading name above the names"
            )

    def _check_names_are_whole(self, layout: RosterLayout) -> None:
        top, body = self._rows[layout.first_row - 1], self._rows[layout.first_row :]
        column, *others = layout.name_columns
        single_words = sum(len(row.cell(column).split()) == 1 for row in body)
        if others or 2 * single_words <= len(body):
            return
        for other, heading in enumerate(top.headings):
            if other == column or not HALF_A_NAME.match(heading):
                continue
            halves = [(row.cell(other), row.cell(column)) for row in body]
            if any(half[:1].isupper() and half not in name for half, name in halves):
                raise _mistake(
                    top.line,
                    f"do {quoted(top.cell(column))} and {quoted(top.cell(other))} each hold a part "
                    "of the name? Choose the columns on the page or with --name-column",
                )

    def _check_first_is_a_student(self, layout: RosterLayout) -> None:
        """A gradebook may have a second row of headings, such as the points of each quiz."""
        body = self._rows[layout.first_row :]
        has_number = [bool(row.cell(layout.id_column)) for row in body]
        if len(body) > 1 and not has_number[0] and all(has_number[1:]):
            raise _mistake(
                body[0].line,
                f"is {quoted(_name_in(body[0], layout))} a student? Only this row has no number; "
                "delete it, give it one, or choose the first row on the page",
            )

    def _students(self, layout: RosterLayout) -> list[Listed]:
        body = self._rows[layout.first_row :]
        if not body:
            raise ProtocolError("bad_roster", "the roster has a heading but no names")
        if len(body) > MOST_STUDENTS or len(self._rows) > ROWS_SHOWN + MOST_STUDENTS:
            raise ProtocolError("bad_roster", f"a roster has at most {MOST_STUDENTS} students")
        width = max(len(row.cells) for row in self._rows[: layout.first_row or None])
        students: dict[int, Listed] = {}
        by_name: dict[str, int] = {}
        by_number: dict[str | None, int] = {}
        for row in body:
            if any(cell.strip() for cell in row.cells[width:]):
                raise _mistake(row.line, "it has more cells than there are headings")
            student = students[row.line] = _student(row, layout)
            other = by_number.setdefault(number_key(student.number), row.line)
            if student.number and other != row.line:
                raise _mistake(row.line, f"number {quoted(student.number)} is on line {other} too")
            other = by_name.setdefault(name_key(student.name), row.line)
            if other != row.line and not (student.number and students[other].number):
                raise _mistake(
                    row.line,
                    f"{quoted(student.name)} is on line {other} too; "
                    "give each a number, in a column headed id",
                )
        return list(students.values())


def _student(row: Row, layout: RosterLayout) -> Listed:
    cell, number = _name_in(row, layout), row.cell(layout.id_column)
    # A column of whole numbers with a gap in it is often saved as decimals.
    number = re.sub(r"\A(\d+)\.0\Z", r"\1", number)
    if len(cell.splitlines()) > 1:
        raise _mistake(row.line, "a name runs over several lines; is a quotation mark missing?")
    try:
        name = clean_name(cell)
    except ProtocolError as error:
        raise _mistake(row.line, str(error)) from None
    if not any(map(str.isalnum, name_key(name))):
        raise _mistake(row.line, f"{quoted(name)} has no letter or digit, so it is no name")
    if name_key(name) == ENGINE:
        raise _mistake(row.line, "the name engine belongs to the engine")
    if number and not _is_a_number(number):
        raise _mistake(row.line, f"{quoted(number)} cannot be a student's number")
    return Listed(name=name, number=number or None)


def _is_a_number(text: str) -> bool:
    """Any short text will do, but not what a spreadsheet has rounded, such as 2.02E+11."""
    is_rounded = re.fullmatch(r"\d[.,]?\d*E\+\d+", text)
    return len(text) <= LONGEST_PLAYER_NAME and text.isprintable() and not is_rounded


def _name_in(row: Row, layout: RosterLayout) -> str:
    return " ".join(map(row.cell, layout.name_columns)).strip()


def _plausibility(rows: list[Row]) -> tuple[bool, int]:
    """Of one choice of delimiter: known headings decide, or else how many rows it splits."""
    if _headed_layout(rows):
        return True, 0
    return False, sum(len(row.cells) > 1 for row in rows)


def _headed_layout(rows: list[Row]) -> RosterLayout | None:
    for index, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        if columns := _name_columns(row):
            return RosterLayout(name_columns=columns, first_row=index + 1)
    return None


def _name_columns(row: Row) -> list[int]:
    keys = row.headings
    found = next((parts for parts in NAME_HEADINGS if set(parts) <= set(keys)), ())
    return [keys.index(part) for part in found]


def _heading_key(heading: str) -> str:
    return name_key(heading).replace("_", "")


def _may_begin_with_title(rows: list[Row]) -> bool:
    """Whether an empty row sets the first few apart, or only they are written like `Class 3B`."""
    gaps = [count for count, (a, b) in enumerate(pairwise(rows), start=1) if b.line > a.line + 1]
    if len(gaps) == 1 and gaps[0] <= MOST_TITLE_ROWS and 2 * gaps[0] < len(rows):
        return True
    first, *_ = marked = [bool(TITLE_MARKS.search(row.cells[0])) for row in rows]
    return first and not all(marked) and not any(marked[MOST_TITLE_ROWS:])


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = (Row(reader.line_num, cells) for cells in reader if "".join(cells).strip())
    try:
        # Enough to tell that a longer one is too long.
        return list(islice(rows, ROWS_SHOWN + MOST_STUDENTS + 1))
    except csv.Error as error:
        raise _mistake(reader.line_num, str(error)) from None


def _mistake(line: int, problem: str) -> ProtocolError:
    return ProtocolError("bad_roster", f"line {line} of the roster: {problem}")
