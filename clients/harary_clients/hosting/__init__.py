"""A server with its page and its engine, for a command or a script to run."""

from harary_clients.hosting.local import local_server

__all__ = ["local_server"]
