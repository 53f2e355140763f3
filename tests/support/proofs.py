"""Writing proofs by hand, and having them verified as files."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from harary_engine.proofs import verify


def verify_text(text):
    with TemporaryDirectory() as folder:
        Path(folder, "proof").write_bytes(text.encode())
        return verify(Path(folder, "proof"))


def verify_json(document):
    return verify_text(json.dumps(document))


def tree_certificate(game, moves, result, length, steps, **roots):
    header = {"format": "harary-certificate", "version": 1, "game": game, "moves": moves.split()}
    proof = {"steps": steps, "roots": roots}
    return header | {"result": result, "length": length, "kind": "tree", "proof": proof}
