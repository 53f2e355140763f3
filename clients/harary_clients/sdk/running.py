"""Playing from a script or a notebook, as `harary bot` does from a terminal."""

import sys
from pathlib import Path

from harary_clients.connection.state import State
from harary_clients.players.python.bot import as_bot
from harary_engine import Game, HararyError


def run(
    bot: object,
    game: str | Game | None = None,
    *,
    opponent: str | None = None,
    games: int = 1,
    seat: str | None = None,
    seconds: float | None = None,
    url: str | None = None,
    name: str | None = None,
    code: str | None = None,
    join_code: str | None = None,
) -> list[State]:
    """Play `games` of `game` and return their last states; with no `game`, wait for challenges.

    `bot` is a function of the state, or a class or object with a `move` method. The other
    arguments are those of `harary bot`. A mistake ends the script with a message.
    """
    # A bot that only imports the SDK for its types starts sooner without the imports here.
    from harary_clients.players.python.loading import hand_to_loader

    if hand_to_loader(bot):
        return []

    from harary_clients.matches.bot_sessions import play_series, take_challenges
    from harary_clients.matches.main_thread import MainThreadPlayer
    from harary_clients.matches.matchmaking import Login
    from harary_clients.matches.terms import read_clock, read_terms
    from harary_clients.matches.wording import explaining_faults
    from harary_clients.players.python.calling import BotCaller

    script = getattr(sys.modules["__main__"], "__file__", None)
    source = Path(script) if script else None
    caller = BotCaller(as_bot(bot), source, game if isinstance(game, str) else None)
    player = MainThreadPlayer(caller)
    accepts = [] if game else ["*"]
    login = Login(url, source.stem if source else "bot", name, code, join_code, accepts)
    try:
        if not game:
            player.serve(take_challenges(player, login))
            return []
        clock = read_clock(seconds)
        terms = read_terms(game, opponent, has_url=bool(url), level=None, seat=seat, clock=clock)
        with explaining_faults():
            return player.serve(play_series(player, login, terms, games))
    except HararyError as error:
        raise SystemExit(f"harary: {error}") from error
