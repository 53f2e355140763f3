"""What `harary bot` and `sdk.run` do with a player: play a series, or wait for challenges."""

import sys
from collections import Counter

from harary_clients.connection.state import State
from harary_clients.connection.turns import Player, TurnTaker
from harary_clients.matches.following import Follower
from harary_clients.matches.matchmaking import Login, open_matchmaker
from harary_clients.matches.terms import SeatChoice, Terms
from harary_clients.matches.wording import describe_result, printable, report_fault
from harary_engine import HararyError
from harary_engine.games import SEATS
from harary_engine.games.integers import counted
from harary_protocol.messages import Challenge, Decline

MOST_MOVES_SHOWN = 700


async def play_series(player: Player, login: Login, terms: Terms, games: int) -> list[State]:
    """The last state of each game. Unless the terms fix a seat, the player takes each in turn."""
    if games < 1:
        raise HararyError(f"the number of games must be 1 or more, not {games}")
    is_solo = terms.opponent is None
    needs_engine = is_solo or terms.is_against_engine
    finals = []
    async with (
        open_matchmaker(login, terms, needs_engine=needs_engine) as matchmaker,
        TurnTaker(matchmaker.connection, player) as turns,
    ):
        for number in range(games):
            seat: SeatChoice = terms.seat or ("first" if is_solo else SEATS[number % 2])
            match = await matchmaker.start_match(terms, seat, False, turns.handle)
            follower = Follower(matchmaker.connection, match, turns.handle)
            finals.append(state := await follower.final_state())
            if games == 1:
                print(printable(f"{state.position}\n\nMoves: {_moves(state)}"))
            print(_headline(state), flush=True)
            if is_solo:
                print(await follower.await_optimum(state), flush=True)
            await turns.settle()
    if games > 1 and not is_solo:
        print(_tally(finals))
    return finals


async def take_challenges(player: Player, login: Login) -> None:
    """Until cancelled. A fault costs the player only the match that it happened in."""
    async with (
        open_matchmaker(login, None, needs_engine=True) as matchmaker,
        TurnTaker(matchmaker.connection, player, report_fault) as turns,
    ):
        name, place = matchmaker.connection.welcome.name, matchmaker.page_url or login.url
        notice = f"{name} is waiting for challenges at {place} (Ctrl-C to leave)"
        print(printable(notice), file=sys.stderr, flush=True)
        async for message in matchmaker.connection:
            if (state := turns.handle(message)) and state.result:
                print(_headline(state), flush=True)
            elif isinstance(message, Challenge):
                # The server starts the games that it accepts without asking.
                await matchmaker.connection.send(Decline(challenge=message.challenge))


def _headline(state: State) -> str:
    heading = f"{state.start.title}, {' v '.join(state.start.players)}"
    return f"{printable(heading)}: {describe_result(state)}"


def _moves(state: State) -> str:
    moves = state.message.moves
    return " ".join(moves[:MOST_MOVES_SHOWN]) + " ..." * (len(moves) > MOST_MOVES_SHOWN)


def _tally(finals: list[State]) -> str:
    winners = [(state.result and state.result.winner, state.seat) for state in finals]
    totals = Counter(
        "drawn" if not winner else "won" if winner == seat else "lost" for winner, seat in winners
    )
    parts = ", ".join(f"{totals[word]} {word}" for word in ("won", "drawn", "lost"))
    return f"{counted(len(finals), 'game')}: {parts}."
