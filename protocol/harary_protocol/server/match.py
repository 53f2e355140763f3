"""A match with its audience: who holds each seat, who watches, and what each is sent."""

import asyncio
from collections.abc import Callable, Iterator
from typing import TypeVar

from harary_engine.games import SEATS, Seat
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import RequestId
from harary_protocol.server.client import Client
from harary_protocol.server.names import name_key
from harary_protocol.server.referee import Line, Referee
from harary_protocol.server.rulebooks import Ration, Rulebook
from harary_protocol.server.views import start_message, state_message

T = TypeVar("T")


class Match:
    def __init__(self, referee: Referee, book: Rulebook, number: int = 0) -> None:
        self.referee, self.book, self.header = referee, book, referee.header
        self.id = referee.header.match
        self.number = number
        """Its place in the store."""
        self.seat_of = {name_key(name): seat for seat, name in self.header.people.items()}
        self.holders: list[Client | None] = [None for _ in referee.seats]
        self.watchers: set[Client] = set()
        self.director: Client | None = None
        """Who made it with `create_match`."""
        self.excused: set[int] = set()
        """The seats whose absence is the server's doing, so that their clocks stand still."""
        self.ration = Ration()
        self.working = asyncio.Lock()
        """Held while a puzzle's move is worked out on a thread."""
        self.waiting_requests = 0

    @property
    def is_over(self) -> bool:
        return self.referee.progress.result is not None

    async def work_out(self, step: Callable[[T], Line], argument: T) -> Line:
        """A board's moves are cheap at any size; a user's puzzle may have very many to list."""
        if self.referee.is_puzzle:
            return await self.ration.run(lambda: step(argument))
        return step(argument)

    def own_seat(self, client: Client, wanted: Seat | None = None) -> int:
        seats = self.seats_shown_to(client)
        if wanted:
            seats = [seat for seat in seats if SEATS[seat] == wanted]
        if len(seats) > 1:
            raise ProtocolError("bad_request", "you hold both seats of this race; give a seat")
        if not seats:
            raise ProtocolError("not_your_match", "you do not hold that seat in this match")
        return seats[0]

    def seats_shown_to(self, client: Client) -> list[int]:
        """Those that it holds; but of both seats at one board, only the one on turn."""
        seats = [seat for seat, holder in enumerate(self.holders) if holder is client]
        if len(seats) > 1 and not self.referee.is_race:
            return self.referee.on_turn or [0]
        return seats

    def audience(self) -> Iterator[Client]:
        yield from dict.fromkeys(holder for holder in self.holders if holder)
        yield from (watcher for watcher in self.watchers if watcher not in self.holders)

    def introduce(self, client: Client, now: float, request_id: RequestId | None = None) -> None:
        seat = self.holders.index(client) if client in self.holders else None
        client.send(start_message(self.referee, self.book, seat, request_id))
        self.show(client, now)

    def show(
        self,
        client: Client,
        now: float,
        request_id: RequestId | None = None,
        mover: int | None = None,
    ) -> None:
        referee = self.referee
        seats: list[int | None] = [*self.seats_shown_to(client)] or [None]
        for seat in seats:
            is_bystander = mover is not None and seat != mover
            # A racer who is sent a state answers it, so is not sent one for the other's move.
            if is_bystander and referee.is_race and seat in referee.on_turn:
                continue
            state = state_message(referee, self.book, seat, now)
            if len(seats) == 1 or not is_bystander:
                state.id, request_id = request_id, None
            client.send(state)
