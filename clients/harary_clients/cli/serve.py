"""`harary serve`."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

from typer import Option

from harary_clients.cli.shared.database import Database, database_path
from harary_clients.cli.shared.match_options import Book
from harary_clients.hosting.engine_supervisor import engine_command
from harary_clients.hosting.page import add_page
from harary_clients.hosting.serve import serve_until_stopped
from harary_clients.players.builtin import check_engine_files
from harary_engine import HararyError
from harary_engine.errors import quoted
from harary_engine.files import read_bytes
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import Configure, Listed
from harary_protocol.server import Limits, Server, running_server
from harary_protocol.server.network import tls_context
from harary_protocol.server.roster import RosterTable

LARGEST_ROSTER = 64 << 20


def serve(
    host: Annotated[
        str, Option(help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    db: Database = None,
    join_code: Annotated[
        str | None, Option(help="What a newcomer must give. It is kept; '' ends that.")
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="A CSV of names; each gets a code.")
    ] = None,
    name_column: Annotated[
        list[str] | None,
        Option(metavar="HEADING", help="The roster's column of names; repeat it to join several."),
    ] = None,
    id_column: Annotated[
        str | None, Option(metavar="HEADING", help="The roster's column of students' numbers.")
    ] = None,
    keep_marks: Annotated[
        bool, Option("--keep-marks", help="Count the work that its students did without a code.")
    ] = False,
    round_name: Annotated[
        str | None, Option("--round", help="The round that new matches belong to.")
    ] = None,
    cert: Annotated[
        Path | None, Option(metavar="FILE", help="A TLS certificate, in PEM format.")
    ] = None,
    key: Annotated[Path | None, Option(metavar="FILE", help="Its private key.")] = None,
    origin: Annotated[
        list[str] | None,
        Option(metavar="URL", help="The page's address behind a proxy or a tunnel."),
    ] = None,
    abandon_after: Annotated[
        float, Option(metavar="SECONDS", help="End an unclocked game that waits this long.")
    ] = 1800,
    engine: Annotated[bool, Option(help="Start an engine on this machine.")] = True,
    book: Book = None,
    network: Annotated[
        Path | None, Option(metavar="FILE", help="A network from harary train, for the engine.")
    ] = None,
    new_secrets: Annotated[
        bool, Option("--new-secrets", help="Replace the teacher's and the engine's secrets.")
    ] = False,
) -> None:
    """Host games: the page, the websocket protocol, and the engine."""
    if key and not cert:
        raise HararyError("--key needs --cert, the certificate that it belongs to")
    if not abandon_after > 0:
        raise HararyError(f"--abandon-after must be more than 0 seconds, not {abandon_after}")
    if (book or network) and not engine:
        flag = "--book" if book else "--network"
        raise HararyError(f"{flag} is for this machine's engine; leave out --no-engine")
    check_engine_files(book, network)
    if (name_column or id_column is not None or keep_marks) and not roster:
        raise HararyError("--name-column, --id-column and --keep-marks need a --roster")
    students = _students(roster, name_column or [], id_column) if roster else None
    database = database_path(db)

    def configure(server: Server) -> None:
        add_page(server)
        server.accounts.configure(Configure(join_code=join_code, round=round_name))
        if students and (struck := server.router.enrolment.load(students, keep_marks=keep_marks)):
            notice = "Work done without a code is struck; the gradebook can put it back"
            print(f"{notice}: {', '.join(struck)}", file=sys.stderr)
        if new_secrets:
            server.accounts.renew_secrets()

    serving = running_server(
        host,
        port,
        database=database,
        limits=Limits(abandon_seconds=abandon_after),
        tls=tls_context(cert, key) if cert else None,
        origins=[_origin(url) for url in origin or []],
        configure=configure,
    )
    announce = partial(_print_banner, book=book, network=network, database=database)
    serve_until_stopped(serving, engine_command(book, network) if engine else None, announce)


def _students(path: Path, name_headings: list[str], id_heading: str | None) -> list[Listed]:
    try:
        # The roster's own check tells how to save a spreadsheet that is not in UTF-8.
        table = RosterTable(read_bytes(path, LARGEST_ROSTER).decode(errors="replace"))
        students = table.read_columns(name_headings, id_heading)
    except ProtocolError as error:
        raise HararyError(f"{path}: {error}") from None
    if not students:
        raise HararyError(f"{path} has no names; to end a roster, use the teacher's view")
    return students


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.netloc:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise HararyError(f"--origin is an address such as https://example.org, not {quoted(url)}")


def _game_of(network: Path) -> str:
    from harary_engine.search.network.files import read_network

    return read_network(network).game


def _print_banner(server: Server, book: Path | None, network: Path | None, database: Path) -> None:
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
        ("Book", book),
        ("Network", network and f"{network}, trained for {_game_of(network)}"),
        ("Database", database),
    ]
    lines = [f"  {label + ':':<18}{value}" for label, value in facts if value]
    print(f"Serving at {first}", *lines, sep="\n")
    print("Ctrl-C stops it; games go on next time.", flush=True)
