"""What the tests of earlier releases share. Like them, it uses only what is documented."""

import csv
import io
import json
import runpy
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

RELEASES = sorted(Path(__file__).parent.glob("fixtures/v*"))
CHECKPOINTS = {"board": "n5:board=5x5", "plane": "skinny:board=plane"}
GRAPHS = {"river": "fox-goose-beans", "hanoi": "hanoi:disks=2", "board": "domino:board=2x2"}


def run_module(module, *arguments, statuses=(0,)):
    """What `python -m MODULE` prints. It runs in this process, which saves a second a call."""
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="", write_through=True)
    with patch.object(sys, "argv", [module, *map(str, arguments)]), redirect_stdout(output):
        try:
            runpy.run_module(module, run_name="__main__")
        except SystemExit as end:
            assert (end.code or 0) in statuses, f"{module} {arguments} ended with {end.code}"
    return output.buffer.getvalue().decode()


def harary(*arguments, **options):
    return run_module("harary_clients", *arguments, **options)


def read_json(path):
    return json.loads(path.read_bytes())


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def differences(old, new, path="", varying=()):
    """Where `new` does not hold `old`. A map may gain keys, and those in `varying` other values."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path}.{key} is gone"
            elif key not in varying or type(value) is not type(new[key]):
                yield from differences(value, new[key], f"{path}.{key}", varying)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]", varying)
    elif old != new:
        yield f"{path} was {old!r} and is {new!r}"


def assert_holds(old, new, varying=()):
    assert old
    found = list(differences(old, new, varying=varying))
    assert not found, "\n".join(found)
