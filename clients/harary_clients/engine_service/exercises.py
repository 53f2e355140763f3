"""The engine's part in exercises: drawing a position for each student, and defending it."""

import secrets
from itertools import islice

from harary_engine import HararyError, Position, Stop, load_game
from harary_engine.analysis.appraisal import prove
from harary_engine.analysis.exercises import draw_exercises
from harary_protocol.messages import DrawJob, Drawn

# What is drawn must be quick to solve again, each time that the engine defends it.
BOARD_SECONDS, PUZZLE_SECONDS = 0.25, 3.0


def draw(job: DrawJob, stop: Stop) -> list[Drawn]:
    task, depth = job.task, job.task.depth or 1
    game = load_game(task.game, task.definition)
    with stop.within(job.seconds) as deadline:
        positions = draw_exercises(
            game.position(task.moves),
            depth,
            seat=task.seat,
            seed=secrets.randbits(64),
            stop=deadline,
            seconds_each=PUZZLE_SECONDS if game.is_puzzle else BOARD_SECONDS,
        )
        drawn = list(map(_as_message, islice(positions, job.count)))
    if not drawn:
        raise HararyError(f"the engine found no position of depth {depth}; choose another depth")
    return drawn


def _as_message(position: Position) -> Drawn:
    rules = position.game.definition
    definition = None if rules is None else dict(rules)
    return Drawn(game=position.game.name, definition=definition, moves=position.moves)


def proved_move(position: Position, seconds: float, stop: Stop) -> str | None:
    """The longest defence, or the quickest way to punish a mistake."""
    found = prove(position, seconds, stop)
    return None if found.result == "unknown" else found.move
