"""The files that docs/seminar.md prints are proofs."""

import json
import re

from tests.support.proofs import verify_text
from tests.support.server_room import DOCS

GUIDE = (DOCS / "seminar.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)


def test_each_file_is_verified():
    claims = [verify_text(block) for block in BLOCKS if block.startswith(("fatty:", "{"))]
    assert len(claims) == 4
    assert f"Verified: {claims[0]}" in GUIDE


def test_the_twelve_lines_prove_elly():
    [block] = [block for block in BLOCKS if block.startswith("b2")]
    lines = [{"moves": moves} for moves in re.split(r"  +|\n", block.strip())]
    tree = {"format": "harary-cases", "version": 1, "game": "elly", "prover": "first", "aim": "win"}
    assert len(lines) == 12
    assert "the first player wins" in verify_text(json.dumps(tree | {"lines": lines}))
