"""The cells that matter now, for both players."""

from collections.abc import Iterator

from harary_engine.analysis.appraisal import Deadline, search
from harary_engine.analysis.findings import Findings, Threat
from harary_engine.analysis.merit import open_sets, ranked_moves, stones_next_turn
from harary_engine.games import SEATS, Position
from harary_engine.games.board import BoardPosition
from harary_engine.play.engine import Engine
from harary_engine.play.limits import Limits
from harary_engine.stop import Stop


def find_threats(engine: Engine, position: Position, seconds: float, stop: Stop) -> Findings:
    """Each cell is named at most once for each player, with its gravest kind."""
    if not isinstance(position, BoardPosition) or position.outcome:
        return Findings()
    deadline = Deadline(seconds, stop)
    mover, names = position.player, position.game.layout.names
    empty = set(position.legal_moves)
    threats = []
    for player, share in ((mover, 0.5), (1 - mover, 1.0)):
        wins = _cells_of_sets(position, player, stones_next_turn(position, player))
        near_wins = _cells_of_sets(position, player, position.game.rules.p + 1)
        kinds = {names[cell]: "threat" for cell in near_wins}
        if not wins:
            limits = Limits(seconds=share * deadline.left)
            kinds |= dict.fromkeys(
                _forced_win(engine, position, player, limits, stop), "forced_win"
            )
        kinds |= {names[cell]: "win" for cell in wins}
        threats += [
            Threat(cell=cell, seat=SEATS[player], kind=kind)
            for cell, kind in sorted(kinds.items())
            if cell in empty
        ]
    return Findings(threats=threats)


def _cells_of_sets(position: BoardPosition, player: int, most_missing: int) -> set[int]:
    sets = open_sets(position, player)
    return {cell for cells, missing in sets if missing <= most_missing for cell in cells}


def _forced_win(
    engine: Engine, position: BoardPosition, player: int, limits: Limits, stop: Stop
) -> Iterator[str]:
    """The first move of a win that `player` would have, were it their turn."""
    # The rules have no pass. An idle stone cannot hurt its owner, so a win after one is sound.
    while position.player != player and not position.outcome:
        position = position.play(ranked_moves(position)[-1])
    found = search(engine, position, limits, stop)
    if found.move and found.result == SEATS[player]:
        yield found.move
