"""A player that sits on a server for a test to play against."""

from harary_clients.connection.seating import Seating


async def play_matches(connection, player):
    """Play whatever matches come, until cancelled."""
    async with Seating(connection, player) as seating:
        async for message in connection:
            seating.handle(message)
