"""A win that our search found for Snaky, written in the text format of the published proof."""

from collections import Counter
from functools import cache

from harary_engine.proofs.cards import CardProof, checked_cards
from harary_engine.proofs.files import read_certificate
from tests.support.cards import PROOFS

SNAKY = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (4, 1)]
DIGITS = "0123456789ABCDEFG"


@cache
def snaky_text(name):
    """A card that is used once is written in brackets where it is used; the others get a line."""
    certificate = read_certificate(PROOFS / name)
    (game, cards), proof = checked_cards(certificate), certificate.proof_as(CardProof)
    steps = dict(enumerate(proof.cards, start=len(proof.shapes)))
    uses = Counter(child.card for step in proof.cards for child in step.children)
    lines, numbers, origins = [], {}, {}

    def placing(child, place):
        [(a, b), (c, d)] = list(game.rules.grid.images([(1, 0), (0, 1)]))[child.symmetry]
        return lambda x, y: place(a * x + c * y + child.dx, b * x + d * y + child.dy)

    def child_text(number, place):
        step = steps[number]
        if cards[number].height == 1:
            [shape] = step.children
            place_shape = placing(shape, place)
            move, image = moved_snaky([place_shape(*cell) for cell in proof.shapes[shape.card]])
            return f"{image.index(place(*step.pivot))}:{move}"
        if uses[number] == 1:
            return f"({card_text(step, place)})"
        left, bottom = origins[number]
        move, _ = moved_snaky([place(x + left, y + bottom) for x, y in SNAKY])
        return f"{numbers[number]}:{move}"

    def card_text(step, place):
        children = (child_text(child.card, placing(child, place)) for child in step.children)
        return " ".join([point(*place(*step.pivot)), *children])

    for number, step in steps.items():
        if cards[number].height > 1 and uses[number] != 1:
            origin = origins[number] = tuple(map(min, zip(*cards[number].zone, strict=True)))
            numbers[number] = len(SNAKY) + len(lines)
            text = card_text(step, lambda x, y, origin=origin: (x - origin[0], y - origin[1]))
            lines.append(f"{numbers[number]} {text}\n")
    return "".join(lines)


def moved_snaky(cells):
    """The flips and shift that take SNAKY, which has no symmetry, to `cells`, and its image."""
    for flips in range(8):
        turned = [(-x if flips & 2 else x, -y if flips & 4 else y) for x, y in SNAKY]
        turned = [cell[::-1] for cell in turned] if flips & 1 else turned
        dx, dy = (to - origin for to, origin in zip(min(cells), min(turned), strict=True))
        if set(image := [(x + dx, y + dy) for x, y in turned]) == set(cells):
            return f"{flips}{point(dx, dy)}", image
    raise AssertionError(f"{cells} is not Snaky")


def point(x, y):
    assert min(x, y) >= 0
    return DIGITS[x] + DIGITS[y]
