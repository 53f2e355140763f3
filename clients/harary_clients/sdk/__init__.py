"""Write a bot: a function or method from state to move. Importing this does not import numba."""

from harary_clients.sdk.bot import Bot
from harary_clients.sdk.running import run
from harary_clients.sdk.state import State

__all__ = ["Bot", "State", "run"]
