"""Reading openings and finished games from files."""

from harary_clients.records.games import read_games
from harary_clients.records.openings import read_openings
from harary_clients.records.record import GameRecord, RecordError

__all__ = ["GameRecord", "RecordError", "read_games", "read_openings"]
