"""Passing students' requests to the client that runs the ladder, and its answers back.

Nothing is stored. For a request that has no answer yet, only its sender and its id are held.
"""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from harary_protocol import messages as m
from harary_protocol.codec import decode_reply, to_plain
from harary_protocol.errors import ProtocolError
from harary_protocol.server.accounts import Accounts
from harary_protocol.server.client import Client
from harary_protocol.server.store import Store

CALLS_A_PLAYER = 4
CALLS = 256
_ANSWERS = (m.Ok, m.Error, m.Ladder, m.BotReceived, m.BotLog, m.LadderGame, m.LadderMatch)


class _Caller(NamedTuple):
    client: Client
    request: m.Request
    """Only its id."""


class LadderRelay:
    def __init__(
        self, store: Store, accounts: Accounts, dismiss: Callable[[Client, ProtocolError], None]
    ) -> None:
        self._store, self._accounts, self._dismiss = store, accounts, dismiss
        self._ladder: Client | None = None
        self._title = ""
        self._callers: dict[int, _Caller] = {}
        self._numbers = count()

    def title(self) -> str | None:
        """None unless a ladder is on. It is off while anybody at all may join the class."""
        return self._title if self._ladder and self._accounts.needs != "name" else None

    async def offer(self, client: Client, request: m.OfferLadder) -> None:
        if self._accounts.needs == "name":
            raise ProtocolError(
                "no_ladder",
                "a ladder runs whatever is handed in, so the class needs a roster or a join code",
            )
        if self._ladder and self._ladder is not client:
            self._dismiss(self._ladder, ProtocolError("replaced", "another ladder has started"))
        self._ladder, self._title = client, request.title
        client.answer(request, m.Ok())

    async def ask(self, client: Client, request: m.Request) -> None:
        if not self._ladder or not self.title():
            raise _no_ladder()
        # By account, so that connecting again makes no more room.
        own = sum(caller.client.key == client.key for caller in self._callers.values())
        if own >= CALLS_A_PLAYER or len(self._callers) >= CALLS:
            raise ProtocolError("limit", "the ladder is busy; try again soon")
        player = self._store.player(client.key) if client.key else None
        call = m.LadderCall(
            call=next(self._numbers),
            account=client.key,
            name=client.name,
            number=player.number if player else None,
            request=to_plain(request),
        )
        self._callers[call.call] = _Caller(client, m.Request(id=request.id))
        self._ladder.send(call)

    async def answer(self, client: Client, answer: m.LadderAnswer) -> None:
        reply = decode_reply(answer.reply)
        if client is not self._ladder or not isinstance(reply, _ANSWERS):
            raise ProtocolError("no_ladder", "only the ladder answers, and only with its messages")
        if caller := self._callers.pop(answer.call, None):
            caller.client.answer(caller.request, reply)

    def leave(self, client: Client) -> None:
        if client is self._ladder:
            callers, self._callers, self._ladder = self._callers, {}, None
            for caller in callers.values():
                caller.client.send(_no_ladder().reply(caller.request.id, None))


def _no_ladder() -> ProtocolError:
    return ProtocolError("no_ladder", "no ladder is running on this server; ask the teacher")
