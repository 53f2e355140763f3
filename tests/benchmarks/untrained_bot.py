"""The engine without the networks that it ships, as a player for strength.py."""

from harary_clients.players import engine_bot
from harary_engine.play import board_player

board_player.shipped_weights = lambda game: None


class Untrained(engine_bot.EngineBot):
    pass
