"""The numbers that steer the search. No proof depends on them.

They were tuned by SPSA for the fewest nodes and cards, on openings of gomoku for the network that
sees lines, and of Snaky for the other two. A *gap* is the log-odds by which the policy prefers its
top move.
"""

from typing import NamedTuple

import numpy as np


class Tuning(NamedTuple):
    even_cost: float
    """Of a position that the evaluation finds even."""
    cost_a_logit: float
    """How much less it costs for each unit of the attacker's log-odds of winning."""
    least_static_cost: float
    quiet_cost: float
    """Added to the cost of a pass, which stands for all the far replies."""

    # The attacker takes the move with the least log(work + prior_work) + cost_weight * cost
    # + gap_weight * gap, among those with a gap below window + widening * log(work).
    prior_work: float
    cost_weight: float
    gap_weight: float
    window: float
    widening: float
    killer_bonus: float
    # What a move's gap adds to its cost, once tried and before; and what else an untried one pays.
    tried_gap_cost: float
    untried_gap_cost: float
    untried_cost: float
    untried_work_cost: float
    work_cost_slack: float
    """A position costs at least log(work) less this: what has taken long is seldom nearly done."""
    mean_share: float
    """The attacker's cost moves this far from his cheapest move's to the mean of those tried."""

    # The defender takes the reply with the most cost - reply_work_weight * log(work).
    reply_work_weight: float
    reply_gap_saving: float
    reply_window: float
    pass_share: float
    """Of a position's work, until a pass is refuted."""

    growth: float
    """The share by which a child's work may grow in one visit."""


TUNING = np.dtype([(name, np.float64) for name in Tuning._fields], align=True)

WITH_LINE_NETWORK = Tuning(
    even_cost=8.9,
    cost_a_logit=1.3,
    least_static_cost=0.8,
    quiet_cost=5.9,
    prior_work=3.3,
    cost_weight=4.0,
    gap_weight=1.5,
    window=3.0,
    widening=0.45,
    killer_bonus=0.6,
    tried_gap_cost=0.45,
    untried_gap_cost=0.5,
    untried_cost=0.55,
    untried_work_cost=0.35,
    work_cost_slack=1.0,
    mean_share=0.3,
    reply_work_weight=0.38,
    reply_gap_saving=0.5,
    reply_window=3.6,
    pass_share=0.31,
    growth=0.6,
)
WITH_SET_NETWORK = Tuning(
    even_cost=12.25,
    cost_a_logit=1.34,
    least_static_cost=0.8,
    quiet_cost=4.63,
    prior_work=2.44,
    cost_weight=5.69,
    gap_weight=0.68,
    window=3.69,
    widening=0.59,
    killer_bonus=0.16,
    tried_gap_cost=0.32,
    untried_gap_cost=0.54,
    untried_cost=0.4,
    untried_work_cost=0.53,
    work_cost_slack=2.53,
    mean_share=0.34,
    reply_work_weight=0.85,
    reply_gap_saving=0.64,
    reply_window=3.89,
    pass_share=0.34,
    growth=0.58,
)
WITH_POTENTIALS = Tuning(
    even_cost=12.4,
    cost_a_logit=4.0,
    least_static_cost=0.1,
    quiet_cost=3.1,
    prior_work=5.5,
    cost_weight=1.55,
    gap_weight=1.9,
    window=2.4,
    widening=0.35,
    killer_bonus=0.0,
    tried_gap_cost=0.66,
    untried_gap_cost=1.15,
    untried_cost=0.7,
    untried_work_cost=0.28,
    work_cost_slack=1.0,
    mean_share=0.0,
    reply_work_weight=0.31,
    reply_gap_saving=0.95,
    reply_window=1.6,
    pass_share=0.23,
    growth=0.5,
)
