"""A game as a user gives it to a client: a name, or the path of a puzzle file."""

import tomllib
from pathlib import Path

from harary_engine import Game, GameError, load_game


def open_game(name_or_path: str) -> Game:
    if not name_or_path.strip().lower().endswith(".toml"):
        return load_game(name_or_path)
    path = Path(name_or_path.strip())
    try:
        return load_game("river", tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise GameError(f"cannot read {path}: {error.strerror}") from None
    except (UnicodeError, tomllib.TOMLDecodeError, GameError) as error:
        raise GameError(f"{path}: {error}") from None
