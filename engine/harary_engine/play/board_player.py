"""Choosing a move on a board with one or more searching threads."""

from dataclasses import replace
from functools import partial

import numpy as np

from harary_engine.games import SEATS, Seat
from harary_engine.games.board import BoardPosition
from harary_engine.play.choice import Choice
from harary_engine.play.levels import Level
from harary_engine.search.deepening import Finding, deepen
from harary_engine.search.network.weights import shipped_weights
from harary_engine.search.searcher import Searcher
from harary_engine.search.state import NO_CELL, PROVED, WIN
from harary_engine.search.table import new_table
from harary_engine.stop import Stop, run_workers

LONGEST_LINE = 16
# The plies that it is worth to have had a move checked by the threat-space search.
CHECK_WORTH = 1


class BoardPlayer:
    """The threads search the same position with one table, and share out each node's moves."""

    def __init__(self, threads: int, table_mb: int, seed: int) -> None:
        table = new_table(table_mb)
        self.searchers = [Searcher(table, shipped_weights()) for _ in range(threads)]
        self._random = np.random.default_rng(seed)

    def choose(
        self, position: BoardPosition, level: Level, nodes: int | None, stop: Stop
    ) -> Choice:
        is_handicapped = level.nodes is not None or level.oversight > 0
        searchers = self.searchers[:1] if is_handicapped else self.searchers
        # Further threads would only repeat the first one's threat-space search.
        levels = level, replace(level, threat_share=0)
        found = race(searchers, levels, position, nodes, stop, self._random)
        total_nodes = sum(searcher.nodes for searcher in searchers)
        if found.cell == NO_CELL:
            move = position.legal_moves[0]
            return Choice(move, result="unknown" if level.oversight else "draw", line=[move])
        cells = searchers[0].expected_line(found.cell, 1 if level.oversight else LONGEST_LINE)
        line = [position.game.layout.names[cell] for cell in cells]
        choice = partial(
            Choice, line[0], found.score, line=line, depth=found.depth, nodes=total_nodes
        )
        if abs(found.score) < PROVED or level.oversight:
            return choice()
        return choice(*proved_win(position, found.score))


def race(
    searchers: list[Searcher],
    levels: tuple[Level, Level],
    position: BoardPosition,
    nodes: int | None,
    stop: Stop,
    random: np.random.Generator,
    wants_proof: bool = False,
) -> Finding:
    """The best finding of a thread for each searcher. The first to end stops the others.

    `levels` are for the first thread and for all the others.
    """
    with stop.within(None) as finished:

        def work(searcher: Searcher, level: Level) -> Finding:
            found = deepen(searcher, position, level, wants_proof)
            finished.set()
            return found

        jobs = []
        for searcher in searchers:
            level = levels[searcher is not searchers[0]]
            searcher.busy = searchers[0].busy
            searcher.begin(position, level, nodes, finished, random)
            jobs.append(partial(work, searcher, level))
        findings = run_workers(jobs, finished)

    def merit(found: Finding) -> tuple[bool, int]:
        return abs(found.score) >= PROVED, found.depth + CHECK_WORTH * (found is findings[0])

    return max(findings, key=merit)


def proved_win(position: BoardPosition, score: int) -> tuple[Seat, int]:
    """The winner by a score beyond PROVED, and the most stones that the winner needs."""
    winner = position.player if score > 0 else 1 - position.player
    return SEATS[winner], stones_within(position, winner, WIN - abs(score))


def stones_within(position: BoardPosition, player: int, plies: int) -> int:
    """How many of the next `plies` stones are the player's."""
    owner, step = position.game.rules.owner, position.move_count
    return sum(owner(step + ply) == player for ply in range(plies))
