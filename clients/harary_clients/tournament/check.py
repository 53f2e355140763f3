"""Trying bots before a tournament: two games of each kind against the random player."""

import textwrap
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from harary_clients.matches.wording import printable
from harary_clients.players.logs import FileLog
from harary_clients.players.spec import parse_player
from harary_clients.tournament.entrants import Entrant, enrol
from harary_clients.tournament.events import Event, load_events
from harary_clients.tournament.game_runner import GameRunner, open_game_runner
from harary_clients.tournament.settings import Settings
from harary_engine.games import SEATS
from harary_protocol.records.record import Fault, Fixture

SPARRING_PARTNER = Entrant("sparring", "random", parse_player("random:seed=1"))


@dataclass(frozen=True)
class Finding:
    name: str
    games: int
    """Those that it played without a fault."""
    game: str | None = None
    """The game in which it had the fault."""
    fault: Fault | None = None

    def __str__(self) -> str:
        if not self.fault:
            return f"ok      {self.name} played {self.games} games without a fault"
        lines = [self.fault.message, *self.fault.details.expandtabs().splitlines()]
        advice = textwrap.indent("\n".join(map(printable, lines)), " " * 8)
        return f"FAILED  {self.name}: {self.fault.reason} in {self.game}\n{advice}"


async def check_players(settings: Settings) -> AsyncIterator[Finding]:
    """A finding for each local player, under the games and limits of `settings`."""
    settings = replace(settings, url=None, port=None, scheduler=None)
    events = load_events(settings)
    for entrant in enrol(settings, events):
        if entrant.is_remote:
            continue
        with TemporaryDirectory(prefix="harary-") as scratch:
            pair = [entrant, SPARRING_PARTNER]
            logs = {player.id: FileLog(Path(scratch, player.id)) for player in pair}
            async with open_game_runner(settings, pair, logs, concurrency=1) as game_runner:
                finding = await try_entrant(entrant, events, game_runner)
        yield finding


async def try_entrant(entrant: Entrant, events: list[Event], game_runner: GameRunner) -> Finding:
    pair, games = (entrant.id, SPARRING_PARTNER.id), 0
    for number, event in enumerate(events):
        for seats in (pair, pair[::-1]):
            record = await game_runner.play(event.plan(Fixture(0, number, 0, seats)))
            for fault in record.faults:
                if seats[SEATS.index(fault.seat)] == entrant.id and fault.reason != "resign":
                    return Finding(entrant.name, games, record.game, fault)
            games += 1
    return Finding(entrant.name, games)
