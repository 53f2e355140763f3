"""The answers of `harary river`, in words and as JSON, where null means unknown."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from harary_clients.cli.shared.wording import list_moves
from harary_engine import Solution
from harary_engine.errors import quoted
from harary_engine.games.integers import counted
from harary_engine.games.river import RiverGame
from harary_engine.games.river.model import Situation, boat_place
from harary_engine.games.river.spelling import read_move

if TYPE_CHECKING:
    from harary_engine.solvers.river.questions import Marking

_FOUND = {"solved": True, "unsolvable": False}


class Answer(NamedTuple):
    text: str
    record: dict[str, Any]


def listing(game: RiverGame, best: Solution, listed: int) -> str:
    if best.result == "unsolvable":
        return f"Unsolvable: the goal is not among the {best.states} states that can be reached."
    if best.solutions is None:
        return f"The solutions are not known. {best.note}"
    text = f"{counted(best.solutions, 'optimal solution')}, taking {_cost(game, best.length)}"
    return f"{text}." if listed == best.solutions else f"{text}; {listed} listed (see --limit)."


def marked(game: RiverGame, steps: Sequence[str], marking: "Marking") -> Answer:
    reached, cost = marking.reached, _cost(game, marking.reached.cost)
    if marking.bad_step:
        step = f"{marking.bad_step}, {quoted(steps[marking.bad_step - 1])}"
        text = f"Wrong at step {step}: {marking.cause}.\n\nBefore that step:\n{reached}"
    elif not marking.is_correct:
        text = f"Not finished: {marking.cause}.\n\n{reached}"
    elif marking.optimum == reached.cost:
        text = f"Correct and optimal: {cost}."
    elif marking.optimum is None:
        text = f"Correct: {cost}. The search for the optimum did not finish."
    else:
        text = f"Correct: {cost}, but the best is {marking.optimum}."
        if detour := marking.first_detour:
            text += f" The first step off a best path is {detour}, {reached.moves[detour - 1]}."
    record = {
        "game": game.name,
        "correct": marking.is_correct,
        "bad_step": marking.bad_step,
        "cause": marking.cause,
        "length": reached.cost,
        "optimum": marking.optimum,
        "first_detour": marking.first_detour,
    }
    return Answer(text, record)


def reachable(game: RiverGame, situation: Situation, found: Solution) -> Answer:
    if found.result == "unsolvable":
        text = f"No: it holds in none of the {found.states} states that play can reach."
    elif found.result == "unknown":
        text = "Unknown."
    elif found.moves is None:
        text = f"Yes, after {_cost(game, found.length)}."
    else:
        end, load = game.position(found.moves), None
        if end.previous:
            load = read_move(game.puzzle, found.moves[-1], boat_place(end.previous.state)).load
        place = situation.place_in(end.state, load)
        assert place is not None
        when = f"after {_cost(game, found.length)}" if found.moves else "at the start"
        where = f" {game.puzzle.describe_place(place)}," if situation.is_local else ""
        way = _with_moves(f"Yes:{where} {when}.", "Moves", found)
        return Answer(f"{way}\n\n{end}", _record(game, True, found))
    return Answer(_with_moves(text, "Moves", found), _record(game, _FOUND.get(found.result), found))


def unavoidable(game: RiverGame, avoiding: Solution, best: Solution) -> Answer:
    holds = for_optimal = None
    if avoiding.result == "unsolvable":
        holds = for_optimal = True
        text = "Yes: every solution passes through it."
        if best.result == "unsolvable":
            text = "Yes, but only because the puzzle has no solution."
    elif avoiding.result == "solved":
        holds = False
        text = f"No: a solution that takes {_cost(game, avoiding.length)} avoids it."
        if avoiding.optimal and best.optimal:
            for_optimal = avoiding.length != best.length
        if for_optimal:
            text += " Every optimal one does pass through it."
    else:
        text = "Unknown."
    record = _record(game, holds, avoiding) | {
        "every_optimal": for_optimal,
        "solvable": _FOUND.get(best.result),
    }
    return Answer(_with_moves(text, "Counter-example", avoiding), record)


def sized(game: RiverGame, capacity: str, size: int, found: Solution) -> Answer:
    boat = counted(size, "seat") if capacity == "seats" else f"a weight limit of {size}"
    if found.result == "solved":
        text = f"The least boat has {boat}, and takes {_cost(game, found.length)}."
    elif found.result == "unsolvable":
        text = f"No boat makes it solvable, not even one with {boat}."
    else:
        text = f"Unknown: the least boat has at least {boat}."
    record = _record(game, size if found.result == "solved" else None, found)
    return Answer(
        _with_moves(text, "Solution", found), record | {"by": capacity, "result": found.result}
    )


def _cost(game: RiverGame, cost: int | None) -> str:
    return f"a time of {cost}" if game.puzzle.by_time else counted(cost or 0, "crossing")


def _with_moves(text: str, label: str, found: Solution) -> str:
    if found.note:
        text += f" {found.note}"
    return f"{text}\n{list_moves(label, found.moves)}" if found.moves else text


def _record(game: RiverGame, answer: int | None, found: Solution) -> dict[str, Any]:
    fields = ("length", "optimal", "moves", "states", "note")
    return {"game": game.name, "answer": answer} | {name: getattr(found, name) for name in fields}
