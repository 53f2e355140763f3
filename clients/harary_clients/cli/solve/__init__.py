"""`harary solve`."""

from harary_clients.cli.solve.command import solve

__all__ = ["solve"]
