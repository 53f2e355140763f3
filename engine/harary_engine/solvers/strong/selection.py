"""Which move to search next, and what a position is expected to cost.

As in proof-number search, the attacker's position costs as much as its cheapest move and the
defender's the sum of its replies. As in Monte Carlo tree search, the attacker spreads his work
over his moves by their promise, since the estimates are only guesses.
"""

import math
from typing import NamedTuple

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.machine import Words, atomic_load, popcount
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, key_after
from harary_engine.search.evaluation import evaluate, write_priorities
from harary_engine.search.moves import CELL_BITS, CELL_MASK, pack_move, top_move
from harary_engine.search.state import NO_CELL, PRIORITY_ONE, SCORE_ONE
from harary_engine.solvers.strong.library import Library, slot_of
from harary_engine.solvers.strong.masks import first_cell, has_cell
from harary_engine.solvers.strong.table import (
    HIGHEST_COST,
    LEAST_COST,
    LOST,
    PROVED,
    Estimate,
    probe,
)
from harary_engine.solvers.strong.thread import PASS, SYMMETRY_PLIES

# On an empty board the network hardly prefers the middle.
OPENING_CENTRALITY = 4 * PRIORITY_ONE
# The attacker avoids a busy move as he would one with this much more log(work).
BUSY_PENALTY = 0.5


class Choice(NamedTuple):
    cell: int
    work: int
    """Of the position after it."""
    cost: float
    """Of the position before it."""
    is_due: bool
    """Whether to search it even if the budget is spent, since the cost rests on it."""


@inline
def static_cost(state: Record, thread: Record) -> float:
    """Falls with the evaluation, and levels out smoothly."""
    tuning = thread.tuning
    linear = tuning.even_cost - tuning.cost_a_logit * evaluate(state).score / SCORE_ONE
    cost: float = tuning.least_static_cost + (linear + math.sqrt(linear * linear + 4)) / 2
    return min(cost, HIGHEST_COST)


@inline
def _gap(top: int, move: int) -> float:
    """The log-odds by which the policy prefers the `top` move."""
    return ((top >> CELL_BITS) - (move >> CELL_BITS)) / PRIORITY_ONE


@inline
def _is_busy(thread: Record, busy: Words, key: int) -> bool:
    return bool(thread.has_company) and atomic_load(busy, slot_of(key, len(busy))) == key


@routine
def _mirrors_another(state: Record, thread: Record, library: Library, cell: int) -> bool:
    """Whether the position is symmetric, so that a lower cell can stand for this one."""
    ply = current_ply(state)
    is_attacking = state.owner[state.step] == thread.attacker
    for symmetry in range(1, len(library.cell_images)):
        image = widen(library.cell_images[symmetry, cell])
        is_symmetric = thread.stone_keys[ply, symmetry] == thread.stone_keys[ply, 0]
        if (
            is_symmetric
            and image < cell
            and (is_attacking or has_cell(thread.unanswered[ply], image))
        ):
            return True
    return False


@routine
def list_attacks(state: Record, thread: Record, library: Library) -> int:
    """List the useful moves. One that won against a sibling comes sooner (the killer heuristic)."""
    ply, count = current_ply(state), 0
    moves, bonus = state.moves[ply], int(thread.tuning.killer_bonus * PRIORITY_ONE)
    write_priorities(state)
    for cell in range(state.cell_count):
        priority = widen(moves[cell])
        if priority <= 0 or not state.empty[cell]:
            continue
        if ply < SYMMETRY_PLIES and _mirrors_another(state, thread, library, cell):
            continue
        if state.step == 0:
            priority += OPENING_CENTRALITY * state.jitter[cell]
        if ply and has_cell(thread.winning_moves[ply - 1], cell):
            priority += bonus
        moves[count] = pack_move(cell, priority)
        count += 1
    return count


@routine
def _list_replies(state: Record, thread: Record, library: Library) -> int:
    """List the unanswered replies."""
    ply, count = current_ply(state), 0
    moves, unanswered, total = state.moves[ply], thread.unanswered[ply], 0
    for word in range(thread.words):
        total += popcount(unanswered[word])
    if total > 1:
        write_priorities(state)
    for word in range(thread.words):
        bits = unanswered[word]
        while bits:
            cell = first_cell(word, bits)
            bits &= bits - 1
            if ply >= SYMMETRY_PLIES or not _mirrors_another(state, thread, library, cell):
                moves[count] = pack_move(cell, max(widen(moves[cell]), 1) if total > 1 else 1)
                count += 1
    return count


@inline
def _key_after(state: Record, thread: Record, move: int) -> int:
    key: int = key_after(state, move & CELL_MASK) ^ thread.attacker_key
    return key


@routine
def choose_attack(
    state: Record, thread: Record, table: Words, busy: Words, count: int, work: int, static: float
) -> Choice:
    """`work` is the position's so far, and `static` its cost by the evaluation."""
    tuning, moves, top = thread.tuning, state.moves[current_ply(state)], top_move(state, count)
    log_work = math.log(work + 1)
    window = tuning.window + tuning.widening * log_work
    while True:
        # Progressive widening: the window grows with the work, or when all its moves have lost.
        least_move = top - (int(window * PRIORITY_ONE) << CELL_BITS)
        cell, cell_work, best_score, cost = NO_CELL, 0, math.inf, HIGHEST_COST
        top_untried = top_outside = 0
        spent, spent_cost = 0, 0.0
        for i in range(count):
            move = widen(moves[i])
            if move < least_move:
                top_outside = max(top_outside, move)
                continue
            key = _key_after(state, thread, move)
            child = probe(table, key)
            if child.work == 0:
                top_untried = max(top_untried, move)
            elif child.cost == PROVED:
                return Choice(move & CELL_MASK, child.work, LEAST_COST, True)
            elif child.cost < LOST:
                gap = _gap(top, move)
                cost = min(cost, child.cost + tuning.tried_gap_cost * gap)
                spent, spent_cost = spent + child.work, spent_cost + child.work * child.cost
                score = _attack_score(thread, child, gap) + BUSY_PENALTY * _is_busy(
                    thread, busy, key
                )
                if score < best_score:
                    cell, cell_work, best_score = move & CELL_MASK, child.work, score
        if cell != NO_CELL or top_untried or not top_outside:
            break
        window *= 2

    if top_untried:
        gap = _gap(top, top_untried)
        guess = min(static + tuning.untried_gap_cost * gap, cost) + tuning.untried_cost
        if _attack_score(thread, Estimate(guess, 0), gap) < best_score:
            cell, cell_work = top_untried & CELL_MASK, 0
    if top_untried or top_outside:
        doubt = tuning.untried_gap_cost * _gap(top, max(top_untried, top_outside))
        cost = min(cost, static + doubt + tuning.untried_work_cost * log_work)
    if spent:
        cost += tuning.mean_share * max(spent_cost / spent - cost, 0.0)
    cost = max(cost, log_work - tuning.work_cost_slack)
    return Choice(cell, cell_work, LOST if cell == NO_CELL else cost, count == 1 and cell_work == 0)


@inline
def _attack_score(thread: Record, child: Estimate, gap: float) -> float:
    tuning = thread.tuning
    promise: float = tuning.cost_weight * child.cost + tuning.gap_weight * gap
    return math.log(child.work + tuning.prior_work) + promise


@routine
def _choose_reply(
    state: Record, thread: Record, table: Words, busy: Words, count: int, work: int
) -> Choice:
    """The hardest reply, which is the likeliest to show that the attack fails."""
    tuning, moves, top = thread.tuning, state.moves[current_ply(state)], top_move(state, count)
    first = probe(table, _key_after(state, thread, top))
    if first.work == 0:
        return Choice(top & CELL_MASK, 0, LEAST_COST, True)
    window = tuning.reply_window + math.log(work + 1)
    cell, cell_work, best_score, nodes = NO_CELL, 0, -math.inf, 0.0
    for i in range(count):
        move = widen(moves[i])
        gap = _gap(top, move)
        if gap > window:
            nodes += 1
            continue
        key = _key_after(state, thread, move)
        child = probe(table, key)
        cost = child.cost if child.work else max(first.cost - tuning.reply_gap_saving * gap, 0.0)
        if cost >= LOST:
            return Choice(NO_CELL, 0, LOST, False)
        nodes += math.exp(cost)
        score = cost - tuning.reply_work_weight * math.log(child.work + 1)
        score -= LOST * _is_busy(thread, busy, key)
        if score > best_score:
            cell, cell_work, best_score = move & CELL_MASK, child.work, score
    return Choice(cell, cell_work, min(max(math.log(nodes), LEAST_COST), HIGHEST_COST), False)


@routine
def choose_defence(
    state: Record, thread: Record, library: Library, table: Words, busy: Words, work: int
) -> Choice:
    """A reply, or PASS (the null move): the win after that has the smallest zone."""
    passed = Estimate(PROVED, 0)
    if not thread.has_case[current_ply(state)]:
        passed = probe(table, state.key ^ state.step_keys[state.step + 1] ^ thread.attacker_key)
        if passed.work == 0:
            return Choice(PASS, 0, HIGHEST_COST, True)
    count = _list_replies(state, thread, library)
    if count == 0 or passed.cost >= LOST:
        return Choice(NO_CELL, 0, LOST, False)
    choice = _choose_reply(state, thread, table, busy, count, work)
    if passed.work == 0 or choice.is_due or choice.cost >= LOST:
        return choice
    nodes = math.exp(choice.cost) + math.exp(passed.cost + thread.tuning.quiet_cost)
    cost = min(math.log(nodes), HIGHEST_COST)
    if passed.work <= thread.tuning.pass_share * work:
        return Choice(PASS, passed.work, cost, False)
    return Choice(choice.cell, choice.work, cost, False)
