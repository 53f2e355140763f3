"""The mistakes that a user can make, and the wording that they share."""

import difflib
from collections.abc import Iterable

LONGEST_QUOTE = 40


class HararyError(Exception):
    """A user's mistake. The message is one line with the cause and the likely fix."""


class GameError(HararyError, ValueError):
    """A game's name, options or definition cannot be used."""


class IllegalMoveError(HararyError, ValueError):
    """A move that the rules do not allow here."""


def quoted(text: str) -> str:
    """A user's text made safe for a one-line message: short, with control characters escaped."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown `word`: the nearest choice, or else all of them."""
    known = list(choices)
    if len(known) == 1:
        return f"the only choice is {known[0]}"
    nearest = difflib.get_close_matches(word[:LONGEST_QUOTE], known, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(known)}"
