"""Narrowing down who wins and how fast, by asking the search with ever more effort."""

from dataclasses import dataclass

from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.solve.board.oracle import FIRST_EFFORT, Oracle, Question
from harary_engine.solve.board.state import UNLIMITED
from harary_engine.solve.task import Solution

# The question that is less likely to end the search gets this part of the other's effort.
_SIDE_SHARE = 1 / 8
# Without `shortest`, a win is shortened for this many nodes, plus a part of those it took.
_SHORTENING_NODES = 10_000
_SHORTENING_SHARE = 1 / 4


@dataclass
class Prospect:
    """What is proved about one player's chance to win."""

    player: int
    too_few: int = 0
    """He cannot force a win with this many stones, which is UNLIMITED if he cannot at all."""
    enough: int | None = None
    cell: int | None = None
    """The move that goes with the proof of his win, or with the proof that he has none."""

    @property
    def is_settled(self) -> bool:
        return self.too_few == UNLIMITED or self.too_few + 1 == self.enough

    def __str__(self) -> str:
        seat = SEATS[self.player]
        if self.too_few == UNLIMITED:
            return f"{seat} cannot force a win"
        if self.enough is None:
            return f"{seat} has no forced win within {self.too_few} stones"
        return f"{seat} wins in {self.too_few + 1} to {self.enough} stones"


class Bounds:
    def __init__(self, position: BoardPosition, oracle: Oracle) -> None:
        self._position, self._oracle = position, oracle
        players = (position.player, 1 - position.player)
        builders = [] if position.outcome else filter(position.game.rules.builds, players)
        self.prospects = [Prospect(player) for player in builders]

    @property
    def winner(self) -> Prospect | None:
        return next((each for each in self.prospects if each.enough is not None), None)

    @property
    def undecided(self) -> list[Prospect]:
        """The players who may yet prove to win, or to win sooner."""
        candidates = [self.winner] if self.winner else self.prospects
        return [each for each in candidates if not each.is_settled]

    def __str__(self) -> str:
        return str(self.winner) if self.winner else "; ".join(map(str, self.prospects))

    def solution(self) -> Solution:
        """What is proved so far, without a main line."""
        position, winner = self._position, self.winner
        if position.outcome:
            seat = position.outcome.winner
            return Solution(seat, length=0, optimal=True) if seat else Solution("draw")
        if not winner and self.undecided:
            least = min(prospect.too_few for prospect in self.undecided) + 1
            note = f"Stopped early: {self}."
            return Solution("unknown", lower_bound=least, note=note, nodes=self._oracle.nodes)
        # In a draw the mover's move comes from the proof that the other player cannot win.
        cell = (winner or self.prospects[-1]).cell
        move = position.legal_moves[0] if cell is None else position.game.layout.names[cell]
        if not winner:
            return Solution("draw", best_move=move)
        return Solution(
            SEATS[winner.player],
            winner.enough,
            winner.is_settled,
            best_move=move,
            lower_bound=None if winner.is_settled else winner.too_few + 1,
        )

    def narrow(self, shortest: bool) -> None:
        """Go on until the result is known, and with `shortest` the least length too."""
        effort = FIRST_EFFORT
        while self.undecided and (shortest or not self.winner):
            for place, prospect in enumerate(self.undecided):
                share = effort * _SIDE_SHARE**place
                for from_below, part in (shortest, 1), (not shortest, _SIDE_SHARE):
                    if prospect in self.undecided and (shortest or not self.winner):
                        self._tighten(prospect, from_below, int(share * part), shortest)
            effort *= 2
        if self.winner:
            spare = int(_SHORTENING_NODES + self._oracle.nodes * _SHORTENING_SHARE)
            for from_below in True, False:
                self._tighten(self.winner, from_below, spare // 2, True)

    def _tighten(self, prospect: Prospect, from_below: bool, effort: int, shortest: bool) -> None:
        """Move one of the bounds step by step, for as long as `effort` lasts."""
        deadline = self._oracle.nodes + effort
        while not prospect.is_settled and (shortest or prospect.enough is None):
            from_above = prospect.enough - 1 if prospect.enough else UNLIMITED
            budget = prospect.too_few + 1 if from_below else from_above
            question = Question.at(self._position, prospect.player, budget)
            answer = self._oracle.attempt(question, deadline - self._oracle.nodes)
            if not answer:
                return
            if answer.wins:
                prospect.enough, prospect.cell = answer.length, answer.cell
            else:
                prospect.too_few = answer.length
                # Where the mover loses, the move that holds out longest is his best.
                if prospect.enough is None or prospect.player != self._position.player:
                    prospect.cell = answer.cell
