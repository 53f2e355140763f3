"""The commands as a user types them, and the examples in the guide."""

import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harary_protocol.records.reading import read_games
from tests.support.command import assert_one_line_mistake, run_harary
from tests.support.tournament_bots import (
    FIRST_LEGAL,
    LAST_LEGAL,
    function_bot,
    gomocup_engine,
    program_bot,
    write_files,
)

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "clients" / "examples"


def test_every_kind_of_local_player_in_one_tournament(tmp_path):
    files = {"=alice.py": FIRST_LEGAL, "pbrain-mock.py": gomocup_engine()}
    write_files(tmp_path, files | {"random.py": "raise SystemExit('not the library')"})
    players = ("engine:nodes=300", "random", *files)
    arguments = ("--patience", 100, "--startup", 100, "--out", "out", "--json")
    finished = run_harary("tournament", "gomoku:board=8x8", *players, *arguments, cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    results = json.loads(finished.stdout)
    assert (results["games"], results["faults"]) == (12, [])
    assert sum(line["points"] for line in results["standings"]) == 12
    winner = results["standings"][0]
    assert (winner["name"], winner["points"], winner["games"]) == ("engine:nodes=300", 6, 6)
    with (tmp_path / "out/standings.csv").open(encoding="utf-8-sig") as file:
        points = {row["name"]: float(row["points"]) for row in csv.DictReader(file)}
    assert points["engine:nodes=300"] == 6 and "'=alice" in points
    assert len(list(read_games(tmp_path / "out/games.jsonl"))) == 12
    assert len(list((tmp_path / "out/logs").iterdir())) == 4


def test_a_mistake_gets_one_line():
    finished = run_harary("tournament", "gomoku", "random", "alcie.py")
    assert_one_line_mistake(finished, "there is no file 'alcie.py'")


def test_check_tells_each_author_what_is_wrong(tmp_path):
    files = {
        "good.py": FIRST_LEGAL,
        "crashes.py": function_bot("state.legal[99]"),
        "cheats.py": program_bot(answer="print('z9', flush=True)"),
    }
    write_files(tmp_path, files)
    finished = run_harary("check", tmp_path, "--game", "elly", "--startup", 100)
    assert finished.returncode == 1
    for phrase in (
        "ok      good",
        "FAILED  crashes: crash in elly:board=",
        "state.legal[99]",
        "harary bot ",
        "FAILED  cheats: illegal_move",
        "'z9' is off the board",
        "1 of 3 are ready",
    ):
        assert phrase in finished.stdout


@pytest.mark.skipif(not shutil.which("javac"), reason="the guide's course has a bot in Java")
def test_the_examples_in_the_guide_run(tmp_path):
    guide = (ROOT / "docs" / "tournaments.md").read_text(encoding="utf-8")
    files = {name: text for text, name in re.findall(r"```toml\n(# (\S+)\n[^`]+)```", guide)}
    write_files(tmp_path, files | {"alice.py": FIRST_LEGAL, "submissions/bob.py": LAST_LEGAL})
    shutil.copy(EXAMPLES / "RandomBot.java", tmp_path / "submissions/carol")
    outputs = []
    for command in re.findall(r"^\$ harary (.+)", guide, re.MULTILINE):
        finished = run_harary(*shlex.split(command), cwd=tmp_path)
        assert finished.returncode == 0 and "Faults, " not in finished.stdout, finished
        outputs.append(finished.stdout)
    first, check, course, sprt = outputs
    assert re.search(r"1 +greedy", first) and "3 of 3 are ready" in check
    assert "Week 3, 12 games" in course and "Carol" in course and "H1 accepted" in sprt


def test_the_example_script_runs():
    script = [sys.executable, "-P", EXAMPLES / "compare_levels.py"]
    output = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    assert re.search(r"greedy: [\d.]+ of 8, Elo", output) and "engine:level=3" in output
