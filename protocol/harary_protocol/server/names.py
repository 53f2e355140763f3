"""Players' names: which are allowed, and which count as the same."""

import unicodedata

from harary_engine.errors import quoted
from harary_engine.games.names import normalised
from harary_protocol.errors import ProtocolError
from harary_protocol.messages.base import LONGEST_PLAYER_NAME

# Persian, Indic scripts and emoji need these, though they are invisible.
JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
CONTROL_CATEGORIES = ("Cc", "Cf", "Cs")
VARIATION_SELECTORS = (*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))
BLANK_LETTERS = "\u034f\u115f\u1160\u2800"
_WITHOUT_INVISIBLES = dict.fromkeys((*map(ord, JOINERS + BLANK_LETTERS), *VARIATION_SELECTORS))


def clean_name(text: str) -> str:
    """A name as it is shown. It cannot move a terminal's cursor or turn a line around."""
    name = " ".join(normalised(text, "NFC").split())
    if not name_key(name) or len(name) > LONGEST_PLAYER_NAME:
        raise ProtocolError("bad_name", f"a name has 1 to {LONGEST_PLAYER_NAME} characters")
    if any(unicodedata.category(c) in CONTROL_CATEGORIES and c not in JOINERS for c in name):
        raise ProtocolError("bad_name", f"the name {quoted(name)} has a control character")
    return name


def name_key(name: str) -> str:
    """The form in which names and codes are compared: case, width and spaces do not matter."""
    folded = normalised(name).casefold()
    return "".join(folded.translate(_WITHOUT_INVISIBLES).split())


def number_key(number: str | None) -> str | None:
    """The form in which students' numbers are compared. A spreadsheet drops leading zeros."""
    return None if number is None else name_key(number).lstrip("0") or "0"
