"""Known answers, and other people's files where they lie beside the checkout."""

import csv
from pathlib import Path

import pytest

TESTS = Path(__file__).parent.parent
SHARED = TESTS.parent.parent / "shared"


def known_rows(name):
    """The rows of tests/known/NAME.tsv as dicts; an empty cell is not known."""
    with (TESTS / "known" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def outside_file(name):
    path = SHARED / "outside" / name
    if not path.exists():
        pytest.skip(f"{name} is not ours to ship, and is not beside this checkout")
    return path
