"""Putting a ladder together, and keeping it offered to the server."""

import asyncio
import logging
from contextlib import AsyncExitStack

from harary_clients.connection.connection import Connection
from harary_clients.course.ladder.arena import Arena
from harary_clients.course.ladder.folder import open_ladder_folder
from harary_clients.course.ladder.ladder import Ladder
from harary_clients.course.ladder.requests import Requests
from harary_clients.course.ladder.rules import Rules
from harary_clients.players.lineup import open_lineup
from harary_clients.tournament.entrants import enrol
from harary_clients.tournament.events import load_events
from harary_engine import HararyError
from harary_engine.cores import usable_cores
from harary_protocol import messages as m
from harary_protocol.codec import to_plain

log = logging.getLogger(__name__)


async def run_ladder(rules: Rules) -> None:
    """Until cancelled."""
    settings = rules.settings
    events = load_events(settings)
    house = enrol(settings, events)
    if any(entrant.is_remote for entrant in house):
        raise HararyError("a ladder has no remote players; name files, folders or built-ins")
    # A bot is run with more care or with less, but the games mean the same.
    stored = {"game": [event.description() for event in events]} | settings.rules()
    stored |= {"format": "ladder", "sandbox": None}
    workers = settings.concurrency or max(1, usable_cores() // 2)
    async with AsyncExitStack() as stack:
        lineup = await stack.enter_async_context(
            open_lineup(settings.restrictions(), 2 * workers, settings.restart)
        )
        hello = m.Hello(protocol=m.PROTOCOL_VERSION, secret=settings.secret)
        connection = await stack.enter_async_context(Connection(str(settings.url), hello))
        folder = stack.enter_context(open_ladder_folder(rules.out, stored))
        ladder = Ladder(rules, folder, Arena(settings, events, lineup, folder), house)
        await connection.request(m.OfferLadder(title=rules.title))
        log.info("%s is on, and is kept in %s (Ctrl-C to stop)", rules.title, folder.path)
        try:
            async with asyncio.TaskGroup() as tasks:
                for _ in range(workers):
                    tasks.create_task(ladder.check_forever())
                    tasks.create_task(ladder.play_forever())
                tasks.create_task(ladder.freeze_at_deadline())
                requests = Requests(ladder, [event.game.title for event in events], tasks)
                async for message in connection:
                    if isinstance(message, m.Welcome):
                        await connection.request(m.OfferLadder(title=rules.title))
                    elif isinstance(message, m.LadderCall):
                        tasks.create_task(_answer(connection, requests, message))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None


async def _answer(connection: Connection, requests: Requests, call: m.LadderCall) -> None:
    welcome = connection.welcome
    reply = await requests.answer(call)
    # A server that has restarted gives the call's number to someone else.
    if connection.welcome is welcome:
        await connection.send(m.LadderAnswer(call=call.call, reply=to_plain(reply)))
