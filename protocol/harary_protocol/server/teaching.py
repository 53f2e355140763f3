"""The requests of a teacher or a tournament director."""

import asyncio
from collections.abc import Callable

from harary_engine.games import SEATS
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server import reports
from harary_protocol.server.accounts import Accounts
from harary_protocol.server.assignments.gradebook import Gradebook
from harary_protocol.server.client import Client
from harary_protocol.server.clocks import check_clock
from harary_protocol.server.enrolment import Enrolment
from harary_protocol.server.live_matches import LiveMatches
from harary_protocol.server.match import Cause
from harary_protocol.server.matchmaking import Matchmaking
from harary_protocol.server.names import clean_name, name_key
from harary_protocol.server.roster import RosterTable
from harary_protocol.server.store import Player, Store
from harary_protocol.spreadsheet import csv_text


class TeacherHandlers:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        live: LiveMatches,
        matchmaking: Matchmaking,
        gradebook: Gradebook,
        enrolment: Enrolment,
        addresses: Callable[[], list[str]],
        dismiss: Callable[[Client, ProtocolError], None],
    ) -> None:
        self._store, self._accounts, self._live = store, accounts, live
        self._matchmaking, self._gradebook, self._enrolment = matchmaking, gradebook, enrolment
        self._addresses, self._dismiss = addresses, dismiss

    async def get_classroom(self, client: Client, request: m.Request) -> None:
        settings = self._accounts.settings
        players = self._store.players()
        others = [player for player in players if not (player.enrolled or player.removed)]
        classroom = m.Classroom(
            addresses=self._addresses(),
            join_code=settings.join_code,
            analysis=settings.analysis,
            paused=settings.paused,
            round=settings.round,
            rounds=self._gradebook.rounds(),
            roster=settings.roster,
            students=[_student(player) for player in players if player.enrolled or player.removed],
            others=[_student(player) for player in others[: m.MOST_STUDENTS]],
        )
        client.answer(request, classroom)

    async def configure(self, client: Client, request: m.Configure) -> None:
        self._accounts.configure(request)
        self._live.withhold()
        self._live.update_all_clocks()
        await self.get_classroom(client, request)

    async def set_roster(self, client: Client, request: m.SetRoster) -> None:
        listed = await client.throttle.run(lambda: RosterTable(request.csv).read(request.layout))
        self._live.flush()
        self._enrolment.load(listed, keep_marks=request.keep_marks)
        await self.get_classroom(client, request)

    async def remove_player(self, client: Client, request: m.RemovePlayer) -> None:
        key = self._accounts.remove(request.name).key
        for match in self._live.matches_of(key):
            loss = match.referee.after_giving_up(match.seat_of[key], "removed", self._live.now())
            self._live.commit(match, loss)
        await self.get_classroom(client, request)
        if removed := self._accounts.online.get(key):
            self._dismiss(removed, ProtocolError("removed", "the teacher has removed you"))

    async def readmit(self, client: Client, request: m.Readmit) -> None:
        self._accounts.readmit(request.name, is_new=request.new)
        await self.get_classroom(client, request)

    async def create_match(self, client: Client, request: m.CreateMatch) -> None:
        proposal = await self._matchmaking.propose(client, request, request.moves)
        names = dict(zip(SEATS, request.players, strict=False))
        if not names.keys() >= set(request.hosted):
            raise ProtocolError("bad_request", "a solo puzzle has no second seat to host")
        seated = {s: self._present(name) for s, name in names.items() if s not in request.hosted}
        if len(set(seated.values())) < len(seated):
            raise ProtocolError("bad_request", "one player cannot take both seats")
        check_clock(request.second_clock)
        if request.second_clock and not request.clock:
            raise ProtocolError("bad_request", "second_clock goes with a clock")
        header = proposal.header
        proposal = proposal.between(
            [seated.get(seat) or clean_name(name) for seat, name in names.items()],
            move_cap=header.move_cap and (request.move_cap or header.move_cap),
            round=header.round if request.round is None else request.round.strip() or None,
            second_clock=request.second_clock,
            hosted=tuple(request.hosted),
            startup=tuple(request.startup),
            patience=request.patience,
            tied=request.tied or bool(request.hosted),
        )
        match = self._live.prepare(*proposal, {})
        match.director = client
        match.watchers.add(client)
        self._live.begin(match, {client: request.id})

    async def end_match(self, client: Client, request: m.EndMatch) -> None:
        match = self._live.unfinished(request.match)
        referee, now = match.referee, self._live.now()
        if request.loser is None:
            progress = referee.after_abort(now, request.detail)
        elif (seat := SEATS.index(request.loser)) in referee.seats:
            progress = referee.after_loss(seat, request.reason, now, request.detail)
        else:
            raise ProtocolError("bad_request", "a solo puzzle has no second player")
        match.watchers.add(client)
        self._live.commit(match, progress, Cause(None, client, request.id))

    async def get_standings(self, client: Client, request: m.GetStandings) -> None:
        standings = self._store.standings(request.round)
        client.answer(request, m.Standings(round=request.round, standings=standings))

    async def get_csv(self, client: Client, request: m.GetCsv) -> None:
        rows = []
        for page in reports.TABLES[request.table](self._store, request.round):
            rows += page
            await asyncio.sleep(0)
        text = await client.throttle.run(lambda: csv_text(rows))
        client.answer(request, m.Csv(filename=f"harary-{request.table}.csv", text=text))

    def _present(self, name: str) -> str:
        return m.ENGINE if name_key(name) == m.ENGINE else self._accounts.find(name).name or ""


def _student(player: Player) -> m.Student:
    code = player.code if player.enrolled else None
    return m.Student(name=player.name, number=player.number, code=code, removed=player.removed)
