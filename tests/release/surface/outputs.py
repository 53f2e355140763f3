"""The fields of everything that a command prints as JSON, and the headings of its CSV."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.common import harary, json_lines

JSON_COMMANDS = [
    "games",
    "solve elly:board=4x4 b2 c3 --shortest --threads 1",
    "solve tictactoe a1 b2 c3 --all-moves --threads 1",
    "solve tictactoe a1 b1 a2 b2 --all-moves --threads 1",
    "solve fatty:board=plane --threads 1",
    "solve tic:board=plane --threads 1",
    "solve hanoi:disks=3",
    "solve hanoi:disks=30,pegs=6",
    "solve missionaries",
    "solve missionaries:n=4",
    "hanoi splits hanoi:disks=5,pegs=4",
    "hanoi census hanoi:disks=3,pegs=4",
    "river solutions fox-goose-beans",
    "river check soldiers:n=1 2*boy boy 2*boy boy soldier boy 2*boy",
    "river check fox-goose-beans farmer+fox",
    "river ever fox-goose-beans goose",
    "river must-pass bridge walker5 --where boat",
    "river least-boat missionaries",
    "tournament tictactoe greedy random --sprt 0 50 --games 2 --concurrency 1",
]
TABLES = [
    "table domino fatty --board 2 --threads 1",
    "table hanoi --disks 3 --pegs 4",
    "table missionaries --n 2 --boat 2",
]
BATCH = "tictactoe a1\ntictactoe a1 a1\n"
KINDS = {bool: "boolean", int: "integer", float: "number", str: "string"}


def outputs():
    def printed(command, flag):
        return harary(*command.split(), flag, statuses=(0, 1))

    described = {
        f"{command} --json": fields(json_lines(printed(command, "--json")))
        for command in JSON_COMMANDS + TABLES
    }
    for command in TABLES:
        tables = printed(command, "--csv").removeprefix("\ufeff").splitlines()
        described[f"{command} --csv"] = _headings(tables)
    with TemporaryDirectory() as scratch:
        batch = Path(scratch, "batch.txt")
        batch.write_text(BATCH)
        lines = harary("solve", "--batch", batch, "--threads", 1, statuses=[2])
    return described | {"solve --batch": fields(json_lines(lines))}


def fields(values):
    """The path of every field in these JSON values, with the kinds of value that it holds."""
    found = {}

    def visit(value, path):
        kinds = found.setdefault(path, set())
        if isinstance(value, dict):
            for key, item in value.items():
                visit(item, f"{path}.{key}")
        elif isinstance(value, list):
            for item in value:
                visit(item, f"{path}[]")
        elif value is not None:
            kinds.add(KINDS[type(value)])

    for value in values:
        visit(value, "")
    return {path: sorted(kinds) for path, kinds in found.items() if path}


def _headings(lines):
    """Each column's place, for each table. An empty line separates the tables."""
    tables = [table.splitlines() for table in "\n".join(lines).split("\n\n")]
    return {
        f"table {number}": {name: place for place, name in enumerate(heading.split(","))}
        for number, table in enumerate(tables, start=1)
        for heading in [next(line for line in table if "," in line)]
    }
