"""Moves as text: one canonical spelling out, and whatever can only mean one thing in."""

import re
from collections.abc import Sequence

from harary_engine.errors import IllegalMoveError, quoted, suggestion
from harary_engine.games.names import fold
from harary_engine.games.river.limits import LONGEST_MOVE
from harary_engine.games.river.model import Move, Puzzle

_DIGITS = "0123456789"
_SEPARATOR = re.compile(r"[+,&]|\b(?:and|with)\b")
_DESTINATION = re.compile(r"@|\bto\b")
_PASSENGER = re.compile(
    r"(?:(?P<before>[0-9]{1,9})(?: ?\* ?| ?x | ?(?=[^\W\d])))?"
    r"(?P<name>[^ *]+)"
    r"(?: ?\* ?(?P<after>[0-9]{1,9}))? ?"
)
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))


def spell_party(names: Sequence[str], counts: Sequence[int]) -> str:
    party = zip(names, counts, strict=False)
    return "+".join([name if n == 1 else f"{n}*{name}" for name, n in party if n])


def spell_destination(puzzle: Puzzle, source: int, target: int) -> str:
    return f"@{puzzle.places[target]}" if len(puzzle.exits[source]) > 1 else ""


def spell_move(puzzle: Puzzle, move: Move) -> str:
    passengers = spell_party(puzzle.kinds[:-1], move.load)
    return passengers + spell_destination(puzzle, move.source, move.target)


def read_party(text: str, names: Sequence[str]) -> list[int]:
    """How many of each name `text` lists, as in `2*cannibal`, `2 cannibals` or `c c`."""
    counts = [0] * len(names)
    for listed in _SEPARATOR.split(text):
        rest = " ".join(listed.split())
        while rest:
            found = _PASSENGER.match(rest)
            if not found or (found["before"] and found["after"]):
                raise IllegalMoveError(f"cannot read {quoted(rest)}; write it as in 2*{names[0]}")
            counts[_find(found["name"], names, "piece")] += int(
                found["before"] or found["after"] or 1
            )
            rest = rest[found.end() :]
    return counts


def read_move(puzzle: Puzzle, text: str, source: int) -> Move:
    if len(text) > LONGEST_MOVE:
        raise IllegalMoveError(f"a move has at most {LONGEST_MOVE} characters")
    passengers, *destination = _DESTINATION.split(fold(text), maxsplit=1)
    counts = read_party(passengers, puzzle.kinds[:-1])
    if not any(counts):
        raise IllegalMoveError("the boat never travels empty; name the passengers, joined by +")
    exits = puzzle.exits[source]
    if destination:
        target = _find(destination[0].strip(), puzzle.places, "place")
    else:
        target = exits[0] if len(exits) == 1 else source
    if target not in exits:
        choices = " or ".join(f"@{puzzle.places[place]}" for place in exits)
        where = puzzle.describe_place(source)
        raise IllegalMoveError(f"the boat is {where}; end the move with {choices}")
    return Move((*counts, 1), source, target)


def _find(word: str, names: Sequence[str], what: str) -> int:
    """The name that `word` is, or is the plural of, or alone abbreviates: `h2` for `husband2`."""
    singulars = [word.removesuffix(end) + to for end, to in _PLURAL_ENDINGS if word.endswith(end)]
    for form in (word, *singulars):
        if form in names:
            return names.index(form)
    stem = word.rstrip(_DIGITS)
    number = word[len(stem) :]
    fitting = [
        name
        for name in names
        if word and name.startswith(stem) and number in ("", name[len(name.rstrip(_DIGITS)) :])
    ]
    if len(fitting) > 1:
        raise IllegalMoveError(f"{quoted(word)} could be {' or '.join(fitting)}; say which")
    if not fitting:
        raise IllegalMoveError(f"there is no {what} {quoted(word)}; {suggestion(word, names)}")
    return names.index(fitting[0])
