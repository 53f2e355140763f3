"""Solving a game on the plane with cards: a first win, shorter ones, and the certificate."""

import math

from msgspec import structs

from harary_engine.games.board import PlaneGame
from harary_engine.proofs.cards import Card, CardProof, checked_cards
from harary_engine.proofs.certificate import Certificate, encode_proof, write_certificate
from harary_engine.solvers.common.task import Progress, Solution, Task
from harary_engine.solvers.plane.cards.checkpoint import Checkpoint
from harary_engine.solvers.plane.cards.decks import deck_of
from harary_engine.solvers.plane.cards.field import BREAKER, MAKER
from harary_engine.solvers.plane.cards.main_line import main_line
from harary_engine.solvers.plane.cards.prover import Prover
from harary_engine.solvers.plane.cards.searcher import Goal
from harary_engine.solvers.plane.cards.shrinking import shrunk
from harary_engine.solvers.plane.cards.stock import Pack
from harary_engine.solvers.plane.cards.sub_goals import Outsourcing
from harary_engine.solvers.plane.cards.window import CELLS, CENTRE, coordinates
from harary_engine.stop import Stop

# A shorter win is looked for with this many nodes, plus a multiple of those spent before: a
# glance, or for `shortest` a long look.
GLANCE, LONG_LOOK = (5_000, 0.1), (100_000, 10.0)
# What the cards of a checkpoint are taken to have cost.
NODES_A_CARD = 70
SHRINKING_SECONDS = 30.0


def opening_goal(game: PlaneGame, within: int | None) -> Goal:
    """The game after Maker's first stone, which is in the middle of any square."""
    inside = range(-((within - 1) // 2), within // 2 + 1) if within else None
    walls = sum(
        1 << cell
        for cell in range(CELLS)
        if inside and not all(each in inside for each in coordinates(cell))
    )
    stones = min(game.rules.opening_stones, *map(len, game.rules.forms))
    return Goal(1 << CENTRE, walls, MAKER if stones > 1 else BREAKER, CENTRE, max(stones - 2, 0))


class Campaign:
    def __init__(self, game: PlaneGame, task: Task) -> None:
        self._game, self._task = game, task
        self._checkpoint = Checkpoint(task.checkpoint, game) if task.checkpoint else None
        self._prover = Prover(
            game.rules, task, self._checkpoint.read() if self._checkpoint else None
        )
        self._outsourcing = task.cluster and Outsourcing(task.cluster, game, task.memory_mb)
        self._fewest = min(map(len, game.rules.forms))
        self._status = "looking for a win"
        self._open_replies: int | None = None

    @property
    def _nodes(self) -> int:
        return self._prover.nodes + (self._outsourcing.nodes if self._outsourcing else 0)

    def run(self) -> Solution:
        self._prover.on_tick = self._tick
        self._tick()
        try:
            proof = self._best_proof()
        finally:
            # Left in place, this cycle would keep the library until the next garbage collection.
            self._prover.on_tick = None
            if self._outsourcing:
                self._outsourcing.cancel()
        if self._checkpoint:
            self._checkpoint.save(self._prover)
        if not proof:
            note = (
                f"The search made {self._prover.card_count:,} cards, and none wins from the start."
            )
            return Solution("unknown", note=note, nodes=self._nodes)
        return self._solution(proof)

    def _best_proof(self) -> Pack | None:
        goal, best, deadline = opening_goal(self._game, self._task.within), None, math.inf
        least_nodes, multiple = LONG_LOOK if self._task.shortest else GLANCE
        while proof := self._prover.prove(goal, deadline, self._between_rounds):
            if not best or self._task.shortest:
                spent = max(self._prover.nodes, NODES_A_CARD * self._prover.card_count)
                deadline = self._prover.nodes + least_nodes + multiple * spent
            best, length = proof, self._record(proof)[1][-1].length
            if length == self._fewest:
                break
            goal = goal._replace(most_stones=length - 1)
            self._status = f"a win in {length} is proved; looking for a shorter one"
            self._open_replies = None
        return best

    def _between_rounds(self, goal: Goal, nodes: int) -> None:
        searcher = self._prover.searcher
        searcher.search(self._prover.shared(self._task.stop), goal, 0)
        self._open_replies = searcher.open_reply_count
        if self._outsourcing:
            self._outsourcing.exchange(self._prover, goal, nodes)
        self._tick()

    def _record(self, proof: Pack) -> tuple[CardProof, list[Card]]:
        """Have the checker work out the cards, and write them at once, so that no win is lost."""
        deck = deck_of(proof)
        claim = Certificate(
            game=self._game.name, result="first", kind="cards", proof=encode_proof(deck)
        )
        _, cards = checked_cards(claim)
        if self._task.proof:
            write_certificate(self._task.proof, structs.replace(claim, length=cards[-1].length))
        return deck, cards

    def _solution(self, proof: Pack) -> Solution:
        task = self._task
        if task.proof:
            # The time may be over, yet a proof in hand is worth a moment more.
            with Stop().within(SHRINKING_SECONDS) as stop:
                proof = shrunk(proof, self._prover, stop, keeps_trying=False)
        if task.simplify:
            with task.stop.within(task.simplify) as stop:
                proof = shrunk(proof, self._prover, stop, keeps_trying=True)
        deck, cards = self._record(proof)
        last = cards[-1]
        board, line = main_line(self._game, deck, cards)
        note = f"A winner, by {len(cards):,} cards. The main line is on {board}."
        optimal = last.length == self._fewest
        lower_bound = None if optimal else self._fewest
        return Solution(
            "first",
            last.length,
            optimal,
            line,
            line[0],
            lower_bound=lower_bound,
            note=note,
            nodes=self._nodes,
        )

    def _tick(self) -> None:
        if self._checkpoint:
            self._checkpoint.save_if_due(self._prover)
        if self._task.on_progress:
            status = f"{self._prover.card_count:,} cards; {self._status}"
            if self._open_replies:
                status += f"; first replies left: {self._open_replies}"
            self._task.on_progress(Progress(self._nodes, status))
