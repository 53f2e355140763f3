"""Running an author's Python file to get its bot."""

import sys
from contextvars import ContextVar
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from harary_clients.players.python.bot import Bot, as_bot
from harary_clients.players.python.errors import BotError, one_line, own_traceback
from harary_clients.players.python.finding import find_bot

_handed_over: ContextVar[list[object] | None] = ContextVar("handed_over", default=None)


def load_bot(path: Path) -> Bot:
    """Run the file as a module, and make the bot that it offers."""
    if not path.is_file():
        raise BotError(f"there is no file {path}")
    handed_over: list[object] = []
    reset_token = _handed_over.set(handed_over)
    try:
        module = _import_file(path)
        return as_bot(handed_over[0] if handed_over else find_bot(module, path))
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        raise BotError(f"{path} did not load: {one_line(error)}", own_traceback(error)) from error
    finally:
        _handed_over.reset(reset_token)


def hand_to_loader(bot: object) -> bool:
    """Give `bot` to `load_bot`, if that is what is running the file."""
    handed_over = _handed_over.get()
    if handed_over is not None:
        handed_over.append(bot)
    return handed_over is not None


def _import_file(path: Path) -> ModuleType:
    # With its folder last on the path, a file called random.py can import its neighbours without
    # hiding the standard library from them or from us.
    path = path.resolve()
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    loader = SourceFileLoader(_module_name(path), str(path))
    spec = spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = module_from_spec(spec)
    # From the source, because cached bytecode misses an edit made within the same second.
    exec(loader.source_to_code(path.read_bytes(), loader.path), vars(module))
    return module


def _module_name(path: Path) -> str:
    """The name that imports the file, as the bot's worker processes do; or else one of its own."""
    found = None if "." in path.stem or path.stem == "__main__" else find_spec(path.stem)
    return path.stem if found and found.origin == str(path) else f"bot_{path.stem}"
