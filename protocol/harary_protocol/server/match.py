"""A match with its clients: who holds each seat, who watches, and what each is sent."""

from msgspec import Struct

from harary_engine.games import SEATS, Seat
from harary_protocol.codec import flattened
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import RequestId
from harary_protocol.server.client import Client
from harary_protocol.server.game_cache import LoadedGame
from harary_protocol.server.names import name_key
from harary_protocol.server.referee import Referee
from harary_protocol.server.request_queue import RequestQueue
from harary_protocol.server.views import start_message, state_message

Viewer = tuple[Client, int | None]
"""A client with its seat, or with None for a watcher."""


class Cause(Struct, frozen=True):
    """What brought a change about."""

    seat: int | None = None
    """Whose line changed, if it was only one."""
    asker: Client | None = None
    request_id: RequestId | None = None


NO_CAUSE = Cause()


class Match:
    def __init__(self, referee: Referee, loaded: LoadedGame, number: int = 0) -> None:
        self.referee, self.loaded, self.header = referee, loaded, referee.header
        self.id = referee.header.match
        self.number = number
        """Its place in the store."""
        self.seat_of = {name_key(name): seat for seat, name in self.header.account_names.items()}
        self.holders: list[Client | None] = [None for _ in referee.seats]
        self.watchers: set[Client] = set()
        self.director: Client | None = None
        """Who made it with `create_match`."""
        self.excused: set[int] = set()
        """The seats whose absence is the server's doing, so that their clocks stand still."""
        self.requests = RequestQueue()
        """A puzzle's requests, which wait for a thread."""

    @property
    def is_over(self) -> bool:
        return self.referee.progress.result is not None

    def viewers(self) -> list[Viewer]:
        """Who is sent a `state`. One who holds both seats at a board sees the one on turn."""
        holders, referee = self.holders, self.referee
        viewers: list[Viewer] = [(holder, seat) for seat, holder in enumerate(holders) if holder]
        if len(viewers) > 1 and holders[0] is holders[1] and not referee.is_race:
            viewers = [viewers[referee.on_turn[0] if referee.on_turn else 0]]
        if self.watchers:
            viewers += [(watcher, None) for watcher in self.watchers if watcher not in holders]
        return viewers

    def views_of(self, client: Client) -> list[Viewer]:
        return [viewer for viewer in self.viewers() if viewer[0] is client] or [(client, None)]

    def own_seat(self, client: Client, wanted: Seat | None = None) -> int:
        holders = self.holders
        if wanted is None and holders.count(client) == 1:
            return holders.index(client)
        seats = [seat for seat, holder in enumerate(holders) if holder is client]
        if wanted:
            seats = [seat for seat in seats if SEATS[seat] == wanted]
        elif not self.referee.is_race:
            seats = [seat for seat in seats if seat in self.referee.on_turn]
        if len(seats) > 1:
            raise ProtocolError("bad_request", "you hold both seats of this race; give a seat")
        if not seats:
            raise ProtocolError("not_your_match", "you do not hold that seat in this match")
        return seats[0]

    def send_start(self, client: Client, now: float, request_id: RequestId | None = None) -> None:
        seat = self.holders.index(client) if client in self.holders else None
        client.send(start_message(self.referee, self.loaded, seat, request_id))
        self.send_state(self.views_of(client), now)

    def send_state(self, viewers: list[Viewer], now: float, cause: Cause = NO_CAUSE) -> None:
        referee, asker = self.referee, cause.asker
        state = None
        for client, seat in viewers:
            your_turn = seat in referee.on_turn
            is_rival = referee.is_race and seat is not None and cause.seat not in (None, seat)
            # A racer answers every state, so is not sent one for the other's move.
            if is_rival and your_turn:
                continue
            if state is None or referee.is_race:
                state = flattened(state_message(referee, self.loaded, seat, now))
            state["seat"] = None if seat is None else SEATS[seat]
            state["your_turn"] = your_turn
            state["legal"] = referee.line(seat or 0).legal if your_turn else ()
            state["id"] = None
            if client is asker and not is_rival:
                state["id"], asker = cause.request_id, None
            client.send(state)
