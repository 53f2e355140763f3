"""The lines of JSON that a bot reads on its standard input."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.common import json_lines
from tests.release.surface.outputs import fields
from tests.support.command import run_harary

BOT = """\
import json, sys
with open("heard.jsonl", "a", encoding="utf-8") as heard:
    for line in sys.stdin:
        print(line, end="", file=heard, flush=True)
        message = json.loads(line)
        if message.get("your_turn"):
            print(message["legal"][-1], flush=True)
"""
GAMES = [
    *("domino:board=2x2", "hanoi:disks=1", "hanoi:disks=1,from=B"),
    *("soldiers:n=1", "soldiers:n=1,from=soldier"),
]


def stdio():
    with TemporaryDirectory() as scratch:
        Path(scratch, "listener.py").write_text(BOT)
        finished = run_harary(
            *("tournament", GAMES[0], f'"{sys.executable}" listener.py', "greedy"),
            *(f"--game={game}" for game in GAMES[1:]),
            *("--time", 60, "--opening-moves", 0, "--concurrency", 1),
            cwd=scratch,
        )
        assert finished.returncode == 0, finished.stderr
        heard = json_lines(Path(scratch, "heard.jsonl").read_text("utf-8"))
    by_kind, families = {}, {each["match"]: each["family"] for each in heard if "family" in each}
    for message in heard:
        kind = f"{message['type']} of {families[message['match']]}"
        by_kind.setdefault(kind, []).append(message)
    return {kind: fields(messages) for kind, messages in sorted(by_kind.items())}
