"""`python -m tests.release.record FOLDER`: write one small file of every stored format.

FOLDER must already hold the files that people type. fixtures/README.md has the steps.
"""

import asyncio
import gzip
import json
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from tests.release.common import CHECKPOINTS, GRAPHS, harary
from tests.release.record_class import record_class
from tests.release.surface import SURFACES, write_pin
from tests.support.command import HARARY

CERTIFICATES = {
    "tree-win": ["elly:board=4x4", "b2", "c3"],
    "tree-draw": ["tictactoe"],
    "paving": ["fatty:board=plane"],
    "cards": ["tippy:board=plane"],
}
GAMES_BEFORE_INTERRUPTION = 5


def record_solving():
    for name, position in CERTIFICATES.items():
        harary("solve", *position, "--threads", 1, "--proof", f"proofs/{name}.proof")
    verdicts = {path.name: harary("verify", path) for path in sorted(Path("proofs").iterdir())}
    Path("verdicts.json").write_text(json.dumps(verdicts, indent=1) + "\n", "utf-8")
    Path("checkpoints").mkdir()
    for name, game in CHECKPOINTS.items():
        path = Path("checkpoints", name)
        harary("solve", game, "--threads", 1, "--checkpoint", path)
        path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        path.unlink()
    Path("graphs").mkdir()
    for name, game in GRAPHS.items():
        harary("graph", game, "-o", f"graphs/{name}.json")


def record_tournaments():
    Path("tournaments/finished.json").write_text(
        harary("tournament", "tournaments/finished.toml", "--json"), "utf-8"
    )
    games = Path("tournaments/interrupted/games.jsonl")
    with subprocess.Popen([*HARARY, "tournament", "tournaments/interrupted.toml"]) as director:
        while not games.exists() or games.read_bytes().count(b"\n") < GAMES_BEFORE_INTERRUPTION:
            assert director.poll() is None
        director.kill()
    for name in ("report.html", ".lock"):
        for path in Path("tournaments").glob(f"*/{name}"):
            path.unlink()


if __name__ == "__main__":
    with chdir(sys.argv[1]):
        record_solving()
        record_tournaments()
        asyncio.run(record_class(Path.cwd()))
        Path("surface").mkdir()
        for name, describe in SURFACES.items():
            write_pin(Path("surface", f"{name}.json"), describe())
