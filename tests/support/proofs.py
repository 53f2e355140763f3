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
