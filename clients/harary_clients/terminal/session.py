"""One match in the terminal: the server's news on one side, the player's lines on the other."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from harary_clients.connection.connection import Connection, Refused
from harary_clients.connection.state import Matches, State
from harary_clients.connection.turns import resign
from harary_clients.matches.following import Follower
from harary_clients.matches.matchmaking import Login, Matchmaker, open_matchmaker
from harary_clients.matches.terms import Terms
from harary_clients.terminal import advice
from harary_clients.terminal.keyboard import Keyboard
from harary_clients.terminal.screen import Screen
from harary_engine import IllegalMoveError
from harary_engine.games import Seat
from harary_engine.games.names import fold
from harary_protocol.messages import (
    Analyse,
    Analysis,
    AnswerUndo,
    Findings,
    Kind,
    Move,
    Resign,
    Undo,
)

RETRY_SECONDS = 1.0
TICK_SECONDS = 0.25
# A quicker reply than this is shown together with the player's own move.
PATIENCE_SECONDS = 1.5
MOST_MOVES_LISTED = 60
HELP = """\
hint     the engine's move, and what it has proved
values   the value of every move
threats  where each side can win, or threaten to
zone     the cells that the card of the engine's book needs
undo     take back your last move
moves    list the legal moves
show     draw the position again
resign   give up; quit and Ctrl-C do so too
The first five are for practice games."""
_ADVICE: dict[Kind, Callable[[State, Findings], str]] = {
    "hint": advice.describe_hint,
    "values": advice.describe_values,
    "threats": advice.describe_threats,
    "zone": advice.describe_zone,
}


async def play_in_terminal(login: Login, terms: Terms, practice: bool) -> None:
    screen, matches = Screen(), Matches()
    needs_engine = practice or terms.is_against_engine or terms.game.is_puzzle
    if practice and terms.is_against_stranger:
        login = replace(login, features=("undo_consent",))
    async with open_matchmaker(login, terms, needs_engine=needs_engine) as matchmaker:
        match = await _start_match(matchmaker, terms, practice, matches, screen)
        follower = Follower(matchmaker.connection, match, matches.update)
        try:
            await Session(matchmaker.connection, follower, screen).run()
        finally:
            if match in matches.unfinished:
                await resign(matchmaker.connection, match)


async def _start_match(
    matchmaker: Matchmaker, terms: Terms, practice: bool, matches: Matches, screen: Screen
) -> str:
    """Two people who name each other cannot both be the second to arrive, so each waits."""
    seat = terms.seat or ("random" if terms.is_against_stranger else "first")
    has_told = False
    while True:
        try:
            return await matchmaker.start_match(terms, seat, practice, matches.update)
        except Refused as refusal:
            if refusal.code != "unknown_player" or not terms.is_against_stranger:
                raise
        if not has_told:
            name = matchmaker.connection.welcome.name
            screen.say(f"You are {name}. Waiting for {matchmaker.opponent} to connect...")
            has_told = True
        await asyncio.sleep(RETRY_SECONDS)


class Session:
    _state: State

    def __init__(self, connection: Connection, follower: Follower, screen: Screen) -> None:
        self._connection, self._follower, self._screen = connection, follower, screen
        self._keyboard = Keyboard()
        self._may_type = asyncio.Event()
        self._undo_asked: tuple[Seat | None, int] = None, 0
        """Who has asked to undo, and at which ply."""
        self._is_reading = False
        self._drawn_ply: int | None = None
        self._waiting_notice: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        self._state = await self._follower.next_state()
        self._screen.introduce(self._state)
        tasks = [asyncio.create_task(self._take_lines()), asyncio.create_task(self._tick())]
        try:
            while not self._state.result:
                self._show_turn()
                self._state = await self._follower.next_state()
        finally:
            self._cancel_notice()
            for task in tasks:
                task.cancel()
            self._screen.end_prompt()
        await self._show_ending()

    def _show_turn(self) -> None:
        self._cancel_notice()
        message, undo_news = self._state.message, self._undo_news()
        if message.your_turn or message.undo_asked not in (None, message.seat):
            is_new = self._draw_if_new()
            if undo_news:
                self._screen.say(undo_news, "yellow")
            if (is_new or undo_news) and self._is_reading:
                self._screen.prompt(self._state)
            self._may_type.set()
        else:
            self._may_type.clear()
            loop = asyncio.get_running_loop()
            self._waiting_notice = loop.call_later(PATIENCE_SECONDS, self._show_waiting)

    def _undo_news(self) -> str | None:
        seat, ply, asker = self._state.seat, self._state.ply, self._state.message.undo_asked
        before, self._undo_asked = self._undo_asked, (asker, ply)
        if before == self._undo_asked:
            return None
        if asker is None:
            return "Your opponent refused the undo." if before == (seat, ply) else None
        if asker == seat:
            return "You have asked your opponent to allow the undo."
        return "Your opponent asks to take back their last move. Type allow or refuse."

    def _show_waiting(self) -> None:
        if self._draw_if_new():
            self._screen.say("Waiting for your opponent...", "dim")

    def _cancel_notice(self) -> None:
        if self._waiting_notice:
            self._waiting_notice.cancel()

    def _draw_if_new(self) -> bool:
        is_new, self._drawn_ply = self._drawn_ply != self._state.ply, self._state.ply
        if is_new:
            self._screen.draw(self._state, self._follower.optimum)
        return is_new

    async def _show_ending(self) -> None:
        self._draw_if_new()
        self._screen.conclude(self._state)
        if self._state.game.is_puzzle:
            self._screen.say(await self._follower.await_optimum(self._state))

    async def _tick(self) -> None:
        while self._state.start.clock:
            await asyncio.sleep(TICK_SECONDS)
            self._screen.tick(self._state)

    async def _take_lines(self) -> None:
        try:
            while True:
                await self._may_type.wait()
                self._screen.prompt(self._state)
                self._is_reading = True
                line = await self._keyboard.line()
                self._is_reading = False
                is_shown = self._keyboard.is_terminal and line is not None
                self._screen.answered(None if is_shown else line or "")
                try:
                    await self._obey("resign" if line is None else line)
                except (Refused, IllegalMoveError) as error:
                    self._screen.say(str(error), "yellow")
        except Exception as error:
            self._connection.interrupt(error)

    async def _obey(self, line: str) -> None:
        """A request's new state reaches `run` before its answer comes back here."""
        state, word = self._state, fold(line)
        match word:
            case "":
                pass
            case "help" | "?":
                self._screen.say(HELP)
            case "hint" | "values" | "threats" | "zone":
                await self._advise(word)
            case "undo":
                await self._connection.request(Undo(match=state.match, ply=state.ply))
            case "allow" | "refuse" if state.message.undo_asked:
                answer = AnswerUndo(match=state.match, ply=state.ply, allow=word == "allow")
                await self._connection.request(answer)
            case "moves":
                more = " ..." if len(state.legal) > MOST_MOVES_LISTED else ""
                self._screen.say(" ".join(state.legal[:MOST_MOVES_LISTED]) + more)
            case "show":
                self._screen.draw(state, self._follower.optimum)
            case "resign" | "quit" | "exit":
                self._may_type.clear()
                await self._connection.request(Resign(match=state.match))
            case _:
                move = str(state.position.play(line).last_move)
                await self._connection.request(Move(match=state.match, ply=state.ply, move=move))

    async def _advise(self, kind: Kind) -> None:
        state = self._state
        answer = await self._connection.request(Analyse(kind=kind, match=state.match))
        assert isinstance(answer, Analysis)
        if answer.findings.zone:
            self._screen.draw_zone(state, answer.findings)
        self._screen.say(_ADVICE[kind](state, answer.findings))
