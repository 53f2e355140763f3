"""Write a bot: a function or method from state to move. Importing this does not import numba."""

from harary_clients.connection.state import State
from harary_clients.players.python.bot import Bot
from harary_clients.sdk.running import run

__all__ = ["Bot", "State", "run"]
