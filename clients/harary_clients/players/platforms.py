"""The names that learning platforms give to the files in their exports."""

import re
from typing import NamedTuple

# Ada Lovelace_123456_assignsubmission_file_ is a folder, or else a file's own name follows.
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?")
# lovelaceada_12345_6789012_bot.py, with LATE after the name, and bot-1.py for a second try.
_CANVAS = re.compile(r"([^_]+)(?:_(?i:late))?_(\d{3,})_\d{5,}_(.+?)(?:-\d{1,2})?((?:\.\w+)*)")


class Label(NamedTuple):
    student: str
    number: str
    """It tells namesakes apart."""
    file: str
    """What the student called it; empty for the student's folder."""


def read_label(name: str) -> Label | None:
    if found := _MOODLE.fullmatch(name):
        label = Label(found[1], found[2], found[3] or "")
    elif found := _CANVAS.fullmatch(name):
        label = Label(found[1], found[2], found[3] + found[4])
    else:
        return None
    return None if label.file and not label.file.strip(". ") else label
