"""A student's side: sending a bot, and waiting for the verdict."""

import asyncio
import base64
import secrets

from harary_clients.connection.connection import Connection, Refused
from harary_protocol import messages as m

POLL_SECONDS = 0.25


async def send_bot(connection: Connection, filename: str, content: bytes) -> int:
    """The number of the new version."""
    upload = secrets.token_hex(8)
    for offset in range(0, len(content), m.PART_BYTES):
        part = base64.b64encode(content[offset : offset + m.PART_BYTES]).decode()
        answer = await connection.request(
            m.SubmitBot(
                upload=upload, filename=filename, size=len(content), offset=offset, content=part
            )
        )
    assert isinstance(answer, m.BotReceived)
    return answer.version


async def await_verdict(connection: Connection, number: int) -> m.BotVersion:
    """A ladder that stops meanwhile is waited for, since it checks the version when it is back."""
    while True:
        try:
            ladder = await connection.request(m.GetLadder())
        except Refused as refusal:
            if refusal.code not in ("no_ladder", "limit"):
                raise
        else:
            assert isinstance(ladder, m.Ladder)
            for version in ladder.versions:
                if version.version == number and version.status != "checking":
                    return version
        await asyncio.sleep(POLL_SECONDS)
