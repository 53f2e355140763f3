"""`harary replay`."""

from harary_clients.cli.replay.command import replay

__all__ = ["replay"]
