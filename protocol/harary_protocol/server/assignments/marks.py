"""The teacher's requests about marks: the gradebook, striking, reopening and common mistakes."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from harary_engine.errors import quoted
from harary_engine.games import SEATS, Position, load_game
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server.accounts import Accounts
from harary_protocol.server.analysis import LONGEST_REVIEW, REVIEW_SECONDS
from harary_protocol.server.analysis_queue import AnalysisQueue, QueuedJob
from harary_protocol.server.assignments.gradebook import Gradebook
from harary_protocol.server.assignments.marking import Piece
from harary_protocol.server.client import Client
from harary_protocol.server.live_matches import LiveMatches
from harary_protocol.server.store import Store

POSITIONS_LISTED = 10


class MarksHandlers:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        gradebook: Gradebook,
        live: LiveMatches,
        queue: AnalysisQueue,
    ) -> None:
        self._store, self._accounts, self._gradebook = store, accounts, gradebook
        self._live, self._queue = live, queue
        self._in_review: set[int] = set()

    async def get_marks(self, client: Client, request: m.GetMarks) -> None:
        columns = []
        for column in self._gradebook.columns(request.round):
            columns.append(column)
            await asyncio.sleep(0)
        assignments = self._gradebook.for_teacher(assignment for assignment, _ in columns)
        rows = list(self._gradebook.rows(columns).values())
        client.answer(request, m.Marks(assignments=assignments, rows=rows))

    async def strike(self, client: Client, request: m.Strike) -> None:
        assignment = self._gradebook.find(request.assignment)
        key = self._accounts.known(request.student).key
        made = [attempt.attempt for attempt in self._gradebook.work(assignment, key).attempts]
        chosen = [attempt for attempt in made if request.attempt in (None, attempt)]
        if not chosen:
            raise ProtocolError("bad_request", f"{quoted(request.student)} has no such attempt")
        with self._store.transaction():
            for attempt in chosen:
                self._gradebook.strike(assignment, key, attempt, request.struck)
        client.answer(request, m.Ok())

    async def reopen(self, client: Client, request: m.Reopen) -> None:
        assignment = self._gradebook.find(request.assignment)
        key = self._accounts.known(request.student).key
        if not assignment.is_for(key):
            raise ProtocolError("bad_request", f"{quoted(request.student)} was not given that")
        allowed = len(self._gradebook.work(assignment, key).attempts) + 1
        self._gradebook.save(replace(assignment, reopened=assignment.reopened | {key: allowed}))
        self._live.withhold()
        client.answer(request, m.Ok())

    async def get_mistakes(self, client: Client, request: m.GetMistakes) -> None:
        pieces = self._gradebook.pieces(self._gradebook.find(request.assignment))
        played = [p for p in pieces if p.match and p.match.progress.result and not p.struck]
        reviewed = [piece for piece in played if piece.mistakes is not None]
        for piece in played:
            if piece.mistakes is None and piece.number not in self._in_review:
                self._review(piece)
        names = {player.key: player.name for player in self._store.players()}
        reply = m.Mistakes(
            assignment=request.assignment,
            students=len({piece.player for piece in reviewed}),
            pending=len(played) - len(reviewed),
            positions=await client.throttle.run(partial(hardest_positions, reviewed, names)),
        )
        client.answer(request, reply)

    def _review(self, piece: Piece) -> None:
        def keep(done: m.JobDone) -> None:
            self._in_review.discard(piece.number)
            self._gradebook.save_mistakes(piece, done.findings.mistakes if done.findings else [])

        assert piece.match
        job = m.Job(
            job=0,
            kind="review",
            game=piece.match.header.game,
            definition=piece.match.header.definition,
            moves=_moves(piece),
            seconds=REVIEW_SECONDS,
        )
        self._in_review.add(piece.number)
        self._queue.submit(QueuedJob(job, self, self, keep))


def hardest_positions(reviewed: list[Piece], names: Mapping[str, str]) -> list[m.HardPosition]:
    """A student counts once for a position, however often they went wrong in it."""
    wrong: dict[Position, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    better: dict[Position, str | None] = {}
    for piece in reviewed:
        if not (piece.match and piece.mistakes):
            continue
        header, mistakes = piece.match.header, {each.index: each for each in piece.mistakes}
        position = load_game(header.game, header.definition).start()
        for index, move in enumerate(_moves(piece)):
            is_own = position.game.is_puzzle or position.turn == SEATS[piece.seat]
            if index in mistakes and index >= len(header.opening) and is_own:
                wrong[position][move].add(names[piece.player])
                better[position] = mistakes[index].better
            position = position.play(move)
    students = {position: len(set().union(*by.values())) for position, by in wrong.items()}
    hardest = sorted(wrong, key=lambda position: (-students[position], position.move_count))
    return [
        m.HardPosition(
            game=position.game.name,
            definition=None if position.game.definition is None else dict(position.game.definition),
            moves=position.moves,
            students=students[position],
            wrong=[
                m.WrongMove(move=move, students=sorted(who))
                for move, who in sorted(wrong[position].items(), key=lambda pair: -len(pair[1]))
            ],
            better=better[position],
        )
        for position in hardest[:POSITIONS_LISTED]
    ]


def _moves(piece: Piece) -> list[str]:
    assert piece.match
    lines = piece.match.progress.lines
    return lines[min(piece.seat, len(lines) - 1)].moves[:LONGEST_REVIEW]
