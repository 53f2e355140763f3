"""The cells that matter now, for both players."""

from collections.abc import Iterator

from harary_engine.analysis.appraisal import Deadline, search
from harary_engine.analysis.findings import Findings, Threat
from harary_engine.analysis.merit import ranked_moves, stones_next_turn
from harary_engine.games import SEATS, Position
from harary_engine.games.board import BoardPosition
from harary_engine.play.engine import Engine
from harary_engine.play.limits import Limits
from harary_engine.proofs.tree_rules import live_sets, union
from harary_engine.stop import Stop


def find_threats(engine: Engine, position: Position, seconds: float, stop: Stop) -> Findings:
    """Each cell is named at most once for each player, with its gravest kind."""
    if not isinstance(position, BoardPosition) or position.outcome:
        return Findings()
    deadline, mover, game = Deadline(seconds, stop), position.player, position.game
    threats = []
    for player, share in ((mover, 0.5), (1 - mover, 1.0)):
        sets = live_sets(position, player)
        wins = _cells_of_sets(sets, stones_next_turn(position, player))
        kinds = dict.fromkeys(game.cell_names(_cells_of_sets(sets, game.rules.p + 1)), "threat")
        if not wins:
            in_time = Deadline(share * deadline.left, stop)
            kinds |= dict.fromkeys(_forced_win(engine, position, player, in_time), "forced_win")
        kinds |= dict.fromkeys(game.cell_names(wins), "win")
        threats += [Threat(cell, SEATS[player], kind) for cell, kind in sorted(kinds.items())]
    return Findings(threats=threats)


def _cells_of_sets(sets: list[int], most_missing: int) -> int:
    return union([cells for cells in sets if cells.bit_count() <= most_missing])


def _forced_win(
    engine: Engine, position: BoardPosition, player: int, deadline: Deadline
) -> Iterator[str]:
    """The first move of a win that `player` would have, were it their turn."""
    # The rules have no pass. An idle stone cannot hurt its owner, so a win after one is sound.
    while position.player != player and not position.outcome and not deadline.passed:
        position = position.play(ranked_moves(position)[-1])
    if not deadline.passed:
        found = search(engine, position, Limits(seconds=deadline.left), deadline.stop)
        if found.move and found.result == SEATS[player]:
            yield found.move
