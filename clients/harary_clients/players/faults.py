"""The ways in which a local player loses a game through its own fault."""

from typing import Literal

from harary_engine import HararyError

Reason = Literal["no_start", "crash", "illegal_move", "flood", "memory", "resign", "time", "hang"]


class PlayerError(HararyError):
    """The message tells the author what happened and how to mend it."""

    def __init__(self, reason: Reason, message: str, details: str = "") -> None:
        super().__init__(_encodable(message))
        self.reason: Reason = reason
        self.details = _encodable(details)
        """The end of what the player wrote to its log."""


def _encodable(text: str) -> str:
    """A file's name or a bot's exception may hold lone surrogates, which UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()
