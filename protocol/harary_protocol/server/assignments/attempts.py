"""Attempts at assignments: beginning their matches, handing in, and going on without a partner."""

import random
from collections.abc import Coroutine, Iterator, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from harary_engine.errors import quoted
from harary_engine.games import SEATS
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server.accounts import Accounts, random_code
from harary_protocol.server.analysis_queue import AnalysisQueue
from harary_protocol.server.assignments.gradebook import Gradebook
from harary_protocol.server.assignments.marking import EXCUSED, HandedIn, StoredAssignment
from harary_protocol.server.client import Client
from harary_protocol.server.limits import Limits
from harary_protocol.server.live_matches import LiveMatches
from harary_protocol.server.match import Match
from harary_protocol.server.matchmaking import Matchmaking, Proposal
from harary_protocol.server.store import Store

PARTNER_REPLACED = "the engine took the place of a player who had left"


class Later(Protocol):
    """Finishes a request without holding up the client's next, and refuses it if that fails."""

    def __call__(
        self, client: Client, request: m.Request, work: Coroutine[Any, Any, None], /
    ) -> None: ...


class Attempts:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        gradebook: Gradebook,
        live: LiveMatches,
        matchmaking: Matchmaking,
        queue: AnalysisQueue,
        limits: Limits,
        later: Later,
    ) -> None:
        self._store, self._accounts, self._gradebook = store, accounts, gradebook
        self._live, self._matchmaking, self._queue = live, matchmaking, queue
        self._limits, self._later = limits, later

    async def start_all(
        self,
        teacher: Client,
        assignment: StoredAssignment,
        names: Sequence[str],
        *,
        is_practice: bool = False,
    ) -> list[Match]:
        """Store a new assignment with a match for each of `names`. Practice is not stored."""
        proposals = [
            await self._propose(teacher, assignment, place, players, is_practice=is_practice)
            for place, players in enumerate(_seatings(assignment, names))
        ]
        with self._store.transaction():
            if not is_practice:
                self._gradebook.write(assignment)
            matches = [self._live.prepare(*proposal, {}) for proposal in proposals]
        if not is_practice:
            self._gradebook.adopt(assignment)
            self._live.withhold()
        for match in matches:
            self._live.begin(match, {})
        return matches

    async def begin_attempt(self, client: Client, request: m.BeginAttempt) -> None:
        key, assignment = self._own(client, request.assignment)
        if assignment.task.mode == "pairing":
            raise ProtocolError("bad_request", "this assignment is a pairing; send it with hand_in")
        if unfinished := self._gradebook.work(assignment, key).match:
            self._live.send_start(client, self._live.unfinished(unfinished), request.id)
            return
        is_alone = assignment.puzzle and assignment.task.mode != "engine"
        name = client.name or ""
        players = [name] if is_alone else _with_engine(name, assignment.task)
        place = None
        # While the game loads, another student may take this position.
        while place != (place := self._gradebook.place(assignment, key)):
            proposal = await self._propose(client, assignment, place, players)
        self._check_may_attempt(*self._own(client, request.assignment))
        self._live.begin(self._live.prepare(*proposal, {}), {client: request.id})

    async def hand_in(self, client: Client, request: m.HandIn) -> None:
        key, assignment = self._own(client, request.assignment)
        if assignment.task.mode != "pairing":
            raise ProtocolError("bad_request", "this assignment is a game; send begin_attempt")
        if not request.draft:
            self._check_may_attempt(key, assignment)
        if not self._live.engines:
            raise ProtocolError("analysis_failed", "no engine is connected to check a pairing")
        self._later(client, request, self._check_pairing(client, key, assignment, request))

    async def _check_pairing(
        self, client: Client, key: str, assignment: StoredAssignment, request: m.HandIn
    ) -> None:
        """`assignment` is as it was on arrival, so that a wait for the engine makes nobody late."""
        task = assignment.task
        if len(self._queue.jobs_of(key)) >= self._limits.analyses_a_player:
            raise ProtocolError("limit", "you are waiting for too many checks; send it again")
        check = m.CheckPairing(
            game=task.game,
            moves=task.moves,
            against=SEATS[1 - SEATS.index(task.seat)],
            pairs=request.pairs,
            period=request.period,
        )
        job = m.StudyJob(job=0, request=check, seconds=m.LONGEST_ANALYSIS)
        done = await self._queue.ask(job, key, check)
        if not isinstance(report := done.report, m.PairingReport):
            raise ProtocolError("analysis_failed", done.error or "the engine found nothing")
        if request.draft:
            report.uncovered = []
        elif not self._is_handed_in(key, assignment, report.text):
            self._check_may_attempt(key, assignment)
            handed_in = HandedIn(report.text, works=not report.uncovered)
            self._store.add_work(request.assignment, key, random_code(), handed_in=handed_in)
        client.answer(request, report)

    async def replace_partner(self, client: Client, request: m.ReplacePartner) -> None:
        match = self._live.unfinished(request.match)
        seat = match.seat_of.get(self._accounts.known(request.leaver).key)
        if seat is None or len(match.seat_of) < len(SEATS):
            raise ProtocolError("bad_request", f"{quoted(request.leaver)} has no partner there")
        if match.referee.is_race:
            progress = match.referee.after_ending_run(seat, EXCUSED, self._live.now())
            self._live.commit(match, progress)
        else:
            match = self._give_to_engine(match, seat)
        summary = match.header.summary(match.referee.progress.result)
        client.answer(request, m.Matches(matches=[summary]))

    def _give_to_engine(self, old: Match, seat: int) -> Match:
        header, now = old.header, self._live.now()
        progress = replace(old.referee.progress, timers=old.referee.timers(now))
        assignment = self._gradebook.assignments.get(header.assignment or "")
        header = replace(
            header,
            players=tuple(m.ENGINE if s == seat else n for s, n in enumerate(header.players)),
            keys=tuple(None if s == seat else key for s, key in enumerate(header.keys)),
            level=assignment.task.level if assignment else m.FULL_STRENGTH,
            tied=False,
        )
        self._live.commit(old, old.referee.after_abort(now, PARTNER_REPLACED))
        with self._store.transaction():
            match = self._live.prepare(header, old.loaded, old.referee.opening, {})
            self._store.save_match(match.number, match.header, progress.stored())
        match.referee.adopt(progress, now)
        self._live.begin(match, {})
        return match

    async def _propose(
        self,
        client: Client,
        assignment: StoredAssignment,
        place: int,
        players: list[str],
        *,
        is_practice: bool = False,
    ) -> Proposal:
        task, start = assignment.task, assignment.start_for(place)
        terms = m.Terms(
            game=start.game,
            definition=start.definition,
            level=task.level,
            clock=task.clock,
            practice=is_practice,
        )
        proposal = await self._matchmaking.propose(client, terms, start.moves)
        return proposal.between(
            players,
            round=assignment.round,
            return_match=task.mode == "pairs" and not assignment.puzzle,
            assignment=None if is_practice else assignment.id,
            attempt=None if is_practice else random_code(),
            depth=task.depth,
        )

    def _own(self, client: Client, assignment_id: str) -> tuple[str, StoredAssignment]:
        assignment = self._gradebook.find(assignment_id)
        if client.role != "player" or not client.key or not assignment.is_for(client.key):
            raise ProtocolError("forbidden", "that assignment was not given to you")
        return client.key, assignment

    def _is_handed_in(self, key: str, assignment: StoredAssignment, pairing: str) -> bool:
        attempts = self._gradebook.work(assignment, key).attempts
        return any(attempt.pairing == pairing and not attempt.struck for attempt in attempts)

    def _check_may_attempt(self, key: str, assignment: StoredAssignment) -> None:
        work = self._gradebook.work(assignment, key)
        if work.match:
            raise ProtocolError("bad_request", "you have begun an attempt; finish it first")
        if not work.attempts_left and assignment.closed:
            raise ProtocolError("assignment_closed", "that is closed; the teacher can reopen it")
        if not work.attempts_left:
            raise ProtocolError("no_attempts", "you have no attempt left; the teacher can give one")


def _seatings(assignment: StoredAssignment, names: Sequence[str]) -> Iterator[list[str]]:
    task, waiting = assignment.task, list(names)
    if task.mode == "pairs":
        random.shuffle(waiting)
        while len(waiting) > 1:
            yield [waiting.pop(), waiting.pop()]
    for name in waiting:
        yield [name] if task.mode == "solo" else _with_engine(name, task)


def _with_engine(name: str, task: m.Task) -> list[str]:
    return [name, m.ENGINE] if task.seat == "first" else [m.ENGINE, name]
