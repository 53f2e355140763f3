"""The search's cards in the form that a certificate holds."""

from harary_engine.kernel.bits import read_mask
from harary_engine.proofs.cards import CardProof, Child, Step
from harary_engine.proofs.tree_rules import members
from harary_engine.solvers.plane.cards.card_graphs import CardGraph
from harary_engine.solvers.plane.cards.window import coordinates, point_coordinates


def as_card_proof(graph: CardGraph) -> CardProof:
    children = [
        Child(card, symmetry, *point_coordinates(shift))
        for card, symmetry, shift in graph.links.tolist()
    ]
    proof = CardProof([], [])
    for card in graph.cards:
        if card["height"]:
            first = int(card["first_link"])
            own = children[first : first + int(card["link_count"])]
            proof.cards.append(Step(coordinates(int(card["pivot"])), own))
        else:
            proof.shapes.append(list(map(coordinates, members(read_mask(card["stones"])))))
    return proof
