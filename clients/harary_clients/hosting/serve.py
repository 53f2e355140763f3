"""The process behind `harary serve`: its settings, what it prints, and how it stops."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from harary_clients.hosting.engine_supervisor import engine_command, supervised_engine
from harary_clients.hosting.page import add_page
from harary_engine import HararyError
from harary_engine.errors import quoted
from harary_engine.files import read_bytes
from harary_protocol.errors import ProtocolError
from harary_protocol.server import Limits, Server, running_server
from harary_protocol.server.network import tls_context
from harary_protocol.server.roster import read_roster

# While a thread works out a user's puzzle, each read and write waits this long for its turn.
THREAD_SWITCH_SECONDS = 0.0005
# The usual 700 would have the collector trace the moves of every match several times a turn.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
SPARE_FILES = 256
LARGEST_ROSTER = 64 << 20


@dataclass(frozen=True, kw_only=True)
class ServeOptions:
    host: str
    port: int
    database: Path
    join_code: str | None
    roster: Path | None
    round_name: str | None
    certificate: Path | None
    key: Path | None
    origins: list[str]
    abandon_seconds: float
    engine: bool
    book: Path | None
    new_secrets: bool


def serve_until_stopped(options: ServeOptions) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(KeyboardInterrupt):
        if sys.platform == "win32":
            asyncio.run(_serve(options))
        else:
            import uvloop

            # Under load, the standard loop costs a third more for each move.
            uvloop.run(_serve(options))


async def _serve(options: ServeOptions) -> None:
    limits = Limits(abandon_seconds=options.abandon_seconds)
    names = _roster_names(options.roster) if options.roster else None
    serving = running_server(
        options.host,
        options.port,
        database=options.database,
        limits=limits,
        tls=tls_context(options.certificate, options.key) if options.certificate else None,
        origins=[_origin(url) for url in options.origins],
        configure=partial(_configure, options, names),
    )
    stopped = asyncio.Event()
    if sys.platform != "win32":
        _allow_open_files(limits.connections + SPARE_FILES)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    async with serving as server, AsyncExitStack() as stack:
        if options.engine:
            await stack.enter_async_context(supervised_engine(server, engine_command(options.book)))
        print(_banner(server, options), flush=True)
        await stopped.wait()


def _configure(options: ServeOptions, names: list[str] | None, server: Server) -> None:
    add_page(server)
    accounts = server.accounts
    accounts.configure(join_code=options.join_code, round_name=options.round_name)
    if names is not None:
        accounts.set_roster(names)
    if options.new_secrets:
        accounts.renew_secrets()


def _roster_names(path: Path) -> list[str]:
    try:
        # The roster's own check tells how to save a spreadsheet that is not in UTF-8.
        names = read_roster(read_bytes(path, LARGEST_ROSTER).decode(errors="replace"))
    except ProtocolError as error:
        raise HararyError(f"{path}: {error}") from None
    if not names:
        raise HararyError(f"{path} has no names; to end a roster, use the teacher's view")
    return names


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.netloc:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise HararyError(f"--origin is an address such as https://example.org, not {quoted(url)}")


def _allow_open_files(wanted: int) -> None:
    """macOS allows a process 256 unless it asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(wanted, most) if most > 0 else wanted, most)
            )


def _banner(server: Server, options: ServeOptions) -> str:
    first, *others = server.addresses()
    settings = server.accounts.settings
    facts = [
        *(("Also at", address) for address in others),
        ("Join code", settings.join_code),
        ("Roster", settings.roster and "each student's code is in the teacher's view"),
        ("Round", settings.round),
        ("Clocks", settings.paused and "paused; start them in the teacher's view"),
        ("Bots", f"ws{first.removeprefix('http')}ws"),
        ("Teacher's view", f"{server.page_url}#/teacher/{server.teacher_secret}"),
        ("Teacher's secret", server.teacher_secret),
        ("Engine's secret", server.engine_secret),
        ("Book", options.book),
        ("Database", options.database),
    ]
    lines = [f"  {label + ':':<18}{value}" for label, value in facts if value]
    return "\n".join([f"Serving at {first}", *lines, "Ctrl-C stops it; games go on next time."])
