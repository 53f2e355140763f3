"""The roster: seeing how a file would be read, and loading it."""

# msgspec copies an empty default for each instance.
# ruff: noqa: RUF012

from typing import Annotated

from msgspec import Meta, Struct

from harary_protocol.messages.base import Count, Reply, Request

RosterText = Annotated[str, Meta(max_length=200_000)]


class RosterLayout(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """Where the students are in a roster's table. Rows and columns are counted from 0."""

    name_columns: Annotated[list[Count], Meta(min_length=1, max_length=5)]
    """The columns that make up a name, in the order in which to join them."""
    id_column: Count | None = None
    """The column of the students' numbers."""
    first_row: Count = 0
    """The row of the first student, as `roster_preview` lists the rows."""


class Listed(Struct, kw_only=True, frozen=True):
    """A student as a roster lists them."""

    name: str
    """The name, which a namesake may share."""
    number: str | None = None
    """The student's number."""


class SetRoster(Request, tag="set_roster", kw_only=True):
    """Replace the roster, and put out whoever came in without a code on it. Answer: `classroom`.

    No code is ever lost: a student who is dropped has the same one when they are listed again.
    """

    csv: RosterText
    """The text of a CSV file; empty for no roster."""
    layout: RosterLayout | None = None
    """Without it, a file whose meaning is not plain is refused."""
    keep_marks: bool = False
    """Whether work that was done under a student's name without a code counts as theirs. Otherwise
    it is struck."""


class PreviewRoster(Request, tag="preview_roster", kw_only=True):
    """See what `set_roster` would do, and change nothing. Answer: `roster_preview`."""

    csv: RosterText
    """As in `set_roster`."""
    layout: RosterLayout | None = None
    """As in `set_roster`."""


class RosterPreview(Reply, tag="roster_preview", kw_only=True):
    """A roster as it would be read. With a `problem`, the lists of students are empty."""

    rows: list[list[str]]
    """The first 20 rows that are not empty, with any titles and headings, all of one length."""
    layout: RosterLayout | None
    """The one that was given, or else the likeliest; null if the file has no rows."""
    problem: str | None
    """Why `set_roster` would refuse the same request."""
    added: list[Listed] = []
    """Those who are not on the roster now."""
    kept: list[Listed] = []
    """Those who are: by their number, or else by their name."""
    dropped: list[Listed] = []
    """Those who would leave it."""
    put_out: list[str] = []
    """The names of the connected players who would be disconnected."""
    unverified: list[str] = []
    """The listed names under which work was done without a code. See `keep_marks`."""
