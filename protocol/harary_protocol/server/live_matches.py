"""The unfinished matches: beginning them, storing each change, and seating who comes and goes."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf

from msgspec.structs import replace

from harary_engine.errors import quoted
from harary_engine.games import SEATS, HararyError
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import RequestId, Result
from harary_protocol.records.record import ABORTED
from harary_protocol.server.accounts import Accounts, random_code
from harary_protocol.server.client import Client
from harary_protocol.server.clocks import GameTime
from harary_protocol.server.database import StorageError
from harary_protocol.server.game_cache import GameCache, LoadedGame
from harary_protocol.server.limits import Limits
from harary_protocol.server.match import NO_CAUSE, Cause, Match
from harary_protocol.server.referee import Line, Progress, Referee
from harary_protocol.server.secrecy import Secrecy
from harary_protocol.server.store import Store
from harary_protocol.server.stored_match import PLAYING, MatchHeader, StoredMatch
from harary_protocol.server.throttle import PLAYER_THREADS, Throttle

logger = logging.getLogger("harary.server")

MATCH_ID_LENGTH = 10
DIRECTOR_LEFT = "the director left"
GIVES_ANSWERS = "the engine's moves could give an assignment away"
NO_RETURN_MATCH_AFTER = (ABORTED, "abandoned", "removed")

Changes = dict[Match, tuple[Progress, Cause]]
Asked = Mapping[Client, RequestId | None]
"""The clients who are owed an answer, each with the `id` of its request."""


class LiveMatches:
    def __init__(
        self,
        store: Store,
        accounts: Accounts,
        games: GameCache,
        limits: Limits,
        secrecy: Secrecy,
        on_send_start: Callable[[Client, Match], None],
    ) -> None:
        self._store, self._accounts, self._games, self._limits = store, accounts, games, limits
        self._on_send_start, self.secrecy = on_send_start, secrecy
        self._time = GameTime(time.monotonic())
        self._by_player: dict[str, dict[str, Match]] = {}
        self._storage_failed = False
        self.matches: dict[str, Match] = {}
        self._staged: Changes = {}
        self.engines: list[Client] = []

    def now(self) -> float:
        return self._time.at(time.monotonic())

    def matches_of(self, key: str | None) -> list[Match]:
        return list(self._by_player.get(key or "", {}).values())

    def holds_name(self, key: str) -> bool:
        return bool(self.holding_name(key))

    def holding_name(self, key: str) -> list[Match]:
        """An assignment may wait for days, and its student come back at another computer."""
        patience = self._limits.abandon_seconds or inf

        def is_at_work(match: Match) -> bool:
            is_playing = match.referee.line(match.seat_of[key]).status == PLAYING
            return is_playing and match.referee.idle_seconds(self.now()) < patience

        return [m for m in self.matches_of(key) if not m.header.assignment or is_at_work(m)]

    def unfinished(self, match_id: str) -> Match:
        if match := self.matches.get(match_id):
            return match
        self.stored(match_id)
        raise ProtocolError("match_over", "the match is over")

    def ready_for_move(self, match_id: str) -> Match:
        if self.matches.get(match_id) in self._staged:
            self.flush()
        return self.unfinished(match_id)

    def stored(self, match_id: str) -> StoredMatch:
        stored = self._store.match(match_id)
        if stored is None:
            raise ProtocolError("unknown_match", f"there is no match {quoted(match_id)}")
        return stored

    async def find(self, match_id: str, client: Client) -> Match:
        """An unfinished match, or a finished one with `client` in its old seat."""
        self._accounts.check_may_look(client)
        match = self.matches.get(match_id)
        if match is None:
            match = await self._rebuilt(self.stored(match_id), client.throttle)
            if client.key in match.seat_of:
                match.holders[match.seat_of[client.key]] = client
        if client not in match.holders:
            self.secrecy.check(client, match.loaded.game.family)
        return match

    async def restore(self) -> None:
        """Take up the matches that the last server left, with the clocks waiting for players."""
        for number, stored in self._store.unfinished():
            try:
                if stored.header.tied:
                    raise HararyError(DIRECTOR_LEFT)
                match = await self._rebuilt(stored, Throttle(PLAYER_THREADS, is_trusted=True))
            except HararyError as error:
                stored.progress.result = Result(winner=None, reason=ABORTED, detail=str(error))
                self._store.save_match(number, stored.header, stored.progress)
                continue
            match.number, match.excused = number, set(match.referee.seats)
            self._add(match)

    async def _rebuilt(self, stored: StoredMatch, throttle: Throttle) -> Match:
        header = stored.header
        loaded = await self._games.load(header.game, header.definition, throttle)
        opening = await loaded.line_after(header.opening, throttle)
        lines = [await loaded.line_after(x.moves, throttle, opening) for x in stored.progress.lines]
        progress = Progress.restored(stored.progress, lines)
        # These are the same as the stored ones, but shared with the game.
        header = replace(header, opening=tuple(opening.moves), definition=loaded.definition)
        referee = Referee(header, opening, self.now(), self._limits.abandon_seconds, progress)
        return Match(referee, loaded, self.secrecy)

    def prepare(
        self, header: MatchHeader, loaded: LoadedGame, opening: Line, asked: Asked
    ) -> Match:
        """Store a new match, which `begin` then opens."""
        owners = {seat: self._accounts.key_of(name) for seat, name in header.account_names.items()}
        keys = header.keys or tuple(map(owners.get, range(len(header.players))))
        header = replace(header, match=random_code(MATCH_ID_LENGTH), started=time.time(), keys=keys)
        referee = Referee(header, opening, self.now(), self._limits.abandon_seconds)
        requests = {c.key: given for c, given in asked.items() if c.key and given is not None}
        number = self._store.add_match(header, referee.progress.stored(), requests)
        return Match(referee, loaded, self.secrecy, number)

    def begin(self, match: Match, asked: Asked) -> None:
        for key, seat in match.seat_of.items():
            match.seat_player(seat, self._accounts.online.get(key), is_new=True)
        for hosted in match.header.hosted:
            match.holders[SEATS.index(hosted)] = match.director
        self._seat_engine(match)
        self._add(match)
        for client in dict(match.viewers()):
            self.send_start(client, match, asked.get(client))
        if match.is_over:
            self._remove(match)

    def send_start(self, client: Client, match: Match, request_id: RequestId | None = None) -> None:
        if not match.hides_optimum_from(client):
            self._on_send_start(client, match)
        match.send_start(client, self.now(), request_id)

    def commit(self, match: Match, progress: Progress, cause: Cause = NO_CAUSE) -> None:
        """Store a change; only then adopt it and tell everyone."""
        self._commit_all({match: (progress, cause)})

    def commit_soon(self, match: Match, progress: Progress, cause: Cause) -> None:
        """`commit` with the other moves that have just arrived, in one transaction.

        Call `flush` before working out any further change to this match.
        """
        if not self._staged:
            asyncio.get_running_loop().call_soon(self.flush)
        self._staged[match] = progress, cause

    def flush(self) -> None:
        changes, self._staged = self._staged, {}
        try:
            if changes:
                self._commit_all(changes)
        except StorageError as error:
            self.suspend(error)
            for match, (_, cause) in changes.items():
                if cause.asker:
                    cause.asker.send(error.reply(cause.request_id, match.id))

    def _commit_all(self, changes: Changes) -> None:
        return_matches = []
        with self._store.transaction():
            for match, (progress, _) in changes.items():
                header, result = match.header, progress.result
                self._store.save_match(match.number, header, progress.stored())
                if result and header.return_match and result.reason not in NO_RETURN_MATCH_AFTER:
                    players, keys = header.players[::-1], header.keys[::-1]
                    swapped = replace(header, players=players, keys=keys, return_match=False)
                    return_matches.append(
                        self.prepare(swapped, match.loaded, match.referee.opening, {})
                    )
        for match, (progress, cause) in changes.items():
            now = self.now()
            match.referee.adopt(progress, now)
            match.send_state(match.viewers(), now, cause)
            if progress.result:
                self._remove(match)
        for return_match in return_matches:
            self.begin(return_match, {})

    def tick(self) -> None:
        # A move that came before the last tick has been read by now, so none is overlooked.
        settled = self._time.at_last_tick
        self._time.tick(time.monotonic())
        self.flush()
        for match in [m for m in self.matches.values() if m.referee.deadline < settled]:
            if not match.requests.is_busy:
                self._run_out(match, settled)

    def _run_out(self, match: Match, now: float) -> None:
        referee = match.referee
        seat = referee.next_to_run_out()
        if seat in match.unready and not referee.is_race:
            self.commit(match, referee.after_abort(now, "a player never opened the game"))
        else:
            self.commit(match, referee.after_running_out(seat, now), Cause(seat))

    def set_ready(self, match: Match, seat: int) -> None:
        if seat in match.unready:
            match.unready.remove(seat)
            self._hold(match)
            # A bot would think about its move again for each state that it is sent.
            told = [
                (client, own)
                for client, own in match.viewers()
                if own not in match.referee.on_turn or client.wants("ready")
            ]
            match.send_state(told, self.now())

    def arrive(self, client: Client) -> None:
        """Give a player or an engine the seats that are waiting for it."""
        if client.role == "engine":
            self.engines.append(client)
            self._reseat_engines()
        for match in self.matches_of(client.key):
            match.seat_player(match.seat_of[client.key or ""], client, is_new=False)
            self._update_clocks(match, but=client)
            self.send_start(client, match)

    def leave(self, client: Client) -> None:
        self.flush()
        if client in self.engines:
            self.engines.remove(client)
        for match in list(self.matches.values()):
            match.watchers.discard(client)
            for seat in match.referee.seats:
                if match.holders[seat] is client:
                    match.holders[seat] = None
                    if match.header.is_engine(seat):
                        match.referee.refund(seat, self.now())
            if match.director is client:
                match.director = None
        if client.role == "engine":
            self._reseat_engines()
        if client.role == "teacher":
            self._abort_undirected()

    def withhold(self) -> None:
        """Once the class is closed or answers are secret, end what could not now be begun."""
        self.flush()
        for match in list(self.matches.values()):
            family = match.loaded.game.family
            match.watchers -= {
                watcher
                for watcher in match.watchers
                if self._accounts.is_stranger(watcher) or self.secrecy.withholds(watcher, family)
            }
            is_teachers = any(holder and holder.role == "teacher" for holder in match.holders)
            is_set = match.header.assignment or match.director or is_teachers
            if match.header.level and not is_set and self.secrecy.covers(family):
                self.commit(match, match.referee.after_abort(self.now(), GIVES_ANSWERS))

    def confirm_seen(self, client: Client, match_id: str) -> None:
        """Once the end of a match has reached a player, a reconnection does not repeat it."""

        def mark() -> None:
            with suppress(StorageError):
                self._store.mark_seen(client.key or "", match_id)

        client.when_read(mark)

    def update_all_clocks(self) -> None:
        for match in self.matches.values():
            self._update_clocks(match)

    def suspend(self, error: StorageError) -> None:
        """Nobody can move while nothing can be stored, so nobody's time may run."""
        if not self._storage_failed:
            logger.error("%s. Nothing is lost, and the clocks are stopped until then.", error)
            self._storage_failed = True
            for match in self.matches.values():
                self._hold(match)

    def try_to_resume(self) -> None:
        if not self._storage_failed:
            return
        self._store.probe()
        logger.warning("The database can be written again, and play goes on.")
        self._storage_failed = False
        self._abort_undirected()
        for match in self.matches.values():
            self._hold(match)
            match.send_state(match.viewers(), self.now())

    def _abort_undirected(self) -> None:
        for match in [m for m in self.matches.values() if m.header.tied and not m.director]:
            self.commit(match, match.referee.after_abort(self.now(), DIRECTOR_LEFT))

    def _reseat_engines(self) -> None:
        for match in self.matches.values():
            if match.header.level is None:
                continue
            engine = self._seat_engine(match)
            self._update_clocks(match, but=engine)
            if engine:
                self.send_start(engine, match)

    def _seat_engine(self, match: Match) -> Client | None:
        """Fill an empty engine's seat with the least busy engine, or else excuse it."""
        for seat in match.referee.seats:
            if match.header.is_engine(seat) and match.holders[seat] is None:
                if not self.engines:
                    match.excused.add(seat)
                    return None
                load = Counter(holder for m in self.matches.values() for holder in m.holders)
                match.holders[seat] = min(self.engines, key=load.__getitem__)
                match.excused.discard(seat)
                return match.holders[seat]
        return None

    def _update_clocks(self, match: Match, but: Client | None = None) -> None:
        running = match.referee.running
        self._hold(match)
        if match.referee.running != running:
            match.send_state(
                [viewer for viewer in match.viewers() if viewer[0] is not but], self.now()
            )

    def _hold(self, match: Match) -> None:
        paused = self._accounts.settings.paused or self._storage_failed
        match.referee.hold(self.now(), paused=paused, excused=match.excused | match.unready)

    def _add(self, match: Match) -> None:
        self._hold(match)
        self.matches[match.id] = match
        for key in match.seat_of:
            self._by_player.setdefault(key, {})[match.id] = match

    def _remove(self, match: Match) -> None:
        del self.matches[match.id]
        for key, seat in match.seat_of.items():
            del self._by_player[key][match.id]
            if not self._by_player[key]:
                del self._by_player[key]
            if holder := match.holders[seat]:
                self.confirm_seen(holder, match.id)
