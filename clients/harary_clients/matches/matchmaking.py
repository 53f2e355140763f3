"""A connection to a server, started if need be, with the opponent sitting there too."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace

from harary_clients.connection.connection import Connection, Refused
from harary_clients.connection.turns import Player, TurnTaker
from harary_clients.matches.terms import SeatChoice, Terms
from harary_clients.matches.wording import printable, report_fault
from harary_clients.players.lineup import open_player
from harary_engine import HararyError
from harary_protocol.messages import (
    ENGINE,
    PROTOCOL_VERSION,
    Accept,
    Challenge,
    ChallengeClosed,
    Feature,
    GetLobby,
    Hello,
    Lobby,
    Play,
    Reply,
    Start,
    Welcome,
)
from harary_protocol.messages.base import LONGEST_PLAYER_NAME

ROOM_FOR_A_NUMBER = 5
POLL_SECONDS = 0.05
_ROSTER_NOTICE = (
    "Only the students on its roster may play on that server, and your opponent is none of them. "
    "So you play on this machine, and the server keeps no record."
)


@dataclass(frozen=True)
class Login:
    url: str | None
    """None for a private server that lasts as long as the connection."""
    usual_name: str
    """Used if no `name` is given, with a number added if it is taken."""
    name: str | None = None
    code: str | None = None
    join_code: str | None = None
    accepts: list[str] = field(default_factory=list)
    features: tuple[Feature, ...] = ()


@dataclass(frozen=True)
class Matchmaker:
    connection: Connection
    page_url: str | None
    """The page of a private server on which a bot waits for challenges."""
    opponent: str | None
    """The opponent's name on the server."""

    async def start_match(
        self, terms: Terms, seat: SeatChoice, practice: bool, handle: Callable[[Reply], object]
    ) -> str:
        """Ask for a match, and return it once it starts. `handle` gets what comes meanwhile."""
        game = terms.game
        play = Play(
            id=self.connection.new_id(),
            game=game.name,
            definition=dict(game.definition) if game.definition else None,
            opponent=self.opponent,
            seat=seat,
            level=terms.level,
            clock=terms.clock,
            practice=practice,
        )
        answer = await self.connection.request(play)
        if isinstance(answer, Challenge) and terms.is_against_stranger:
            print(printable(f"Waiting for {self.opponent} to accept..."), file=sys.stderr)
        while isinstance(answer, Challenge):
            message = await anext(self.connection)
            handle(message)
            if isinstance(message, Welcome):
                answer = await self.connection.request(play)  # A challenge dies with a connection.
            elif isinstance(message, ChallengeClosed) and message.challenge == answer.challenge:
                _check_accepted(message, str(self.opponent))
            elif isinstance(message, Challenge) and message.challenger == self.opponent:
                print(_describe_counter_offer(message), file=sys.stderr)
            elif isinstance(message, Start) and _is_challenged_match(message, answer):
                answer = message
        assert isinstance(answer, Start)
        return answer.match


@asynccontextmanager
async def open_matchmaker(
    login: Login, terms: Terms | None, *, needs_engine: bool
) -> AsyncIterator[Matchmaker]:
    async with AsyncExitStack() as stack:
        opponent = terms.opponent if terms else None
        player = None
        if terms and opponent and opponent.kind != "remote":
            player = await stack.enter_async_context(open_player(opponent, terms.game))
        page_url, connection = None, await _connect(stack, login) if login.url else None
        if connection and player and connection.welcome.needs == "code":
            print(_ROSTER_NOTICE, file=sys.stderr)
            login = Login(None, connection.welcome.name or login.usual_name)
        is_private = login.url is None
        if is_private:
            # A client of another's server starts sooner without these.
            from harary_clients.hosting import local_server
            from harary_clients.hosting.page import add_page

            book = terms.book if terms else None
            server = await stack.enter_async_context(local_server(engine=needs_engine, book=book))
            login = replace(login, url=server.url)
            if terms is None:
                add_page(server)
                page_url = server.page_url
        if is_private or not connection:
            connection = await _connect(stack, login)
        if is_private and needs_engine:
            await _await_engine(connection)
        name = opponent.name if opponent else None
        if player and name:
            other = await _connect(stack, Login(login.url, name, join_code=login.join_code))
            task = asyncio.create_task(_oppose(other, player, connection))
            stack.push_async_callback(_cancel, task)
            name = other.welcome.name
        yield Matchmaker(connection, page_url, name)


async def _connect(stack: AsyncExitStack, login: Login) -> Connection:
    assert login.url is not None
    usual = printable(login.usual_name).strip() or "player"
    usual = f"{usual}-bot" if usual.casefold() == ENGINE else usual
    usual = usual[: LONGEST_PLAYER_NAME - ROOM_FOR_A_NUMBER]
    number = 1
    while True:
        hello = Hello(
            protocol=PROTOCOL_VERSION,
            name=login.name or (f"{usual}-{number}" if number > 1 else usual),
            code=login.code,
            join_code=login.join_code,
            accepts=login.accepts,
            features=list(login.features),
        )
        try:
            return await stack.enter_async_context(Connection(login.url, hello))
        except Refused as refusal:
            if login.name or refusal.code != "name_taken":
                raise
        number += 1


async def _await_engine(connection: Connection) -> None:
    """So that its first compile is over before a board is drawn or a clock is started."""
    while True:
        lobby = await connection.request(GetLobby())
        if isinstance(lobby, Lobby) and any(player.name == ENGINE for player in lobby.players):
            return
        await asyncio.sleep(POLL_SECONDS)


async def _oppose(connection: Connection, player: Player, challenger: Connection) -> None:
    """Take the challenges of `challenger`, and of nobody else who may be on the server."""
    try:
        async with TurnTaker(connection, player, report_fault) as turns:
            async for message in connection:
                turns.handle(message)
                if isinstance(message, Challenge) and message.challenger == challenger.welcome.name:
                    await connection.send(Accept(challenge=message.challenge))
    except Exception as error:
        challenger.interrupt(error)


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])


def _check_accepted(closed: ChallengeClosed, opponent: str) -> None:
    if closed.reason != "accepted":
        what = "left before answering" if closed.reason == "left" else "declined"
        raise HararyError(printable(f"{opponent} {what} the challenge"))


def _describe_counter_offer(offer: Challenge) -> str:
    words = [offer.game, "--practice" if offer.practice else "--no-practice"]
    if clock := offer.clock:
        per_move = clock.per_move
        words.append(
            f"--time {per_move:g}" if per_move else f"--clock {clock.total:g}+{clock.increment:g}"
        )
    return printable(f"{offer.challenger} asks for {' '.join(words)}; to agree, ask for the same.")


def _is_challenged_match(start: Start, challenge: Challenge) -> bool:
    return start.game == challenge.game and set(start.players) == set(challenge.players)
