"""The requests that are made about a match: moving, undoing, resigning and watching."""

from functools import partial

from harary_engine.games import IllegalMoveError
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import AnswerUndo, Move, Ok, Ready, Resign, Undo, Unwatch, Watch
from harary_protocol.server.client import Client
from harary_protocol.server.limits import Limits
from harary_protocol.server.live_matches import LiveMatches
from harary_protocol.server.match import Cause, Match, UndoRequest


class PlayHandlers:
    def __init__(self, live: LiveMatches, limits: Limits) -> None:
        self._live, self._limits = live, limits

    def move_at_board(self, client: Client, match: Match, request: Move, arrival: float) -> None:
        """The busiest path. A board's moves are cheap at any size, so nothing here waits."""
        referee = match.referee
        seat = self._mover(client, match, request)
        try:
            line = referee.line(seat).play(request.move)
        except IllegalMoveError as error:
            self._refuse(client, match, request, seat, error)
            return
        progress = referee.after_move(seat, line, arrival)
        self._live.commit_soon(match, progress, Cause(seat, client, request.id))
        client.refund_message()

    async def move_in_puzzle(self, client: Client, request: Move, arrival: float) -> None:
        match = self._live.unfinished(request.match)
        referee = match.referee
        seat = self._mover(client, match, request)
        try:
            line = await client.move_throttle.run(partial(referee.line(seat).play, request.move))
        except IllegalMoveError as error:
            self._refuse(client, match, request, seat, error)
            return
        referee.check_turn(seat, request.ply)
        progress = referee.after_move(seat, line, arrival)
        # Storing and sending a long game takes longer than its move.
        with client.move_throttle.charging():
            self._live.commit(match, progress, Cause(seat, client, request.id))
        client.refund_message()

    def _mover(self, client: Client, match: Match, request: Move) -> int:
        seat = match.own_seat(client, request.seat)
        match.referee.check_turn(seat, request.ply)
        if match.unready:
            self._live.set_ready(match, seat)
        return seat

    def _refuse(
        self, client: Client, match: Match, request: Move, seat: int, error: IllegalMoveError
    ) -> None:
        client.send(ProtocolError("illegal_move", str(error)).reply(request.id, match.id))
        match.send_state([(client, seat)], self._live.now())

    async def undo(self, client: Client, request: Undo) -> None:
        match = self._live.unfinished(request.match)
        seat = match.own_seat(client)
        if match.undo_needs_consent(seat):
            match.referee.undo_target(seat, request.ply)
            match.undo_request = UndoRequest(seat, match.referee.line(seat).ply)
            match.send_state(match.viewers(), self._live.now(), Cause(seat, client, request.id))
        else:
            await self._take_back(client, match, seat, request)

    async def answer_undo(self, client: Client, request: AnswerUndo) -> None:
        match = self._live.unfinished(request.match)
        seat = match.own_seat(client)
        match.referee.check_ply(seat, request.ply)
        if match.undo_asker != 1 - seat:
            raise ProtocolError("nothing_to_undo", "your opponent has not asked to undo")
        if request.allow:
            await self._take_back(client, match, 1 - seat, request)
        else:
            match.undo_request = None
            match.send_state(match.viewers(), self._live.now(), Cause(seat, client, request.id))

    async def _take_back(
        self, client: Client, match: Match, seat: int, request: Undo | AnswerUndo
    ) -> None:
        referee = match.referee
        line = undone = None
        # The opponent may move while the earlier position is worked out.
        while line is None or undone is not referee.line(seat):
            undone, moves = referee.line(seat), referee.undo_target(seat, request.ply)
            line = await match.loaded.line_after(moves, client.move_throttle, referee.opening)
            self._live.flush()
        referee.check_ply(seat, request.ply)
        progress = referee.after_undo(seat, line, self._live.now())
        self._live.commit(match, progress, Cause(seat, client, request.id))

    async def ready(self, client: Client, request: Ready) -> None:
        match = self._live.unfinished(request.match)
        self._live.set_ready(match, match.own_seat(client))
        client.answer(request, Ok())

    async def resign(self, client: Client, request: Resign) -> None:
        match = self._live.unfinished(request.match)
        seat = match.own_seat(client)
        progress = match.referee.after_giving_up(seat, "resigned", self._live.now())
        self._live.commit(match, progress, Cause(None, client, request.id))

    async def watch(self, client: Client, request: Watch) -> None:
        match = await self._live.find(request.match, client)
        if not match.is_over:
            self._check_room_to_watch(client, match)
            match.watchers.add(client)
        self._live.send_start(client, match, request.id)

    async def unwatch(self, client: Client, request: Unwatch) -> None:
        if match := self._live.matches.get(request.match):
            match.watchers.discard(client)
        client.answer(request, Ok())

    def _check_room_to_watch(self, client: Client, match: Match) -> None:
        most = self._limits.matches_a_player
        others = (m for m in self._live.matches.values() if m is not match)
        if not client.is_trusted and sum(client in m.watchers for m in others) >= most:
            raise ProtocolError("limit", f"you may watch {most} matches at once; unwatch one")
