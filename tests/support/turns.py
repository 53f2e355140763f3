"""A player that sits on a server for a test to play against."""

from harary_clients.connection.turns import TurnTaker


async def play_matches(connection, player):
    """Play whatever matches come, until cancelled."""
    async with TurnTaker(connection, player) as turns:
        async for message in connection:
            turns.handle(message)
