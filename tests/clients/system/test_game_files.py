import pytest

from harary_clients.system.game_files import open_game
from harary_engine import HararyError


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot read"), ("a = 1".encode("utf-16"), "not UTF-8"), (b"#" * 99_999, "too long")],
    ids=["missing", "utf-16", "long"],
)
def test_a_file_that_cannot_be_read(tmp_path, content, cause):
    path = tmp_path / "mine.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(HararyError, match=cause):
        open_game(str(path))
