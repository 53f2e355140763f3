"""What each player and watcher is told about a match. A seat of None is a watcher."""

from harary_engine.games import SEATS
from harary_engine.games.integers import json_safe
from harary_protocol.messages import Clocks, RequestId, Run, Start, State
from harary_protocol.server.game_cache import LoadedGame
from harary_protocol.server.referee import Line, Referee


def start_message(
    referee: Referee, loaded: LoadedGame, seat: int | None, request_id: RequestId | None
) -> Start:
    header = referee.header
    return Start(
        id=request_id,
        match=header.match,
        players=list(header.players),
        seat=None if seat is None else SEATS[seat],
        game=header.game,
        definition=header.definition,
        family=loaded.game.family,
        title=header.title,
        summary=loaded.game.summary,
        level=header.level,
        clock=header.clock_of(seat),
        practice=header.practice,
        round=header.round,
        assignment=header.assignment,
        depth=header.depth,
        opening=list(header.opening),
        move_cap=header.move_cap,
        details=loaded.details,
    )


def state_message(referee: Referee, loaded: LoadedGame, seat: int | None, now: float) -> State:
    """The part of a `state` that only a race makes differ between viewers."""
    line = visible_line(referee, seat)
    turn = referee.on_turn[0] if referee.on_turn else None
    if referee.is_race:
        turn = seat if seat in referee.on_turn else None
    state = State(
        match=referee.header.match,
        game=referee.header.game,
        seat=None,
        ply=line.ply,
        moves=line.moves,
        your_turn=False,
        legal=[],
        result=referee.progress.result,
        turn=None if turn is None else SEATS[turn],
        clocks=_clocks(referee, now) if referee.header.clock else None,
        details=line.details,
    )
    if referee.is_puzzle:
        state.runs = [_run(referee, runner, seat) for runner in referee.seats]
        if loaded.optimum:
            state.optimum, state.optimum_proved = loaded.optimum
    return state


def visible_line(referee: Referee, seat: int | None) -> Line:
    if seat is None and referee.is_race and not referee.progress.result:
        return referee.opening
    return referee.line(seat or 0)


def _clocks(referee: Referee, now: float) -> Clocks:
    first, *second = (round(max(timer.left, 0.0), 4) for timer in referee.timers(now))
    running = [SEATS[seat] for seat in referee.running]
    return Clocks(first=first, second=second[0] if second else None, running=running)


def _run(referee: Referee, runner: int, viewer: int | None) -> Run:
    line, is_over = referee.line(runner), referee.progress.result is not None
    is_open = is_over or runner == viewer or not referee.is_race
    return Run(
        status=line.status,
        move_count=len(line.moves),
        cost=json_safe(line.position.cost) if is_open else None,
        moves=line.moves if is_over else None,
    )
