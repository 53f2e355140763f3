"""The stored assignments and the work on them. Marks are worked out afresh from the matches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec import json

from harary_engine.errors import quoted
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server.assignments.marking import HandedIn, Piece, StoredAssignment, work_of
from harary_protocol.server.store import Player, Store, to_json
from harary_protocol.server.stored_match import StoredMatch

Column = dict[str, m.Work]
"""The work on one assignment, by the keys of those who have begun it."""


class Gradebook:
    def __init__(self, store: Store) -> None:
        self._store = store
        rows = store.run("SELECT saved FROM assignments ORDER BY number")
        stored = (json.decode(saved, type=StoredAssignment) for (saved,) in rows)
        self.assignments = {a.id: a for a in stored if not a.deleted}
        """The oldest first."""
        self.changed_for = store.changed_work

    def find(self, assignment_id: str) -> StoredAssignment:
        if assignment := self.assignments.get(assignment_id):
            return assignment
        raise ProtocolError("unknown_assignment", f"there is no assignment {quoted(assignment_id)}")

    def rounds(self) -> list[str]:
        """Those that have a match or an assignment."""
        own = (assignment.round for assignment in self.assignments.values() if assignment.round)
        return list(dict.fromkeys((*self._store.rounds(), *own)))

    def is_assigned(self, family: str) -> bool:
        return any(a.family == family and a.takes_work for a in self.assignments.values())

    def save(self, assignment: StoredAssignment) -> None:
        self.write(assignment)
        self.adopt(assignment)

    def write(self, assignment: StoredAssignment) -> None:
        """The first half of `save`, for a transaction. `adopt` follows if that succeeds."""
        self._store.run(
            "INSERT INTO assignments (id, saved) VALUES (?1, ?2)"
            " ON CONFLICT (id) DO UPDATE SET saved = ?2",
            *(assignment.id, to_json(assignment)),
        )

    def adopt(self, assignment: StoredAssignment) -> None:
        self.assignments[assignment.id] = assignment
        if assignment.deleted:
            del self.assignments[assignment.id]
        self.changed_for.add(None)

    def pieces(self, assignment: StoredAssignment) -> list[Piece]:
        return self._pieces("assignment = ?", assignment.id)

    def work(self, assignment: StoredAssignment, key: str) -> m.Work:
        pieces = self._pieces("assignment = ? AND player = ?", assignment.id, key)
        return work_of(assignment, key, pieces)

    def place(self, assignment: StoredAssignment, key: str) -> int:
        """How many students began before this one."""
        rows = self._store.run(
            "SELECT player FROM work WHERE assignment = ? GROUP BY player ORDER BY min(number)",
            assignment.id,
        )
        return [*rows, (key,)].index((key,))

    def strike(self, assignment: StoredAssignment, key: str, attempt: str, struck: bool) -> None:
        self._store.run(
            "UPDATE work SET struck = ? WHERE assignment = ? AND player = ? AND attempt = ?",
            *(struck, assignment.id, key, attempt),
        )
        self.changed_for.add(key)

    def with_unverified_work(self) -> set[str]:
        """The keys under which work was done without a code."""
        rows = self._store.run("SELECT DISTINCT player FROM work WHERE NOT verified")
        return {key for (key,) in rows}

    def settle_unverified(self, key: str, *, is_theirs: bool) -> None:
        self._store.run(
            "UPDATE work SET verified = 1, struck = struck OR ? WHERE player = ? AND NOT verified",
            *(not is_theirs, key),
        )
        self.changed_for.add(key)

    def save_mistakes(self, piece: Piece, mistakes: list[m.Mistake]) -> None:
        self._store.run(
            "UPDATE work SET mistakes = ? WHERE number = ?", to_json(mistakes), piece.number
        )

    def for_teacher(self, assignments: Iterable[StoredAssignment]) -> list[m.Assignment]:
        names = {player.key: player.name for player in self._store.players()}
        return [
            _shown(a, students=None if a.students is None else [names[k] for k in a.students])
            for a in assignments
        ]

    def for_student(self, key: str) -> list[m.Assignment]:
        theirs = [a for a in self.assignments.values() if a.is_for(key)]
        return [_shown(assignment, work=self.work(assignment, key)) for assignment in theirs]

    def columns(self, round_name: str | None) -> Iterator[tuple[StoredAssignment, Column]]:
        """One at a time, so that the server can attend to others between them."""
        for assignment in list(self.assignments.values()):
            if round_name in (None, assignment.round):
                by_player = defaultdict(list)
                for piece in self.pieces(assignment):
                    by_player[piece.player].append(piece)
                yield assignment, {k: work_of(assignment, k, own) for k, own in by_player.items()}

    def rows(self, columns: list[tuple[StoredAssignment, Column]]) -> dict[Player, m.MarksRow]:
        settings = self._store.settings()
        has_roster = bool(settings and settings.roster)
        involved = {key for a, column in columns for key in (*column, *(a.students or ()))}
        students = [
            player
            for player in self._store.players()
            if player.key in involved
            or (player.enrolled if has_roster else player.attends and not player.removed)
        ]
        # By length first, so that 9 comes before 10.
        students.sort(key=lambda s: (s.number is None, len(s.number or ""), s.number or ""))
        return {student: _row(student, columns) for student in students}

    def _pieces(self, condition: str, *values: object) -> list[Piece]:
        rows = self._store.run(
            "SELECT work.number, player, attempt, struck, handed_in, mistakes,"
            " header, coalesce(saved, progress), ended"
            " FROM work LEFT JOIN matches ON match = matches.number"
            f" LEFT JOIN unfinished ON match = unfinished.number WHERE {condition}"
            " ORDER BY work.number",
            *values,
        )
        return [
            Piece(
                *(number, player, attempt, bool(struck)),
                StoredMatch.decoded(*match) if match[0] else None,
                json.decode(handed_in, type=HandedIn) if handed_in else None,
                json.decode(mistakes, type=list[m.Mistake]) if mistakes else None,
            )
            for number, player, attempt, struck, handed_in, mistakes, *match in rows
        ]


def _shown(
    assignment: StoredAssignment, students: list[str] | None = None, work: m.Work | None = None
) -> m.Assignment:
    return m.Assignment(
        assignment=assignment.id,
        task=assignment.task,
        puzzle=assignment.puzzle,
        created=assignment.created,
        round=assignment.round,
        deadline=assignment.deadline,
        open=not assignment.closed,
        students=students,
        positions=len(assignment.drawn) or None,
        work=work,
    )


def _row(
    student: Player, columns: Iterable[tuple[StoredAssignment, Mapping[str, m.Work]]]
) -> m.MarksRow:
    key = student.key
    work = [
        column.get(key) or work_of(assignment, key, ()) if assignment.is_for(key) else None
        for assignment, column in columns
    ]
    total = sum(cell.mark or 0.0 for cell in work if cell)
    return m.MarksRow(name=student.name, number=student.number, work=work, total=total)
