"""The server: a referee and nothing else. It never imports numba."""

from harary_protocol.server.edge import Server, running_server
from harary_protocol.server.limits import Limits

__all__ = ["Limits", "Server", "running_server"]
