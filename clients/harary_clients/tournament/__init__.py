"""Run a tournament from Python. `harary tournament` is a thin layer over this."""

from harary_clients.tournament.director import play_tournament, run_tournament
from harary_clients.tournament.results import Results
from harary_clients.tournament.settings import Settings
from harary_clients.tournament.standings import Standing
from harary_clients.tournament.toml_settings import load_settings

__all__ = ["Results", "Settings", "Standing", "load_settings", "play_tournament", "run_tournament"]
