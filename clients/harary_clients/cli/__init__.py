"""The `harary` command.

Each module here without a leading underscore is one command: it offers a function of its own
name, or a `typer.Typer` of that name with subcommands. It imports what is slow inside the
function, so that `harary --help` starts at once.
"""

import io
import pkgutil
import sys
from importlib import import_module
from typing import NoReturn

import typer

from harary_engine import HararyError

USER_MISTAKE = 2


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:] or ["--help"]
    try:
        sys.exit(_build_app(arguments[0])(arguments, prog_name="harary", standalone_mode=False))
    except HararyError as error:
        _fail(str(error))
    except typer.TyperException as error:
        _fail(f"{error.format_message()} (see --help)")
    except MemoryError:
        _fail("this machine ran out of memory; give a lower --memory, or a smaller game")
    except typer.Abort:
        sys.exit(1)


def _build_app(requested: str) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_harary)
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]
    for name in [requested] if requested in names else names:
        command = getattr(import_module(f"{__name__}.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _harary() -> None:
    """Play, solve and host generalized tic-tac-toe, river crossings and the Tower of Hanoi."""


def _fail(message: str) -> NoReturn:
    print(f"harary: {message}", file=sys.stderr)
    sys.exit(USER_MISTAKE)
