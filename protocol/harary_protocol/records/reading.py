"""Reading a file of games by its ending."""

from os import PathLike
from pathlib import Path

from harary_protocol.records.json_lines import read_json_lines
from harary_protocol.records.psq import read_psq
from harary_protocol.records.record import GameRecord, RecordError
from harary_protocol.records.sgf import read_sgf

GAMES_IN_A_FOLDER = "games.jsonl"


def read_games(path: str | PathLike[str]) -> list[GameRecord | RecordError]:
    """The games in a file or a tournament's folder, with an error in place of a damaged one."""
    file = Path(path)
    if file.is_dir():
        file /= GAMES_IN_A_FOLDER
    if file.suffix.lower() == ".psq":
        return [read_psq(file)]
    if file.suffix.lower() == ".sgf":
        return list(read_sgf(file))
    games = list(read_json_lines(file))
    if not games:
        raise RecordError(f"{file} holds no games")
    if isinstance(games[0], RecordError) and all(isinstance(game, RecordError) for game in games):
        raise RecordError(f"{games[0]} (a file that is not .psq or .sgf is read as JSON Lines)")
    return games
