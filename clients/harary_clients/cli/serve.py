"""`harary serve`."""

from pathlib import Path
from typing import Annotated

import typer

from harary_clients.cli.shared.database import Database, database_path
from harary_clients.cli.shared.match_options import Book
from harary_clients.hosting.serve import ServeOptions, serve_until_stopped
from harary_engine import HararyError
from harary_engine.play.book import open_book


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    db: Database = None,
    join_code: Annotated[
        str | None, typer.Option(help="What a newcomer must give. It is kept; '' ends that.")
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A CSV of names; each gets a code.")
    ] = None,
    round_name: Annotated[
        str | None, typer.Option("--round", help="The round that new matches belong to.")
    ] = None,
    cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TLS certificate, in PEM format.")
    ] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="Its private key.")] = None,
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="The page's address behind a proxy or a tunnel."),
    ] = None,
    abandon_after: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="End an unclocked game that waits this long."),
    ] = 1800,
    engine: Annotated[bool, typer.Option(help="Start an engine on this machine.")] = True,
    book: Book = None,
    new_secrets: Annotated[
        bool, typer.Option("--new-secrets", help="Replace the teacher's and the engine's secrets.")
    ] = False,
) -> None:
    """Host games: the page, the websocket protocol, and the engine."""

    if key and not cert:
        raise HararyError("--key needs --cert, the certificate that it belongs to")
    if not abandon_after > 0:
        raise HararyError(f"--abandon-after must be more than 0 seconds, not {abandon_after}")
    if book and not engine:
        raise HararyError("--book is for this machine's engine; leave out --no-engine")
    if book:
        open_book(book)  # A fault in it is told now, not by an engine that keeps ending.
    options = ServeOptions(
        host=host,
        port=port,
        database=database_path(db),
        join_code=join_code,
        roster=roster,
        round_name=round_name,
        certificate=cert,
        key=key,
        origins=origin or [],
        abandon_seconds=abandon_after,
        engine=engine,
        book=book,
        new_secrets=new_secrets,
    )
    serve_until_stopped(options)
