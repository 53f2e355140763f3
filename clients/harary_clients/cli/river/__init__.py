"""`harary river`."""

from harary_clients.cli.river.command import river

__all__ = ["river"]
