"""A bot's faults, told so that its author can mend them."""

import traceback
from pathlib import Path

from harary_engine import HararyError

_STANDARD_LIBRARY = Path(traceback.__file__).parent
_PLUMBING = (str(Path(__file__).parent), str(_STANDARD_LIBRARY), "<frozen ")


class BotError(HararyError):
    """A bot could not be loaded, raised an exception or answered with no legal move."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details
        """The author's own traceback, and how to meet the fault again."""


def own_traceback(error: BaseException) -> str:
    """The traceback from the first frame of the bot's own code."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(_PLUMBING):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def one_line(error: BaseException) -> str:
    name, text = type(error).__name__, str(error).strip()
    return f"{name}: {text.splitlines()[0]}" if text else name
