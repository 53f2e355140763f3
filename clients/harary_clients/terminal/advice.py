"""The engine's findings in words, for the player who is to move."""

from collections import defaultdict

from harary_clients.connection.state import State
from harary_clients.matches.wording import is_timed
from harary_engine.games.integers import counted
from harary_protocol.messages import Findings, Value

MOST_ESTIMATES = 8
_UNPROVED = "an estimate, not proved"
_THREAT_KINDS = {
    "win": "win at",
    "forced_win": "start a forced win at",
    "threat": "threaten to win from",
}


def describe_hint(state: State, found: Findings) -> str:
    verdict = _verdict(state, found)
    return f"Try {found.move} ({verdict})." if found.move else f"No move to suggest ({verdict})."


def describe_threats(state: State, found: Findings) -> str:
    lines = []
    for is_own, who in ((True, "You can"), (False, "Your opponent could")):
        for kind, action in _THREAT_KINDS.items():
            cells = [
                threat.cell
                for threat in found.threats
                if threat.kind == kind and (threat.seat == state.seat) == is_own
            ]
            if cells:
                lines.append(f"{who} {action} {' '.join(cells)}.")
    return "\n".join(lines) or "There are no threats."


def describe_zone(state: State, found: Findings) -> str:
    if not found.zone:
        return "No card fits here. The engine has cards only if it was started with --book."
    step = f"It begins at {found.move}." if found.move else "Any reply leaves a smaller card."
    return (
        f"X wins with at most {counted(int(found.length or 0), 'more stone')}, using only the "
        f"capital X's and the cells marked +. {step}"
    )


def describe_values(state: State, found: Findings) -> str:
    """Moves of equal value together, the best first. Estimates are only ranked."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for value in sorted(found.values, key=lambda value: _rank(state, value)):
        groups[_verdict(state, value)].append(value.move)
    unproved = groups.get(_UNPROVED, [])
    if len(unproved) > MOST_ESTIMATES:
        unproved[MOST_ESTIMATES:] = [f"and {len(unproved) - MOST_ESTIMATES} more"]
    headings = {_UNPROVED: "not proved; the most promising first"}
    return "\n".join(
        f"{headings.get(verdict, verdict).capitalize()}: {' '.join(moves)}"
        for verdict, moves in groups.items()
    )


def _verdict(state: State, found: Findings | Value) -> str:
    result, length = found.result, found.length
    if result == "solved":
        cost = f"a time of {length}" if is_timed(state) else counted(length or 0, "move")
        return f"{cost} to go" + ("" if found.optimal else ", not proved least")
    if result in ("first", "second"):
        who = "you win" if result == state.seat else "best play beats you"
        if length is None:
            return who
        return f"{who} with {'' if found.optimal else 'at most '}{counted(length, 'stone')}"
    return {"draw": "a draw with best play", "unsolvable": "no solution"}.get(result, _UNPROVED)


def _rank(state: State, value: Value) -> tuple[int, int]:
    length = value.length if isinstance(value.length, int) else 0
    if value.result in (state.seat, "solved"):
        return 0, length
    if value.result == "unknown":
        return (2, -value.score) if value.score is not None else (3, 0)
    return (1, 0) if value.result == "draw" else (4, -length)
