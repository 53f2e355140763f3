"""One match on the server, passed to and from the local players that sit in it."""

import asyncio
from collections.abc import Mapping

from msgspec.structs import replace

from harary_clients.connection.connection import Connection
from harary_clients.connection.state import State
from harary_clients.players.faults import PlayerError
from harary_clients.players.runner import Runner
from harary_clients.tournament.move_times import MoveTimes
from harary_engine import HararyError
from harary_engine.games import SEATS, Seat
from harary_protocol import messages
from harary_protocol.messages import EndMatch, Error, Move, Start, Welcome
from harary_protocol.records.record import Fault

Inbox = asyncio.Queue[messages.Reply | Exception]

ANSWERED = "answered"
_LONGEST_MESSAGE = 500
_LONGEST_DETAILS = 4000
_OUT_OF_TIME = ("time", "abandoned")
# What a move gets that crosses with the end of its player's time.
_TOO_LATE = ("match_over", "unknown_match", "not_your_turn", "stale_move")


def fault_of(seat: Seat, error: PlayerError) -> Fault:
    return Fault(
        seat, error.reason, str(error)[:_LONGEST_MESSAGE], error.details[-_LONGEST_DETAILS:]
    )


class HostedMatch:
    def __init__(
        self,
        connection: Connection,
        starts: Mapping[Seat, Start],
        inbox: Inbox,
        runners: Mapping[Seat, Runner],
        patience: float | None,
        last_ply: int | None = None,
    ) -> None:
        """`starts` has what each seat is told. After `last_ply` moves, the match is broken off."""
        self.move_times = MoveTimes(starts["first"])
        self._connection, self._inbox, self._runners = connection, inbox, runners
        self._starts = starts
        self._patience, self._last_ply = patience, last_ply
        self._asked: dict[Seat, State] = {}
        self._turns: dict[Seat, asyncio.Task[None]] = {}
        self._faults: dict[Seat, Fault] = {}

    async def play(self) -> tuple[messages.State, list[Fault]] | None:
        """The last state and the players' faults; None if the match was aborted."""
        try:
            final = await self._follow()
        finally:
            for turn in self._turns.values():
                turn.cancel()
            await asyncio.gather(*self._turns.values(), return_exceptions=True)
        if not final or not final.result or final.result.reason == "aborted":
            return None
        faults = [await self._tell_result(seat, final, final.result) for seat in self._starts]
        return final, [fault for fault in faults if fault and fault.seat != final.result.winner]

    async def _follow(self) -> messages.State | None:
        while True:
            news = await self._inbox.get()
            if isinstance(news, messages.State):
                self.move_times.see(news)
            match news:
                case messages.State(result=None) as message if len(message.moves) == self._last_ply:
                    await self._break_off(message.match)
                case messages.State(result=None) as message:
                    self._offer_turn(message)
                case messages.State() as message:
                    return message
                case Welcome():
                    # The connection dropped, and the server aborts a director's matches then.
                    return None
                case Error() as error if error.code not in _TOO_LATE:
                    raise HararyError(f"the server refused a move: {error.message}")
                case Exception() as error:
                    raise error

    async def _break_off(self, match: str) -> None:
        empty_seat = next(seat for seat in SEATS if seat not in self._runners)
        await self._connection.send(EndMatch(match=match, loser=empty_seat, reason=ANSWERED))

    def _offer_turn(self, message: messages.State) -> None:
        seat = message.seat
        if not message.your_turn or seat is None or seat not in self._runners:
            return
        earlier = self._asked.get(seat)
        if not earlier or earlier.ply != message.ply:
            state = self._asked[seat] = State(self._starts[seat], message, earlier)
            self._turns[seat] = asyncio.create_task(self._take_turn(seat, state))

    async def _take_turn(self, seat: Seat, state: State) -> None:
        request: Move | EndMatch
        try:
            move = await self._runners[seat].move(state)
            request = Move(match=state.match, ply=state.ply, move=move, seat=seat)
        except PlayerError as error:
            fault = self._faults[seat] = fault_of(seat, error)
            request = EndMatch(match=state.match, loser=seat, reason=fault.reason)
        except Exception as error:
            self._inbox.put_nowait(error)
            return
        await self._connection.send(request)

    async def _tell_result(
        self, seat: Seat, final: messages.State, result: messages.Result
    ) -> Fault | None:
        status = final.runs[SEATS.index(seat)].status if final.runs else result.reason
        is_late = status in _OUT_OF_TIME and seat != result.winner and seat not in self._faults
        runner, why = self._runners.get(seat), ""
        if runner:
            state = self._final_state(seat, final)
            if is_late and runner.owes_move:
                why = f": {await runner.explain_silence(self._asked[seat], state)}"
            else:
                runner.game_over(state)
        if not is_late:
            return self._faults.get(seat)
        reason = "time" if status == "time" else "hang"
        details = runner.process.stderr_tail if runner else ""
        return Fault(seat, reason, f"made no move in {self._allowed(seat)}{why}", details)

    def _allowed(self, seat: Seat) -> str:
        clock = self._starts[seat].clock
        if clock and clock.total:
            return f"its {clock.total:g} s for the game"
        return f"{clock.per_move if clock else self._patience:g} s"

    def _final_state(self, seat: Seat, final: messages.State) -> State:
        """The server sends one last state, which this turns to the seat's own view."""
        message = replace(final, seat=seat, id=None)
        if final.runs:
            message.moves = final.runs[SEATS.index(seat)].moves or []
            position = State(self._starts[seat], message, self._asked.get(seat)).position
            message.details = position.describe()
        return State(self._starts[seat], message)
