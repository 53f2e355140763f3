"""Setting, changing and closing assignments, and keeping their followers up to date."""

import time
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from harary_engine.games.integers import json_safe
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server.accounts import Accounts, random_code
from harary_protocol.server.analysis_queue import AnalysisQueue, QueuedJob
from harary_protocol.server.assignments.attempts import Attempts, Later
from harary_protocol.server.assignments.gradebook import Gradebook
from harary_protocol.server.assignments.marking import StoredAssignment
from harary_protocol.server.assignments.tasks import checked_task
from harary_protocol.server.client import Client
from harary_protocol.server.live_matches import LiveMatches

# Some are spare, for latecomers.
LEAST_DRAWN, SPARE_DRAWN, MOST_DRAWN = 40, 10, 200
DRAWING_SECONDS = 20.0
OPTIMUM_SECONDS = 5.0
# A large class is sent its lists a few at a time, so that no move waits behind them.
LONGEST_SENDING_SECONDS = 0.04
CLOSED = "the assignment was closed"


class AssignmentHandlers:
    def __init__(
        self,
        accounts: Accounts,
        gradebook: Gradebook,
        live: LiveMatches,
        attempts: Attempts,
        queue: AnalysisQueue,
        later: Later,
    ) -> None:
        self._accounts, self._gradebook = accounts, gradebook
        self._live, self._attempts, self._queue, self._later = live, attempts, queue, later
        self._followers: set[Client] = set()
        self._out_of_date: dict[Client, None] = {}

    async def get_assignments(self, client: Client, request: m.GetAssignments) -> None:
        self.leave(client)
        if request.follow:
            self._followers.add(client)
        client.answer(request, self._list_for(client))

    def leave(self, client: Client) -> None:
        self._followers.discard(client)
        self._out_of_date.pop(client, None)

    def send_changes(self) -> None:
        changed = self._gradebook.changed_for
        if changed:
            self._end_reopenings()
            for client in self._followers:
                if client.role == "teacher" or not changed.isdisjoint((None, client.key)):
                    self._out_of_date[client] = None
            changed.clear()
        ends = time.monotonic() + LONGEST_SENDING_SECONDS
        while self._out_of_date and time.monotonic() < ends:
            client = next(iter(self._out_of_date))
            del self._out_of_date[client]
            client.send(self._list_for(client))

    def _list_for(self, client: Client) -> m.Assignments:
        if client.role == "teacher":
            listed = self._gradebook.for_teacher(self._gradebook.assignments.values())
        else:
            listed = self._gradebook.for_student(client.key or "")
        return m.Assignments(assignments=listed[::-1])

    async def assign(self, client: Client, request: m.Assign) -> None:
        task = m.Task(
            game=request.game,
            definition=request.definition,
            mode=request.pairing,
            seat=request.seat,
            level=request.level,
            clock=request.clock,
        )
        assignment = await self._drafted(client, task, request.players)
        if request.players is None:
            names = self._present(assignment)
        else:
            names = list(dict.fromkeys(self._accounts.find(n).name or "" for n in request.players))
        if not names:
            raise ProtocolError("unknown_player", "no students are connected")
        matches = await self._attempts.start_all(
            client, assignment, names, is_practice=request.practice
        )
        if not request.practice:
            self._ask_for_optimum(assignment)
        summaries = [match.header.summary(match.referee.progress.result) for match in matches]
        client.answer(request, m.Matches(matches=summaries))

    async def set_assignment(self, client: Client, request: m.SetAssignment) -> None:
        assignment = await self._drafted(client, request.task, request.students)
        assignment = replace(assignment, deadline=_in_future(request.deadline))
        if assignment.task.depth:
            self._later(client, request, self._draw_and_set(client, request, assignment))
        else:
            await self._set(client, request, assignment)

    async def _drafted(
        self, client: Client, task: m.Task, students: list[str] | None
    ) -> StoredAssignment:
        if students == []:
            raise ProtocolError("unknown_player", "no students are chosen")
        task, game, opening_cost = await client.throttle.run(partial(checked_task, task))
        return StoredAssignment(
            id=random_code(),
            task=task,
            family="board" if game.family == "plane" else game.family,
            puzzle=game.is_puzzle,
            opening_cost=opening_cost,
            created=time.time(),
            round=self._accounts.settings.round,
            students=None if students is None else self._keys(students),
        )

    async def _draw_and_set(
        self, client: Client, request: m.SetAssignment, assignment: StoredAssignment
    ) -> None:
        if not self._live.engines:
            raise ProtocolError("analysis_failed", "no engine is connected to draw the positions")
        students = assignment.students or self._gradebook.rows([])
        count = min(max(len(students) + SPARE_DRAWN, LEAST_DRAWN), MOST_DRAWN)
        job = m.DrawJob(job=0, task=assignment.task, count=count, seconds=DRAWING_SECONDS)
        done = await self._queue.ask(job, m.DrawJob)
        if not done.drawn:
            raise ProtocolError("analysis_failed", done.error or "the engine found nothing")
        optimum = assignment.task.depth if assignment.puzzle else None
        await self._set(
            client, request, replace(assignment, drawn=tuple(done.drawn), optimum=optimum)
        )

    async def _set(
        self, client: Client, request: m.SetAssignment, assignment: StoredAssignment
    ) -> None:
        mode = assignment.task.mode
        begins_now = mode == "pairs" or (request.start and mode != "pairing")
        names = self._present(assignment) if begins_now else []
        await self._attempts.start_all(client, assignment, names)
        self._ask_for_optimum(assignment)
        self._answer(client, request, assignment)

    def _present(self, assignment: StoredAssignment) -> list[str]:
        return [
            client.name or ""
            for key, client in self._accounts.online.items()
            if client.role == "player" and not client.accepts and assignment.is_for(key)
        ]

    def _keys(self, names: Iterable[str], earlier: tuple[str, ...] = ()) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*earlier, *(self._accounts.known(n).key for n in names))))

    def _answer(self, client: Client, request: m.Request, assignment: StoredAssignment) -> None:
        [shown] = self._gradebook.for_teacher([assignment])
        client.answer(request, m.AssignmentInfo(assignment=shown))

    async def change_assignment(self, client: Client, request: m.ChangeAssignment) -> None:
        assignment = self._gradebook.find(request.assignment)
        if request.title is not None and request.title.strip():
            task = replace(assignment.task, title=request.title.strip())
            assignment = replace(assignment, task=task)
        if request.students is not None and assignment.students is not None:
            students = self._keys(request.students, assignment.students)
            assignment = replace(assignment, students=students)
        if request.deadline is not None:
            assignment = replace(assignment, deadline=_in_future(request.deadline))
        if request.open:
            deadline = None if _is_due(assignment) else assignment.deadline
            assignment = replace(assignment, closed=False, deadline=deadline)
        if request.open is False:
            assignment = self._close(assignment)
        else:
            self._gradebook.save(assignment)
            self._live.withhold()
        self._answer(client, request, assignment)

    async def delete_assignment(self, client: Client, request: m.DeleteAssignment) -> None:
        self._close(replace(self._gradebook.find(request.assignment), deleted=True))
        client.answer(request, m.Ok())

    def close_those_due(self) -> None:
        for assignment in list(self._gradebook.assignments.values()):
            if _is_due(assignment) and not assignment.closed:
                self._close(assignment)

    def _close(self, assignment: StoredAssignment) -> StoredAssignment:
        """The matches go first, so that none is left to count if the server stops half way."""
        self._live.flush()
        for match in list(self._live.matches.values()):
            if match.header.assignment == assignment.id:
                self._live.commit(match, match.referee.after_abort(self._live.now(), CLOSED))
        assignment = replace(assignment, closed=True, reopened={})
        self._gradebook.save(assignment)
        return assignment

    def _end_reopenings(self) -> None:
        """Once the last extra attempt is over, the answers need not be secret."""
        for assignment in list(self._gradebook.assignments.values()):
            if assignment.closed and assignment.reopened:
                work = (self._gradebook.work(assignment, key) for key in assignment.reopened)
                if not any(own.attempts_left or own.match for own in work):
                    self._gradebook.save(replace(assignment, reopened={}))

    def resume(self) -> None:
        """Catch up on what fell due, or was left undone, while no server ran."""
        self.close_those_due()
        for assignment in self._gradebook.assignments.values():
            if assignment.takes_work:
                self._ask_for_optimum(assignment)

    def _ask_for_optimum(self, assignment: StoredAssignment) -> None:
        if not assignment.puzzle or assignment.optimum is not None:
            return
        task = assignment.task
        job = m.Job(
            job=0,
            kind="solve",
            game=task.game,
            definition=task.definition,
            moves=task.moves,
            seconds=OPTIMUM_SECONDS,
        )
        self._queue.submit(QueuedJob(job, self, self, partial(self._optimum_found, assignment.id)))

    def _optimum_found(self, assignment_id: str, done: m.JobDone) -> None:
        assignment, found = self._gradebook.assignments.get(assignment_id), done.findings
        if assignment and found and found.optimal and found.length is not None:
            optimum = json_safe(assignment.opening_cost + int(found.length))
            self._gradebook.save(replace(assignment, optimum=optimum))


def _is_due(assignment: StoredAssignment) -> bool:
    return assignment.deadline is not None and assignment.deadline <= time.time()


def _in_future(deadline: float | None) -> float | None:
    if deadline and deadline <= time.time():
        raise ProtocolError("bad_request", "that deadline has passed; choose a later one")
    return deadline or None
