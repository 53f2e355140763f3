"""One game record, and the files that hold games and openings."""

from harary_protocol.records.openings import read_openings
from harary_protocol.records.reading import GAMES_IN_A_FOLDER, read_games
from harary_protocol.records.record import (
    Fault,
    Fixture,
    GameRecord,
    GameResult,
    RecordError,
    TournamentRecord,
)

__all__ = [
    "GAMES_IN_A_FOLDER",
    "Fault",
    "Fixture",
    "GameRecord",
    "GameResult",
    "RecordError",
    "TournamentRecord",
    "read_games",
    "read_openings",
]
