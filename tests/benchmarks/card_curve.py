"""For each height, the share of Snaky's published cards that the search proves again in time.

A card's position is its stones, with every cell outside its zone blocked. Nothing else is taken
from the file, and nothing found for one position is kept for the next.

python -m tests.benchmarks.card_curve snaky-21-cards.txt cards --checkpoint snaky.run
"""

import argparse
import random
import threading
from collections import defaultdict
from pathlib import Path

from harary_engine import Stop, load_game
from harary_engine.kernel.compiler import prepare
from harary_engine.proofs.cards import work_out
from harary_engine.proofs.published_cards import GAME, read_published
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.plane.cards.card_graphs import shape_graph
from harary_engine.solvers.plane.cards.checkpoint import Checkpoint
from harary_engine.solvers.plane.cards.prover import Prover
from harary_engine.solvers.plane.cards.searcher import Goal
from harary_engine.solvers.plane.cards.window import CELLS, cell_of

SNAKY = load_game(GAME)
GUIDES = {
    "potential": "never learns, and orders moves by their live sets",
    "learning": "starts from nothing, and learns within each position's time",
    "network": "starts with the checkpoint's network",
    "cards": "starts with the checkpoint's network and cards",
}
SEARCH_NODES = 1_000_000


def goal_of(card):
    left, bottom = map(min, zip(*card.zone, strict=True))
    width, height = card.extent

    def cell(point):
        return cell_of(point[0] - left - width // 2, point[1] - bottom - height // 2)

    stones, zone = (sum(1 << cell(point) for point in points) for points in card[:2])
    goal = Goal(stones, (1 << CELLS) - 1 - zone, last_move=cell((*card.stones, card.pivot)[0]))
    # On the plane the first stone's place is no choice.
    return goal if stones else goal.after(goal.last_move)


def is_proved(card, guide, known, seconds):
    stop = Stop()
    prover = Prover(SNAKY.rules, Task(stop), known)
    timer = threading.Timer(seconds, stop.set)
    timer.start()
    if guide == "potential":
        prover.clear_table(SEARCH_NODES)
        proof = prover.search(goal_of(card), SEARCH_NODES)
    else:
        proof = prover.prove(goal_of(card))
    timer.cancel()
    return proof is not None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path)
    parser.add_argument("guide", choices=GUIDES, help="; ".join(map(" ".join, GUIDES.items())))
    parser.add_argument("--checkpoint", type=Path, help="from harary solve snaky:board=plane")
    parser.add_argument("--time", type=float, default=10)
    parser.add_argument("--sample", type=int, default=5, help="the most cards of each height")
    arguments = parser.parse_args()
    prepare("solvers.plane.cards")
    known = None
    if arguments.guide in ("network", "cards"):
        known = Checkpoint(arguments.checkpoint, SNAKY).load()
    if arguments.guide == "network":
        known = known._replace(graph=shape_graph(SNAKY.rules))
    proof, numbers = read_published(arguments.published.read_text(encoding="utf-8"))
    cards, by_height = work_out(SNAKY, proof), defaultdict(list)
    for number in numbers:
        by_height[cards[number].height].append(cards[number])
    for height, all_cards in sorted(by_height.items()):
        sample = random.Random(height).sample(all_cards, min(arguments.sample, len(all_cards)))
        proved = sum(is_proved(card, arguments.guide, known, arguments.time) for card in sample)
        print(f"height {height}: {proved} of {len(sample)}", flush=True)
