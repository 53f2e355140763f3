"""Loading a roster: telling which listed student is which account, and who has to leave."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import count

from harary_engine.errors import quoted
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server.accounts import Accounts, needs_code, random_code
from harary_protocol.server.assignments.gradebook import Gradebook
from harary_protocol.server.client import Client
from harary_protocol.server.live_matches import LiveMatches
from harary_protocol.server.names import name_key, number_key
from harary_protocol.server.roster import RosterTable
from harary_protocol.server.store import Player, Store

LONGEST_SERIAL = 3
LEAST_LIKENESS = 0.6
NO_CODE = "a roster was loaded, and this was played without a code"


class Enrolment:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        gradebook: Gradebook,
        live: LiveMatches,
        dismiss: Callable[[Client, ProtocolError], None],
    ) -> None:
        self._store, self._accounts, self._gradebook = store, accounts, gradebook
        self._live, self._dismiss = live, dismiss

    async def preview_roster(self, client: Client, request: m.PreviewRoster) -> None:
        preview = m.RosterPreview(rows=[], layout=request.layout, problem=None)
        try:
            table = await client.throttle.run(lambda: RosterTable(request.csv))
            preview.rows = table.first_rows()
            preview.layout = request.layout or table.likeliest_layout()
            self._describe(await client.throttle.run(lambda: table.read(request.layout)), preview)
        except ProtocolError as error:
            preview.problem = str(error)
        client.answer(request, preview)

    def _describe(self, listed: Sequence[m.Listed], preview: m.RosterPreview) -> None:
        players = self._store.players()
        matched = recognised(listed, players)
        for student in listed:
            is_kept = student in matched and matched[student].enrolled
            (preview.kept if is_kept else preview.added).append(student)
        staying = {player.key for player in matched.values()}
        preview.dropped = [
            m.Listed(name=player.plain_name, number=player.number)
            for player in players
            if player.enrolled and player.key not in staying
        ]
        if listed:
            preview.put_out = [client.name or "" for client in self._outsiders(matched.values())]
        doubtful = self._gradebook.with_unverified_work()
        preview.unverified = [s.name for s, player in matched.items() if player.key in doubtful]

    def load(self, listed: Sequence[m.Listed], *, keep_marks: bool = False) -> list[str]:
        """Returns the names of the students whose work without a code is struck."""
        before = set(self._store.players())
        after = enrolled(listed, sorted(before))
        students = [player for player in after if player.enrolled]
        changed = [player for player in after if player not in before]
        unverified = self._gradebook.with_unverified_work()
        doubtful = [student for student in students if student.key in unverified]
        with self._store.transaction():
            for student in doubtful:
                self._gradebook.settle_unverified(student.key, is_theirs=keep_marks)
            self._accounts.save_roster(changed, is_on=bool(listed))
        for player in changed:
            if client := self._accounts.online.get(player.key):
                client.name = player.name
        for client in self._outsiders(students) if listed else ():
            self._dismiss(client, needs_code())
        self._live.withhold()
        if keep_marks:
            return []
        held_by_name = {p.key for p in before if p.token_hash and not p.verified}
        for key in held_by_name.intersection(student.key for student in students):
            for match in self._live.matches_of(key):
                self._live.commit(match, match.referee.after_abort(self._live.now(), NO_CODE))
            self._store.forget_sessions(key)
        return [student.name for student in doubtful]

    def _outsiders(self, students: Iterable[Player]) -> list[Client]:
        welcome = {student.key for student in students if student.verified}
        online = self._accounts.online.items()
        return [client for key, client in online if client.role == "player" and key not in welcome]


def enrolled(listed: Sequence[m.Listed], players: Sequence[Player]) -> list[Player]:
    """Every account as it is once the roster is `listed`. None is lost, and nor is any code."""
    matched, keys = recognised(listed, players), {player.key for player in players}
    namesakes = Counter(name_key(student.name) for student in listed)
    taken: set[str] = set()
    result = []
    for student in listed:
        is_shared = namesakes[name_key(student.name)] > 1
        name = _free_name(student.name, student.number, taken, is_shared=is_shared)
        key = name_key(name)
        player = matched.get(student) or Player(
            f"{key} {random_code()}" if key in keys else key, ""
        )
        result.append(
            player._replace(
                name=name,
                listed_name=student.name,
                number=student.number or player.number,
                code=player.code or random_code(),
                enrolled=True,
                # Whoever used the name without its code may be someone else.
                token_hash=player.token_hash if player.verified else None,
            )
        )
    staying = {player.key for player in matched.values()}
    for player in players:
        if player.key not in staying:
            name = player.name
            if name_key(name) in taken:
                name = _free_name(player.plain_name, player.number, taken, is_shared=True)
            taken.add(name_key(name))
            result.append(player._replace(name=name, enrolled=False))
    return result


def _free_name(name: str, number: str | None, taken: set[str], *, is_shared: bool) -> str:
    """A name that is not yet `taken`, and now is."""
    stem = f"{name} ({number})" if is_shared and number else name
    names = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
    free = next(name for name in names if name_key(name) not in taken)
    taken.add(name_key(free))
    return free


def recognised(listed: Sequence[m.Listed], players: Sequence[Player]) -> dict[m.Listed, Player]:
    """The accounts of the listed students who have one: by the surest evidence first."""
    _refuse_shifted_namesakes(listed, players)
    matched: dict[m.Listed, Player] = {}

    def match_by(
        mark: Callable[[str, str | None], Hashable], fits: Callable[[m.Listed, Player], bool]
    ) -> None:
        """Only where just one student and one account have the mark."""
        used = {player.key for player in matched.values()}
        accounts = defaultdict(list)
        for player in players:
            if player.key not in used:
                accounts[mark(player.plain_name, player.number)].append(player)
        waiting = {s: mark(s.name, s.number) for s in listed if s not in matched}
        claims = Counter(waiting.values())
        for student, own in waiting.items():
            fitting = [player for player in accounts[own] if fits(student, player)] if own else []
            fitting = [player for player in fitting if player.enrolled] or fitting
            if claims[own] == len(fitting) == 1:
                matched[student] = fitting[0]

    match_by(lambda name, number: (name_key(name), number_key(number)), lambda *_: True)
    match_by(lambda _, number: _is_lasting(number) and number_key(number), lambda *_: True)
    match_by(lambda name, _: name_key(name), _may_have_one_number)
    match_by(lambda _, number: number_key(number), _have_like_names)
    return matched


def _refuse_shifted_namesakes(listed: Sequence[m.Listed], players: Sequence[Player]) -> None:
    """If places 3 and 4 become 4 and 5, the new 4 is probably not the old one."""
    before, after = defaultdict(set), defaultdict(set)
    for player in players:
        if player.enrolled and not _is_lasting(player.number):
            before[name_key(player.plain_name)].add(number_key(player.number))
    for student in listed:
        after[name_key(student.name)].add(number_key(student.number))
    for student in listed:
        old, new = before[name_key(student.name)], after[name_key(student.name)]
        if old & new and old - new and new - old:
            raise ProtocolError(
                "bad_request",
                f"the numbers of the students called {quoted(student.name)} have shifted, so it "
                "is unclear who is who; give them the numbers that they had",
            )


def _is_lasting(number: str | None) -> bool:
    """A short number is a place in the class's list, which passes to someone else."""
    return number is not None and len(number) > LONGEST_SERIAL


def _may_have_one_number(student: m.Listed, player: Player) -> bool:
    return not (_is_lasting(student.number) and _is_lasting(player.number))


def _have_like_names(student: m.Listed, player: Player) -> bool:
    names = SequenceMatcher(a=name_key(student.name), b=name_key(player.plain_name))
    return names.ratio() >= LEAST_LIKENESS
