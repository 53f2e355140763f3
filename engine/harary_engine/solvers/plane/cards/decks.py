"""A pack of cards as the deck of a certificate."""

from harary_engine.kernel.bits import read_mask
from harary_engine.proofs.cards import CardProof, Child, Step
from harary_engine.proofs.tree_rules import members
from harary_engine.solvers.plane.cards.stock import Pack
from harary_engine.solvers.plane.cards.window import coordinates, point_coordinates


def deck_of(pack: Pack) -> CardProof:
    children = [
        Child(card, symmetry, *point_coordinates(shift))
        for card, symmetry, shift in pack.links.tolist()
    ]
    deck = CardProof([], [])
    for card in pack.cards:
        if card["height"]:
            first = int(card["first_link"])
            own = children[first : first + int(card["link_count"])]
            deck.cards.append(Step(coordinates(int(card["pivot"])), own))
        else:
            deck.shapes.append(list(map(coordinates, members(read_mask(card["stones"])))))
    return deck
