"""The option that names the server's database."""

from pathlib import Path
from typing import Annotated

import platformdirs
import typer

Database = Annotated[
    Path | None,
    typer.Option(
        "--db",
        metavar="FILE",
        help="The server's database.",
        show_default="harary.db in your data folder",
    ),
]


def database_path(given: Path | None) -> Path:
    return given or platformdirs.user_data_path("harary", appauthor=False) / "harary.db"
