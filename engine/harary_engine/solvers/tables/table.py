"""A table of results, apart from how it is printed."""

from collections.abc import Sequence
from dataclasses import dataclass

Entry = str | int | None
"""None is an empty cell. An integer may be of any size."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    """Distinct headings, which are also the keys of a row in JSON."""
    rows: Sequence[Sequence[Entry]]
    note: str | None = None
    """A sentence or two on how to read it."""
