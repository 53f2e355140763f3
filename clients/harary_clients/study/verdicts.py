"""What `harary verify` says of a student's file."""

from harary_clients.study.case_trees import check_cases
from harary_clients.study.pairing_text import cell_list, read_pairing
from harary_clients.study.pairings import Sheet
from harary_engine.games import SEATS
from harary_engine.games.board.grids import Shape
from harary_engine.proofs import CertificateError
from harary_protocol.messages import Fault


def verify_text(text: str) -> str:
    """What a pairing or a case tree proves, or a `CertificateError` that says what is missing."""
    return _verify_cases(text) if text.lstrip().startswith("{") else _verify_pairing(text)


def _verify_pairing(text: str) -> str:
    sheet = read_pairing(text)
    uncovered = sheet.uncovered()
    if not uncovered:
        return sheet.claim()
    if sheet.period and not sheet.moves:
        uncovered = _one_a_period(uncovered, sheet)
    count = "1 placement holds" if len(uncovered) == 1 else f"{len(uncovered)} placements hold"
    lack = "no pair" if sheet.needed == 1 else f"fewer than the {sheet.needed} pairs needed"
    where = "in each period, " if sheet.period and not sheet.moves else ""
    listed = "".join(f"\n  {cell_list(cells)}" for cells in sorted(uncovered))
    raise CertificateError(f"{where}{count} {lack}:{listed}")


def _one_a_period(shapes: list[Shape], sheet: Sheet) -> list[Shape]:
    assert sheet.paving
    firsts: dict[object, Shape] = {}
    for shape in sorted(shapes):
        left, bottom = corner = min(shape)
        form = frozenset((x - left, y - bottom) for x, y in shape)
        firsts.setdefault((sheet.paving.wrap(corner), form), shape)
    return list(firsts.values())


def _verify_cases(text: str) -> str:
    report = check_cases(text)
    if report.fault:
        raise CertificateError(_fault_text(report.fault))
    other = SEATS[1 - SEATS.index(report.prover)]
    deed = "wins against every defence" if report.aim == "win" else f"stops the {other}"
    return f"in {report.game}, {_where(report.moves)}, the {report.prover} player {deed}."


def _fault_text(fault: Fault) -> str:
    cells, where = " ".join(fault.cells), _where(fault.moves)
    if fault.kind in ("fails", "idle"):
        *before, move = fault.moves
        problem = "fails" if fault.kind == "fails" else "lies in no shape that can still be built"
        return f"{_where(before)}, the move {move} {problem}"
    replies = f"the reply {cells} is" if len(fault.cells) == 1 else f"the replies {cells} are"
    problems = {
        "missed": f"{replies} not answered",
        "unfinished": "the line stops before the claim is shown; give the next move",
        "uncovered": f"the placement that needs {cells} holds no pair",
        "false_claim": "the claim is false",
    }
    return f"{where}, {problems[fault.kind]}"


def _where(moves: list[str]) -> str:
    return f"after {' '.join(moves)}" if moves else "from the start"
