"""A tournament in the terminal: live on standard error, and the final table on standard output."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from harary_clients.matches.wording import printable
from harary_clients.tournament.folder import REPORT
from harary_clients.tournament.results import HEADINGS, Results

_BAR_WIDTH = 30
_LINES_AROUND_TABLE = 6
# Where standard error is no terminal, a line of progress this often.
_LOG_PERIOD = 10.0


class Progress:
    def __init__(self, live: Live) -> None:
        self.latest: Results | None = None
        self._live = live
        self._began = self._logged = time.monotonic()

    def show(self, results: Results) -> None:
        if self.latest is None:
            # Building and compiling say nothing about how long the games take.
            self._began = self._logged = time.monotonic()
        self.latest = results
        console, status = self._live.console, self._status(results)
        if console.is_terminal:
            line = Table.grid(padding=(0, 1))
            line.add_row(ProgressBar(results.games_planned, results.games, _BAR_WIDTH), status)
            table = standings_table(results, most_rows=max(1, console.height - _LINES_AROUND_TABLE))
            self._live.update(Group(table, str(results.sprt or ""), line), refresh=True)
        elif time.monotonic() >= self._logged + _LOG_PERIOD:
            self._logged = time.monotonic()
            console.print(status, str(results.sprt or ""), soft_wrap=True)

    def _status(self, results: Results) -> str:
        status = f"{results.games} of {results.games_planned} games"
        if played := results.games - results.games_resumed:
            pace = (time.monotonic() - self._began) / played
            left = timedelta(seconds=round(pace * (results.games_planned - results.games)))
            status += f", {'at most' if results.sprt else 'about'} {left} left"
        return status


@contextmanager
def live_progress() -> Iterator[Progress]:
    console = Console(stderr=True, markup=False, highlight=False)
    live = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False)
    with live if console.is_terminal else nullcontext():
        yield Progress(live)


def standings_table(results: Results, most_rows: int | None = None) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in HEADINGS:
        table.add_column(heading, justify="left" if heading == "Player" else "right", no_wrap=True)
    for row in results.rows()[:most_rows]:
        table.add_row(*map(Text, row))
    return table


def print_results(results: Results) -> None:
    # Wide enough that no name is cut short.
    console = Console(markup=False, highlight=False, emoji=False, width=200)
    resumed = f" ({results.games_resumed} from before)" if results.games_resumed else ""
    print(f"{printable(results.title)}, {results.games} games{resumed}\n")
    console.print(standings_table(results))
    print(f"\nRanked by {results.tie_breaks}. Elo has a mean of 0, with 95% intervals.")
    if results.sprt:
        print(results.sprt)
    if results.faults:
        print("\nFaults, with the first of each kind:")
    for fault in results.faults:
        print(f"  {fault.name}, {fault.reason} x{fault.games}: {printable(fault.message)}")
    if results.out:
        print(f"\nThe report is {results.out / REPORT}")
    else:
        print("\nAdd --out DIR to keep the games, with a report that replays them.")
