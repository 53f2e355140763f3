"""Calls every kernel of the card search once."""

from typing import cast

import numpy as np

from harary_engine.games import load_game
from harary_engine.games.board import PlaneGame
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.plane.cards.learner import BATCH, Learner, new_blackboard
from harary_engine.solvers.plane.cards.prover import Prover
from harary_engine.solvers.plane.cards.searcher import Goal
from harary_engine.solvers.plane.cards.state import LESSON
from harary_engine.solvers.plane.cards.window import CENTRE


def warm_up() -> None:
    prover = Prover(cast(PlaneGame, load_game("domino:board=plane")).rules, Task())
    prover.forget_attack(1)
    prover.attack(Goal(1 << CENTRE), 1)
    _, weights, lessons = prover.knowledge()
    learner = Learner(prover.window, weights, lessons)
    learner.learn(np.zeros(BATCH, LESSON), new_blackboard(), np.random.default_rng(0))
