"""The server: a referee and nothing else. It never imports numba."""

from harary_protocol.server.limits import Limits
from harary_protocol.server.websocket import Server, running_server

__all__ = ["Limits", "Server", "running_server"]
