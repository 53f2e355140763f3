"""A game as a user gives it to a client: a name, or the path of a puzzle file."""

from pathlib import Path

from harary_engine import Game, GameError, load_game
from harary_engine.games.river import from_toml
from harary_engine.games.river.limits import LONGEST_FILE


def open_game(name_or_path: str) -> Game:
    if not name_or_path.strip().lower().endswith(".toml"):
        return load_game(name_or_path)
    path = Path(name_or_path.strip())
    text = read_text(path, LONGEST_FILE)
    try:
        return from_toml(text)
    except GameError as error:
        raise GameError(f"{path}: {error}") from None


def read_text(path: Path, longest: int) -> str:
    """A user's text file, which may have up to `longest` characters."""
    try:
        with path.expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(longest + 1)
    except OSError as error:
        raise GameError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise GameError(f"{path} is not UTF-8 text; save it again with that encoding") from None
    if len(text) > longest:
        raise GameError(f"{path} is too long; the limit is {longest} characters")
    return text
