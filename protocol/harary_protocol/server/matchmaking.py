"""From a request for a match to its beginning: terms, challenges and rematches."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from harary_engine.errors import quoted
from harary_engine.games import SEATS, Game, GameError, load_game
from harary_engine.games.board.naming import LINE_GAMES
from harary_engine.games.names import fold, parse_name
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server.accounts import Accounts, random_code
from harary_protocol.server.client import Client
from harary_protocol.server.clocks import check_clock
from harary_protocol.server.game_cache import GameCache, LoadedGame
from harary_protocol.server.limits import Limits
from harary_protocol.server.live_matches import Asked, LiveMatches
from harary_protocol.server.match_memory import Held, check_room
from harary_protocol.server.names import name_key
from harary_protocol.server.referee import Line
from harary_protocol.server.store import Store
from harary_protocol.server.stored_match import MatchHeader

ANY_GAME = "*"
LONGEST_ACCEPTS = 30_000
FAMILIES = ("board", "hanoi", "river")


class Proposal(NamedTuple):
    """A match that has yet to be given its players."""

    header: MatchHeader
    loaded: LoadedGame
    opening: Line

    def between(self, players: Sequence[str], **changes: object) -> "Proposal":
        header = replace(self.header, players=tuple(players), **changes)
        if len(players) < len(SEATS) and not self.loaded.game.is_puzzle:
            raise ProtocolError("bad_request", "this game needs an opponent, such as engine")
        if not any(map(header.is_engine, range(len(players)))):
            header = replace(header, level=None)
        return self._replace(header=header)


@dataclass
class Offer:
    id: str
    proposal: Proposal
    challenger: Client
    opponent: Client
    request_id: m.RequestId | None
    lapses_at: float = inf
    """When it ends, unless both players are connected by then."""

    def has_lapsed(self, now: float) -> bool:
        return self.lapses_at <= now and not (self.challenger.is_open and self.opponent.is_open)

    def message(self, request_id: m.RequestId | None) -> m.Challenge:
        header = self.proposal.header
        return m.Challenge(
            id=request_id,
            challenge=self.id,
            challenger=self.challenger.name or "",
            players=list(header.players),
            game=header.game,
            title=header.title,
            clock=header.clock,
            practice=header.practice,
        )


class Matchmaking:
    def __init__(
        self, store: Store, accounts: Accounts, live: LiveMatches, games: GameCache, limits: Limits
    ) -> None:
        self._store, self._accounts, self._live = store, accounts, live
        self._games, self._limits = games, limits
        self._offers: dict[str, Offer] = {}

    async def propose(self, client: Client, terms: m.Terms, moves: Sequence[str] = ()) -> Proposal:
        check_clock(terms.clock)
        loaded = await self._games.load(terms.game, terms.definition, client.throttle)
        opening = await loaded.line_after(moves, client.throttle)
        header = MatchHeader(
            match="",
            started=0.0,
            game=loaded.game.name,
            definition=loaded.definition,
            title=loaded.game.title,
            players=(),
            level=terms.level,
            clock=terms.clock,
            practice=terms.practice,
            round=self._accounts.settings.round,
            opening=tuple(opening.moves),
            move_cap=min(loaded.game.move_cap, m.MOST_MOVES) if loaded.game.is_puzzle else None,
        )
        return Proposal(header, loaded, opening)

    async def play(self, client: Client, request: m.Play) -> None:
        if client.key is None:
            raise ProtocolError("forbidden", "to play, say hello with a name")
        if request.moves and not request.practice:
            raise ProtocolError("not_practice", "only a practice game can begin after moves")
        proposal = await self.propose(client, request, request.moves)
        if match_id := self._store.match_asked_for(client.key, request.id):
            self._live.send_start(client, await self._live.find(match_id, client), request.id)
            return
        if not client.is_open:
            return
        players, opponent = [client.name or ""], None
        if request.opponent is not None and name_key(request.opponent) == m.ENGINE:
            players.append(m.ENGINE)
        elif request.opponent is not None:
            opponent = self._accounts.find(request.opponent)
            players.append(opponent.name or "")
        # A bot may be the engine under another name.
        if request.opponent is not None and (opponent is None or opponent.accepts):
            self._live.secrecy.check(client, proposal.loaded.game.family)
        if opponent is client:
            raise ProtocolError("bad_request", "you cannot play yourself; name another opponent")
        seat = secrets.choice(SEATS) if request.seat == "random" else request.seat
        proposal = proposal.between(players if seat == "first" else players[::-1])
        if opponent is None or _takes(opponent.accepts, proposal.loaded.game):
            self._check_memory(client, proposal)
            self._begin(proposal, {client: request.id})
        else:
            self._challenge(Offer(random_code(), proposal, client, opponent, request.id))

    async def rematch(self, client: Client, request: m.Rematch) -> None:
        stored = self._live.stored(request.match)
        header = stored.header
        mine = [seat for key, seat in header.seat_of.items() if key == client.key]
        if not mine:
            raise ProtocolError("not_your_match", "you did not play in that match")
        if not stored.progress.result:
            raise ProtocolError("bad_request", "that match is not over yet")
        others = [name for seat, name in enumerate(header.players) if seat != mine[0]]
        again = m.Play(
            id=request.id,
            game=header.game,
            definition=header.definition,
            level=header.level or m.FULL_STRENGTH,
            clock=header.clock,
            practice=header.practice,
            opponent=others[0] if others else None,
            seat=SEATS[1 - mine[0] if request.swap else mine[0]],
            moves=list(header.opening) if header.practice else [],
        )
        await self.play(client, again)

    async def accept(self, client: Client, request: m.Accept) -> None:
        offer = self._offer(client, request.challenge)
        if client is offer.challenger:
            raise ProtocolError("bad_request", "you cannot accept your own challenge")
        # A challenger who is reloading the page is not given a game in their absence.
        self._accounts.find(offer.challenger.name or "")
        self._take(offer, request.id)

    async def decline(self, client: Client, request: m.Decline) -> None:
        offer = self._offer(client, request.challenge)
        reason = "withdrawn" if client is offer.challenger else "declined"
        self._close(offer, reason, {client: request.id})

    async def sign_out(self, client: Client, request: m.SignOut) -> None:
        for offer in self._offers_of(client):
            self._close(offer, "left", {})
        key, has_roster = client.key or "", self._accounts.needs == "code"
        # Resigning the first match of a pair begins the second.
        while held := [
            match
            for match in self._live.holding_name(key)
            if match.header.practice or not has_roster
        ]:
            for match in held:
                loss = match.referee.after_giving_up(
                    match.seat_of[key], "resigned", self._live.now()
                )
                self._live.commit(match, loss)
        client.answer(request, m.Ok())

    def leave(self, client: Client) -> None:
        for offer in self._offers_of(client):
            if client.wants("lasting_challenges"):
                offer.lapses_at = self._live.now() + self._limits.return_seconds
            else:
                self._close(offer, "left", {})

    def arrive(self, client: Client, *, is_returning: bool) -> None:
        """Give a player's challenges back. A newcomer who has taken the name gets none."""
        for offer in list(self._offers.values()):
            if client.key not in (offer.challenger.key, offer.opponent.key):
                continue
            if not is_returning:
                self._close(offer, "left", {})
                continue
            if offer.challenger.key == client.key:
                offer.challenger = client
            else:
                offer.opponent = client
            client.send(offer.message(None))

    def close_lapsed(self) -> None:
        now = self._live.now()
        for offer in [o for o in self._offers.values() if o.has_lapsed(now)]:
            self._close(offer, "left", {})

    def _offers_of(self, client: Client) -> list[Offer]:
        return [o for o in self._offers.values() if client in (o.challenger, o.opponent)]

    def _challenge(self, new: Offer) -> None:
        own = [offer for offer in self._offers.values() if offer.challenger is new.challenger]
        for offer in own:
            if new.request_id is not None and offer.request_id == new.request_id:
                new.challenger.send(offer.message(new.request_id))
                return
        for offer in self._offers.values():
            is_mutual = (offer.challenger, offer.opponent) == (new.opponent, new.challenger)
            if is_mutual and _agree(offer.proposal.header, new.proposal.header):
                self._take(offer, new.request_id)
                return
        if len(own) >= self._limits.matches_a_player:
            raise ProtocolError("limit", f"you have {len(own)} open challenges; withdraw one")
        self._check_memory(new.challenger, new.proposal)
        self._offers[new.id] = new
        new.challenger.send(new.message(new.request_id))
        new.opponent.send(new.message(None))

    def _offer(self, client: Client, offer_id: str) -> Offer:
        offer = self._offers.get(offer_id)
        if offer is None or client not in (offer.challenger, offer.opponent):
            raise ProtocolError("unknown_challenge", f"you have no challenge {quoted(offer_id)}")
        return offer

    def _take(self, offer: Offer, request_id: m.RequestId | None) -> None:
        self._begin(
            offer.proposal, {offer.challenger: offer.request_id, offer.opponent: request_id}
        )
        self._close(offer, "accepted", {})
        # Whoever sees one match at a time would keep a second opponent waiting.
        busy = [client for client in (offer.challenger, offer.opponent) if client.wants("ready")]
        for other in [o for o in self._offers.values() if o.challenger in busy]:
            self._close(other, "withdrawn", {})

    def _close(self, offer: Offer, reason: str, asked: Asked) -> None:
        del self._offers[offer.id]
        for client in (offer.challenger, offer.opponent):
            client.send(m.ChallengeClosed(id=asked.get(client), challenge=offer.id, reason=reason))

    def _check_memory(self, asker: Client, proposal: Proposal) -> None:
        if asker.is_trusted:
            return
        offers = self._offers.values()
        own: list[Held] = [(x.header, x.loaded) for x in self._live.matches_of(asker.key)]
        own += [offer.proposal[:2] for offer in offers if offer.challenger is asker]
        everyones: list[Held] = [offer.proposal[:2] for offer in offers]
        # A director's own matches are no student's doing.
        everyones += [(x.header, x.loaded) for x in self._live.matches.values() if not x.director]
        check_room(proposal[:2], own, everyones, self._limits)

    def _begin(self, proposal: Proposal, asked: Asked) -> None:
        if len(self._live.matches) >= self._limits.matches:
            raise ProtocolError("limit", "the server is full of matches; try again later")
        most = self._limits.matches_a_player
        for name in proposal.header.account_names.values():
            if len(self._live.matches_of(self._accounts.key_of(name))) >= most:
                raise ProtocolError("limit", f"{name} has {most} unfinished matches; end one first")
        self._live.begin(self._live.prepare(*proposal, asked), asked)
        for client in asked:
            client.refund_message()


def read_accepts(entries: Sequence[str]) -> Iterator[list[str] | None]:
    """`hello.accepts` in the spellings that are compared with a game, a slow step at a time."""
    if sum(map(len, entries)) > LONGEST_ACCEPTS:
        raise ProtocolError("limit", f"accepts has at most {LONGEST_ACCEPTS} characters in all")
    accepts = []
    for entry in entries:
        accepts.append(_canonical(fold(entry)))
        yield None
    yield accepts


def _canonical(entry: str) -> str:
    if entry in (ANY_GAME, *FAMILIES, *LINE_GAMES, "animal"):
        return entry
    try:
        name = load_game(entry).name
    except GameError as error:
        raise GameError(f"in accepts: {error}") from None
    return name if ":" in entry else name.partition(":")[0]


def _takes(accepts: Sequence[str], game: Game) -> bool:
    bare_name, options = parse_name(game.name)
    aliases = [alias for alias, line in LINE_GAMES.items() if str(line.k) == options.text("k")]
    return not {ANY_GAME, game.family, game.name, bare_name, *aliases}.isdisjoint(accepts)


def _agree(earlier: MatchHeader, later: MatchHeader) -> bool:
    """Whether two players have asked each other for one match. The earlier chose the seats."""
    return earlier == replace(later, players=earlier.players)
