"""A match with its clients: who holds each seat, who watches, and what each is sent."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from harary_engine.games import SEATS, Seat
from harary_protocol.codec import flattened
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import RequestId
from harary_protocol.server.client import Client
from harary_protocol.server.game_cache import LoadedGame
from harary_protocol.server.referee import Referee
from harary_protocol.server.request_queue import RequestQueue
from harary_protocol.server.secrecy import Secrecy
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


class UndoRequest(Struct, frozen=True):
    seat: int
    ply: int
    """It lapses when the match leaves this ply."""


class Match:
    def __init__(
        self, referee: Referee, loaded: LoadedGame, secrecy: Secrecy, number: int = 0
    ) -> None:
        self._secrecy = secrecy
        self.referee, self.loaded, self.header = referee, loaded, referee.header
        self.id = referee.header.match
        self.number = number
        """Its place in the store."""
        self.seat_of = self.header.seat_of
        self.holders: list[Client | None] = [None for _ in referee.seats]
        self.watchers: set[Client] = set()
        self.director: Client | None = None
        """Who made it with `create_match`."""
        self.excused: set[int] = set()
        """The seats whose absence is the server's doing, so that their clocks stand still."""
        self.unready: set[int] = set()
        """The seats whose clocks stand still until their players have the match before them."""
        self.undo_request: UndoRequest | None = None
        self.requests = RequestQueue()
        """A puzzle's requests, which wait for a thread."""

    @property
    def is_over(self) -> bool:
        return self.referee.progress.result is not None

    @property
    def undo_asker(self) -> int | None:
        asked = self.undo_request
        is_open = asked and asked.ply == self.referee.line(asked.seat).ply and not self.is_over
        return asked.seat if asked and is_open else None

    def seat_player(self, seat: int, client: Client | None, *, is_new: bool) -> None:
        """A clock that has begun to run cannot be stopped by coming back."""
        is_stopped = is_new or seat in self.excused or seat in self.unready
        self.holders[seat] = client
        self.excused.discard(seat)
        self.unready.discard(seat)
        # A tournament's players are all timed alike, whatever they ask for.
        may_wait = self.header.clock and not self.header.tied
        if client and client.wants("ready") and is_stopped and may_wait:
            self.unready.add(seat)

    def undo_needs_consent(self, seat: int) -> bool:
        """An absent opponent is taken to be of the asker's own kind."""
        if self.referee.is_puzzle or 1 - seat not in self.seat_of.values():
            return False
        judge = self.holders[1 - seat] or self.holders[seat]
        return judge is not None and judge.wants("undo_consent")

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
        state, undo_asker = None, self.undo_asker
        unready = [] if self.is_over else [SEATS[seat] for seat in sorted(self.unready)]
        for client, seat in viewers:
            your_turn = seat in referee.on_turn
            is_rival = referee.is_race and seat is not None and cause.seat not in (None, seat)
            # A bot answers every state, so is not sent one for the other racer's move.
            if is_rival and your_turn and not client.wants("race_progress"):
                continue
            if state is None or referee.is_race:
                state = flattened(state_message(referee, self.loaded, seat, now))
                state["unready"] = unready
                state["undo_asked"] = None if undo_asker is None else SEATS[undo_asker]
            state["seat"] = None if seat is None else SEATS[seat]
            state["your_turn"] = your_turn
            state["legal"] = referee.line(seat or 0).legal if your_turn else ()
            state["id"] = None
            if client is asker and not is_rival:
                state["id"], asker = cause.request_id, None
            client.send(self._shown_to(client, seat, state) if referee.is_puzzle else state)

    def hides_optimum_from(self, client: Client) -> bool:
        """Whoever can learn the optimum of any position can follow it down to the solution."""
        family = self.loaded.game.family
        return not self.header.assignment and self._secrecy.withholds(client, family)

    def _shown_to(self, client: Client, seat: int | None, state: dict[str, Any]) -> dict[str, Any]:
        if self.hides_optimum_from(client):
            state = state | {"optimum": None, "optimum_proved": False}
        if self._secrecy.withholds(client, self.loaded.game.family):
            runs = enumerate(state["runs"])
            own = [run if runner == seat else replace(run, moves=None) for runner, run in runs]
            state = state | {"runs": own}
        return state
