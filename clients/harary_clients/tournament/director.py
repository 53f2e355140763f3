"""Running a tournament: the schedule's fixtures go out, and records come back to the folder."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from harary_clients.players.logs import FileLog
from harary_clients.system.cluster import open_cluster
from harary_clients.tournament.batches import Batches
from harary_clients.tournament.entrants import Entrant, enrol
from harary_clients.tournament.events import Event, Plan, load_events
from harary_clients.tournament.folder import REPORT, STANDINGS, Folder, open_folder
from harary_clients.tournament.game_runner import GameRunner, open_game_runner
from harary_clients.tournament.report import write_report
from harary_clients.tournament.results import HEADINGS, FaultSummary, Results
from harary_clients.tournament.schedule import Schedule
from harary_clients.tournament.scoreboard import Scoreboard
from harary_clients.tournament.settings import Settings
from harary_clients.tournament.sprt import Sprt
from harary_clients.tournament.standings import TIE_BREAKS, rank_entrants
from harary_engine import HararyError
from harary_engine.cores import usable_cores
from harary_engine.files import write_text
from harary_protocol.messages import Publish, Table
from harary_protocol.records.record import Fixture, TournamentRecord

PROGRESS_PERIOD = 1.0
# A large table is redrawn less often, so as to take only this share of the director's time.
PROGRESS_SHARE = 0.05
_LONGEST_TITLE = 100

OnProgress = Callable[[Results], None]


def run_tournament(settings: Settings, on_progress: OnProgress | None = None) -> Results:
    """Play the games that the output folder does not have yet.

    `on_progress` gets the results so far every second, and at the end even after Ctrl-C.
    """
    return asyncio.run(play_tournament(settings, on_progress))


async def play_tournament(settings: Settings, on_progress: OnProgress | None = None) -> Results:
    """`run_tournament` for where an event loop is running already, as in a notebook."""
    events = load_events(settings)
    entrants = enrol(settings, events)
    _check_entrants(settings, entrants)
    rules = {"game": [event.description() for event in events]} | settings.rules()
    with ExitStack() as stack:
        if (path := settings.out) is None:
            path = stack.enter_context(TemporaryDirectory(prefix="harary-"))
        folder = stack.enter_context(open_folder(Path(path), rules))
        entrants = folder.recognise(entrants)
        director = Director(settings, events, entrants, folder, on_progress or (lambda _: None))
        try:
            await director.play()
        finally:
            results = director.conclude()
    return results


class Director:
    def __init__(
        self,
        settings: Settings,
        events: Sequence[Event],
        entrants: Sequence[Entrant],
        folder: Folder,
        on_progress: OnProgress,
    ) -> None:
        self._settings, self._events, self._entrants = settings, events, entrants
        self._folder, self._on_progress = folder, on_progress
        self._ids = [entrant.id for entrant in entrants]
        self._scoreboard = Scoreboard()
        self._schedule = Schedule(
            settings, self._ids, self._scoreboard, folder.draws, folder.save_header
        )
        log_paths = folder.enter(entrants)
        for record in folder.records():
            self._scoreboard.add(record)
        # Caught up now, so that a run that ends before its first game still reports the old ones.
        stages = self._unfinished_stages()
        self._stages = chain(list(islice(stages, 1)), stages)
        self._logs = {e.id: FileLog(log_paths[e.id]) for e in entrants if not e.is_remote}
        self._games_played = self._pairs_tested = 0
        self._sprt = settings.sprt and Sprt(*settings.sprt, settings.sprt_error)
        self._test_new_pairs()

    async def play(self) -> None:
        if self._settings.scheduler:
            await self._play_on_cluster(self._settings.scheduler)
            return
        remote_pairs = sum(entrant.is_remote for entrant in self._entrants) // 2
        workers = self._settings.concurrency or max(1, usable_cores() - 1, remote_pairs)
        async with open_game_runner(
            self._settings, self._entrants, self._logs, workers
        ) as game_runner:

            async def work(plans: Iterator[Plan]) -> None:
                for plan in plans:
                    self._keep(await game_runner.play(plan))

            await self._play_stages(work, workers, game_runner)

    def conclude(self) -> Results:
        results = self.results()
        if self._settings.out is not None:
            write_text(self._folder.path / STANDINGS, results.csv())
            names = {entrant.id: entrant.name for entrant in self._entrants}
            write_report(self._folder.path / REPORT, results, self._counted_records(), names)
        self._on_progress(results)
        return results

    def results(self) -> Results:
        settings, schedule = self._settings, self._schedule
        games = sum(meeting.games for meeting in schedule.meetings)
        standings = rank_entrants(self._entrants, schedule)
        ids = {entrant.name: entrant.id for entrant in self._entrants}
        titles = "; ".join(event.game.title for event in self._events)
        return Results(
            title=settings.title or f"{settings.format.replace('-', ' ').capitalize()}: {titles}",
            games=games,
            games_planned=games if self._is_decided else schedule.games_planned,
            games_resumed=games - self._games_played,
            standings=standings,
            tie_breaks=TIE_BREAKS[settings.format],
            faults=[
                FaultSummary(
                    line.name, reason, count, self._scoreboard.examples[ids[line.name], reason]
                )
                for line in standings
                for reason, count in Counter(line.faults).most_common()
            ],
            sprt=self._sprt.result() if self._sprt else None,
            rules={"game": [event.game.name for event in self._events]} | settings.rules(),
            out=None if settings.out is None else self._folder.path,
        )

    @property
    def _is_decided(self) -> bool:
        return bool(self._sprt and self._sprt.verdict)

    def _unfinished_stages(self) -> Iterator[Iterator[Fixture]]:
        for fixtures in self._schedule.stages():
            if first := next(fixtures, None):
                yield chain([first], fixtures)

    async def _play_on_cluster(self, address: str) -> None:
        with open_cluster(address) as cluster:
            batches = Batches(cluster, self._settings, self._entrants, self._logs)
            workers = self._settings.concurrency or cluster.slots

            async def work(plans: Iterator[Plan]) -> None:
                while batch := list(islice(plans, min(batches.size, self._share(workers)))):
                    for record in await batches.play(batch):
                        self._keep(record)

            await self._play_stages(work, workers, None)

    def _share(self, workers: int) -> int:
        """Few enough of the games now due that the workers finish at about the same time."""
        return max(1, self._schedule.games_waiting // (2 * workers))

    async def _play_stages(
        self,
        work: Callable[[Iterator[Plan]], Coroutine[None, None, None]],
        workers: int,
        game_runner: GameRunner | None,
    ) -> None:
        async def report_progress() -> None:
            while True:
                began = time.thread_time()
                results = self.results()
                self._on_progress(results)
                pause = max(PROGRESS_PERIOD, (time.thread_time() - began) / PROGRESS_SHARE)
                await _publish(results, game_runner)
                await asyncio.sleep(pause)

        try:
            async with asyncio.TaskGroup() as tasks:
                reporter = tasks.create_task(report_progress())
                for fixtures in self._stages:
                    wanted = takewhile(lambda _: not self._is_decided, fixtures)
                    plans = (self._events[fixture.event].plan(fixture) for fixture in wanted)
                    await asyncio.wait([tasks.create_task(work(plans)) for _ in range(workers)])
                reporter.cancel()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        await _publish(self.results(), game_runner)

    def _keep(self, record: TournamentRecord) -> None:
        self._folder.add(record)
        self._scoreboard.add(record)
        self._games_played += 1
        self._test_new_pairs()

    def _test_new_pairs(self) -> None:
        """Pairs are tested in the order of the schedule, so that a rerun decides alike."""
        while self._sprt and not self._sprt.verdict:
            new, old = self._ids
            opening, event = divmod(self._pairs_tested, len(self._events))
            meeting = self._scoreboard.meeting(0, (new, old))
            first, second = (
                meeting.points_in(Fixture(0, event, opening, seats), new)
                for seats in ((new, old), (old, new))
            )
            if first is None or second is None:
                return
            self._sprt.add_pair(first + second)
            self._pairs_tested += 1

    def _counted_records(self) -> Iterator[TournamentRecord]:
        seen = Scoreboard()
        for record in self._folder.records():
            meeting = self._scoreboard.meeting(record.fixture.round, record.fixture.entrants)
            if meeting in self._schedule.meetings and seen.add(record):
                yield record


async def _publish(results: Results, game_runner: GameRunner | None) -> None:
    if game_runner:
        table = Table(
            title=results.title[:_LONGEST_TITLE],
            status=f"{results.games} of {results.games_planned} games",
            columns=list(HEADINGS),
            rows=results.rows(),
        )
        await game_runner.connection.request(Publish(table=table))


def _check_entrants(settings: Settings, entrants: Sequence[Entrant]) -> None:
    if len(entrants) < 2:
        raise HararyError("a tournament needs two players or more; add one, such as random")
    if settings.sprt and len(entrants) != 2:
        raise HararyError("sprt compares two players: the new version, and then the old")
    if settings.scheduler and any(entrant.is_remote for entrant in entrants):
        raise HararyError("remote players need one server, so they cannot play on a cluster")
    if (settings.rounds or 0) > len(entrants) - 1 + len(entrants) % 2:
        raise HararyError(f"{len(entrants)} players are too few for {settings.rounds} rounds")
