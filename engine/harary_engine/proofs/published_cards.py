"""The text in which Snaky's first proof was published, read as a proof by cards.

    17 14 6:010 (23 5:403 16)      card 17: the pivot (1, 4), a moved card, and a card in line

Cards 0 to 5 are not written: each is Snaky without one of its cells.
"""

import re

from harary_engine.errors import quoted
from harary_engine.games.board.grids import GRIDS, Cell
from harary_engine.proofs.cards import MAX_CARDS, CardProof, Child, Step
from harary_engine.proofs.certificate import Certificate, CertificateError, encode_proof

GAME = "snaky:board=plane"
SNAKY = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (4, 1)]
BASE = 17
NEGATE_X, NEGATE_Y, SWAP = 2, 4, 1

_POINT = "[0-9A-G]{2}"
_TOKEN = re.compile(r"[()]|[^\s()]+")
_CHILD = re.compile(rf"(\d{{1,9}})(?::([0-7])({_POINT}))?", re.IGNORECASE | re.ASCII)


def is_published_text(text: str) -> bool:
    """No other proof begins with a number."""
    return text.lstrip()[:1].isdigit()


def published_certificate(text: str) -> Certificate:
    """The text makes no claim of its own, so it is taken to claim Snaky with no handicap."""
    proof, _ = read_published(text)
    return Certificate(game=GAME, result="first", kind="cards", proof=encode_proof(proof))


def read_published(text: str) -> tuple[CardProof, list[int]]:
    """The proof, and the number in it of each of the text's cards."""
    steps = [Step(cell, [Child(0, 0, 0, 0)]) for cell in SNAKY]
    numbers = list(range(1, len(steps) + 1))
    for line_number, line in enumerate(text.splitlines(), start=1):
        if tokens := _TOKEN.findall(line):
            try:
                _read_card(tokens, steps, numbers)
            except ValueError as error:
                raise CertificateError(f"line {line_number}: {error}") from None
            numbers.append(len(steps))
    return CardProof([SNAKY], steps), numbers


def _read_card(tokens: list[str], steps: list[Step], numbers: list[int]) -> None:
    """Add a line's cards to `steps`, its own last."""
    if tokens[0] != str(len(numbers)):
        raise ValueError(f"card {len(numbers)} comes next, not {quoted(tokens[0])}")
    unfinished: list[Step] = []
    rest = iter(["(", *tokens[1:], ")"])
    for place, token in enumerate(rest):
        if place and not unfinished:
            raise ValueError("a bracket closes that was not opened")
        if token == "(":
            unfinished.append(Step(_point(next(rest)), []))
        elif token == ")":
            steps.append(unfinished.pop())
            if not steps[-1].children:
                raise ValueError("a card has no children")
            if unfinished:
                unfinished[-1].children.append(Child(len(steps), 0, 0, 0))
        else:
            unfinished[-1].children.append(_child(token, numbers))
        if len(steps) > MAX_CARDS:
            raise ValueError(f"there are more cards than the limit of {MAX_CARDS}")
    if unfinished:
        raise ValueError("a bracket is not closed")


def _point(token: str) -> Cell:
    if not re.fullmatch(_POINT, token, re.IGNORECASE):
        raise ValueError(f"{quoted(token)} is not a point; write two digits from 0 to G")
    return int(token[0], BASE), int(token[1], BASE)


def _child(token: str, numbers: list[int]) -> Child:
    if not (match := _CHILD.fullmatch(token)):
        raise ValueError(f"{quoted(token)} is not a card; write it as 12 or 12:3A0")
    card, flips, shift = match.groups()
    if int(card) >= len(numbers):
        raise ValueError(f"card {card} is used before it is given")
    return Child(numbers[int(card)], _symmetry(int(flips or 0)), *_point(shift or "00"))


def _symmetry(flips: int) -> int:
    """The number in `Grid.images` of the text's symmetry, known by where it takes one cell."""
    x, y = -1 if flips & NEGATE_X else 1, -2 if flips & NEGATE_Y else 2
    return list(GRIDS["square"].images([(1, 2)])).index([(y, x) if flips & SWAP else (x, y)])
