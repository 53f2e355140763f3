"""Proving a win on a board of any size, and saying what a proved score means."""

from functools import partial
from typing import NamedTuple

from harary_engine.games import SEATS, Seat
from harary_engine.games.board import BoardPosition
from harary_engine.search.deepening import deepen
from harary_engine.search.parallel import ParallelSearch
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.state import WIN
from harary_engine.stop import Stop, run_workers

PROVER = SearchParameters(threat_share=1.5, guides_threats=True, vcf_nodes=16, wants_proof=True)
# Which search first finds a long win is much a matter of luck, so further threads try another way.
HELPER = SearchParameters(vcf_nodes=64, wants_proof=True)
# The table already holds the proof, so each further move of its line is found again quickly.
NODES_A_LINE_MOVE = 30_000


class ForcedWin(NamedTuple):
    winner: Seat
    length: int
    line: list[str]


def find_forced_win(
    position: BoardPosition,
    stop: Stop,
    nodes: int,
    threads: int,
    table_mb: int,
) -> ForcedWin | None:
    """A proved win for either player in an unfinished position, not always the shortest.

    It searches until `stop` is set or a thread has spent `nodes`, unless it runs out of things to
    try. The threads share a table.
    """
    search = ParallelSearch(threads, table_mb, seed=0)
    best = search.race(position, PROVER, HELPER, nodes, stop)
    if not best.is_proved:
        return None
    [line] = run_workers([partial(_line_to_the_end, search, position, best.cell, stop)], stop)
    return ForcedWin(*proved_win(position, best.score), line)


def proved_win(position: BoardPosition, score: int) -> tuple[Seat, int]:
    """The winner by a score beyond PROVED, and the most stones that the winner needs."""
    winner = position.player if score > 0 else 1 - position.player
    return SEATS[winner], stones_within(position, winner, WIN - abs(score))


def stones_within(position: BoardPosition, player: int, plies: int) -> int:
    """How many of the next `plies` stones are the player's."""
    owner, step = position.game.rules.owner, position.move_count
    return sum(owner(step + ply) == player for ply in range(plies))


def _line_to_the_end(
    search: ParallelSearch, position: BoardPosition, cell: int, stop: Stop
) -> list[str]:
    """`cell` and the play after it, as far as each move can be proved again."""
    names = position.game.layout.names
    line = [names[cell]]
    while not (position := position.play(line[-1])).outcome and not stop.is_set():
        search.main.begin(position, PROVER, NODES_A_LINE_MOVE, stop, search.random)
        if not (best := deepen(search.main, position, PROVER)).is_proved:
            break
        line.append(names[best.cell])
    return line
