import json

import pytest

from harary_engine.kernel.compiler import prepare
from tests.support.command import assert_one_line_mistake, run_harary


def test_dot_goes_to_standard_output_and_the_summary_does_not():
    finished = run_harary("graph", "fox-goose-beans")
    assert finished.stdout.startswith("digraph")
    assert "17 states" in finished.stderr


def test_a_files_suffix_chooses_its_format(tmp_path):
    run_harary("graph", "missionaries", "--safe-only", "-o", tmp_path / "safe.JSON")
    assert json.loads((tmp_path / "safe.JSON").read_text(encoding="utf-8"))["states"] == 16


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("jealous-husbands:n=6,boat=4", "--max-states", 100), "376 safe states"),
        (("hanoi:disks=2", "-o", "graph.png"), "end it in .dot, .svg"),
        (("hanoi:disks=2", "-o", "missing/graph.svg"), "cannot write"),
    ],
)
def test_mistakes(arguments, cause, tmp_path):
    prepare("solvers.river")
    assert_one_line_mistake(run_harary("graph", *arguments, cwd=tmp_path), cause)
