"""The steps of a proof on a finite board, as a certificate stores them.

A proof is one player's strategy. He is the prover: of his own win, or of his opponent's failure
to win. A step refers to others by their number, counted from 0, and only to earlier ones.
"""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from harary_engine.games.board.limits import MAX_CELLS, MAX_STONES_A_TURN

PASS = "pass"
_Number = Annotated[int, msgspec.Meta(ge=0)]


class _Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class Move(_Step, frozen=True, tag="move"):
    """The prover places a stone."""

    cell: str
    then: _Number | None = None
    """None if the stone completes one of his sets."""
    only_blocks: bool = False
    """From here on he makes no use of his own sets."""


class Replies(_Step, frozen=True, tag="replies"):
    """The opponent places a stone, and each case answers every stone outside its zone."""

    cases: Annotated[dict[str, _Number], msgspec.Meta(max_length=MAX_CELLS + 1)] = {}
    """The step after each cell, or after PASS."""
    threats: Annotated[list[str], msgspec.Meta(max_length=MAX_STONES_A_TURN + 1)] = []
    """What the prover could complete in his next turn, each as its empty cells: `a1 b1`."""
    symmetric: bool = False
    """Each case also stands for its images under the symmetries of the position."""


class Pairing(_Step, frozen=True, tag="pairing"):
    """Each of the opponent's sets holds one of these pairs: `a1-b1 c2-c3`."""

    pairs: Annotated[str, msgspec.Meta(max_length=4 * MAX_CELLS)] = ""


class Potential(_Step, frozen=True, tag="potential"):
    """The opponent's sets are too few to win with, by the theorem of Erdos and Selfridge."""


Step = Move | Replies | Pairing | Potential


class Tree(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    steps: list[Step]
    roots: dict[str, _Number]
    """The first step of each prover, by seat: the winner, or in a draw whoever must hold."""


def sequels(step: Step) -> list[int]:
    if isinstance(step, Replies):
        return list(step.cases.values())
    return [step.then] if isinstance(step, Move) and step.then is not None else []


def case_count(step: Step, earlier_counts: Sequence[int]) -> int:
    """The cases of the proof that begins at `step`: the ends of its lines, written out in full."""
    return sum(earlier_counts[number] for number in sequels(step)) or 1
