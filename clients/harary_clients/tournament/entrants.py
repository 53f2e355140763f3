"""Who takes part: a name for people, and an id that changes when the player does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from harary_clients.matches.wording import printable
from harary_clients.players.fingerprint import fingerprint
from harary_clients.players.gomocup import gomocup_game
from harary_clients.players.spec import PlayerSpec
from harary_clients.players.submissions import find_players
from harary_clients.tournament.events import Event
from harary_clients.tournament.settings import SettingError, Settings
from harary_engine import HararyError
from harary_protocol.messages.base import LONGEST_PLAYER_NAME
from harary_protocol.server.names import name_key

MOST_ENTRANTS = 256
_ROOM_FOR_A_NUMBER = len(f" #{MOST_ENTRANTS}")


@dataclass(frozen=True)
class Entrant:
    id: str
    name: str
    spec: PlayerSpec
    fingerprint: str = ""
    """The start of its id, unless it keeps the id that an earlier release gave it."""

    @property
    def is_remote(self) -> bool:
        return self.spec.kind == "remote"


def find_entrants(settings: Settings) -> list[PlayerSpec]:
    specs = []
    for text in settings.players:
        try:
            specs += find_players(text, settings.players_folder)
        except HararyError as error:
            raise SettingError("players", str(error), text) from None
    if len(specs) > MOST_ENTRANTS:
        raise SettingError("players", f"a tournament has at most {MOST_ENTRANTS} players")
    remote = Counter(name_key(spec.name) for spec in specs if spec.kind == "remote")
    for name, count in remote.items():
        if count > 1:
            raise SettingError("players", f"remote:{name} is entered twice; keep one")
    return specs


def enrol(settings: Settings, events: Sequence[Event]) -> list[Entrant]:
    specs = find_entrants(settings)
    for spec in specs:
        # One such submission among many loses its games, and stops nobody else's.
        if spec.kind == "gomocup" and len(specs) <= len(settings.players):
            for event in events:
                gomocup_game(event.game, spec.name)
    return named_entrants(specs)


def named_entrants(specs: Sequence[PlayerSpec]) -> list[Entrant]:
    """Each gets a name and an id that no other has."""
    copies: Counter[str] = Counter()
    entrants = []
    for name, spec in zip(_distinct_names(specs), specs, strict=True):
        spec = replace(spec, path=spec.path and spec.path.absolute())
        digest = fingerprint(spec)
        copies[digest] += 1
        entrants.append(Entrant(f"{digest}-{copies[digest]}", name, spec, digest))
    return entrants


def _distinct_names(specs: Sequence[PlayerSpec]) -> list[str]:
    """Players of one name are told apart by their suffixes or folders, or else by a number."""
    namesakes: defaultdict[str, list[PlayerSpec]] = defaultdict(list)
    for spec in specs:
        namesakes[name_key(spec.name)].append(spec)
    taken = {name_key(spec.name) for spec in specs if spec.kind == "remote"}
    names = []
    for spec in specs:
        name = spec.name
        if spec.kind != "remote":
            stem = printable(_qualified_name(spec, namesakes[name_key(spec.name)]))
            stem = " ".join(stem.split())[: LONGEST_PLAYER_NAME - _ROOM_FOR_A_NUMBER].strip()
            name = stem = stem if name_key(stem) else "?"
            number = 1
            while name_key(name) in taken:
                number += 1
                name = f"{stem} #{number}"
        taken.add(name_key(name))
        names.append(name)
    return names


def _qualified_name(spec: PlayerSpec, namesakes: Sequence[PlayerSpec]) -> str:
    others = {other.path.absolute() for other in namesakes if other.path and other is not spec}
    if not spec.path or not others or spec.path.absolute() in others:
        return spec.name
    path = spec.path.absolute()
    if all(other.name != path.name for other in others):
        return path.name
    if all(other.parent.name != path.parent.name for other in others):
        return f"{path.parent.name}/{spec.name}"
    return spec.name
