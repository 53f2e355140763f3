r"""The banks as text, one above the other with the water between.

near | beans  fox
     | ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
     | ~~~~ \____/ ~~~~~~~~~~~~~~~~~~~
 far | farmer  goose
"""

import textwrap

from harary_engine.games.river.model import Puzzle, Situation, State, boat_place
from harary_engine.games.river.spelling import spell_party

_WATER = "~" * 31
_BOAT = r"~~~~ \____/ ".ljust(len(_WATER), "~")
_WIDEST = 64


def draw_state(puzzle: Puzzle, state: State) -> str:
    boat, last = boat_place(state), len(state) - 1
    rows: list[tuple[str, str]] = []
    for place, name in enumerate(puzzle.places):
        if place:
            rows.append(("", _BOAT if place == boat == last else _WATER))
        party = spell_party(puzzle.kinds[:-1], state[place]).replace("+", "  ")
        first, *rest = textwrap.wrap(party, _WIDEST) or [""]
        rows += [(name, first), *(("", line) for line in rest)]
        if place < last:
            rows.append(("", _BOAT if place == boat else _WATER))
    margin = max(map(len, puzzle.places))
    return "\n".join(f"{label:>{margin}} | {line}".rstrip() for label, line in rows)


def summarise(puzzle: Puzzle) -> str:
    """The aim and the rules in words, for a puzzle whose author gave none."""
    sentences = [_aim(puzzle)]
    if puzzle.seats:
        sentences.append(f"The boat holds {puzzle.seats}.")
    if puzzle.weight_limit:
        weights = ", ".join(f"{piece.name} {piece.weight}" for piece in puzzle.pieces)
        sentences.append(f"The boat carries a weight of {puzzle.weight_limit} ({weights}).")
    if not all(piece.rows for piece in puzzle.pieces):
        rowers = " or ".join(piece.name for piece in puzzle.pieces if piece.rows)
        sentences.append(f"Only {rowers} can row.")
    if puzzle.by_time:
        times = ", ".join(f"{piece.name} {piece.time}" for piece in puzzle.pieces)
        sentences.append(f"A crossing takes the time of its slowest passenger ({times}).")
    if puzzle.rules:
        listed = "; ".join(_situation(puzzle, rule.forbidden) for rule in puzzle.rules)
        sentences.append(f"Forbidden: {listed}.")
    return " ".join(sentences)


def _situation(puzzle: Puzzle, situation: Situation) -> str:
    if not situation.is_local or len(situation.cases) > len(puzzle.places):
        return situation.text
    if list(situation.cases) == list(range(len(puzzle.places))):
        return f"{situation.text}, on land"
    return f"{situation.text}, {' or '.join(map(puzzle.describe_place, situation.cases))}"


def _aim(puzzle: Puzzle) -> str:
    *pieces, boat = puzzle.goals
    if not boat and all(goal and not any(goal[:-1]) for goal in pieces):
        return "Get everyone to the far bank."
    parties = [
        (spell_party(puzzle.kinds, [goal[place] if goal else 0 for goal in puzzle.goals]), place)
        for place in range(len(puzzle.places))
    ]
    ends = [f"{party} {puzzle.describe_place(place)}" for party, place in parties if party]
    return f"End with {', '.join(ends) or 'anyone anywhere'}."
