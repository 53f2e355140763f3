"""Every way to set the engine to work on a position, or on a game on the plane."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harary_clients.engine_service.analysts import ANALYSTS
from harary_clients.engine_service.workbench import Workbench
from harary_engine import HararyError, Limits, solve, value_moves
from harary_engine.games.board import BoardPosition, PlaneGame
from harary_engine.proofs import case_trees
from harary_protocol import messages as m

MEMORY_MB = 32


def searches(engine, subject, seconds):
    """By name, functions of a `Stop`. Without it, each may take `seconds`."""
    limits = {"seconds": seconds, "memory_mb": MEMORY_MB}
    found = {"solve": lambda stop: solve(subject, stop=stop, **limits)}
    if isinstance(subject, PlaneGame | BoardPosition):
        found["certify"] = partial(_certify, subject, limits)
        for name, request in study_requests(subject).items():
            found[name] = partial(_study, m.StudyJob(job=1, request=request, seconds=seconds))
    if not isinstance(subject, PlaneGame) and not subject.outcome:
        found["choose"] = lambda stop: engine.choose(subject, Limits(seconds=seconds), stop=stop)
        found["choose weakly"] = lambda stop: engine.choose(
            subject, Limits(seconds=seconds), level=1, stop=stop
        )
        found["value_moves"] = lambda stop: value_moves(subject, stop=stop, **limits)
        for kind, analyst in ANALYSTS.items():
            found[f"analyse {kind}"] = partial(analyst, engine, subject, seconds)
    return found


def _certify(subject, limits, stop):
    with TemporaryDirectory() as folder:
        path = Path(folder, "proof")
        return solve(subject, proof=path, simplify=limits["seconds"], stop=stop, **limits)


def study_requests(subject):
    if isinstance(subject, PlaneGame):
        dominoes = [[[x, y], [x + 1, y]] for x in range(0, 26, 2) for y in range(0, 26, 3)]
        return {
            "check_pairing": m.CheckPairing(game=subject.name, pairs=dominoes, period=[26, 26]),
            "find_pairing": m.FindPairing(game=subject.name),
        }
    claim, layout = {"game": subject.game.name, "moves": subject.moves}, subject.game.layout
    empty = [list(layout.points[layout.numbers[move]]) for move in subject.legal_moves]
    tree = {"format": case_trees.FORMAT, "version": case_trees.VERSION, **claim}
    tree |= {"prover": "first", "aim": "win"}
    tree["lines"] = [{"moves": " ".join(subject.legal_moves[:length])} for length in (1, 2)]
    return {
        "check_pairing": m.CheckPairing(
            **claim, pairs=list(zip(empty[::2], empty[1::2], strict=False))
        ),
        "find_pairing": m.FindPairing(**claim),
        "check_cases": m.CheckCases(text=json.dumps(tree)),
        "prove": m.Prove(**claim),
    }


def _study(job, stop):
    """The report, or None if the request is refused."""
    with suppress(HararyError):
        return Workbench().answer(job, stop)
