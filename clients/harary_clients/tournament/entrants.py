"""Who takes part: a name for people, and an id that changes when the player does."""

import hashlib
import logging
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from harary_clients.matches.wording import printable
from harary_clients.players.gomocup import gomocup_game
from harary_clients.players.installing import IGNORED_NAMES
from harary_clients.players.sources import imported_neighbours
from harary_clients.players.spec import HOST, PlayerSpec, is_file
from harary_clients.players.submissions import MANIFEST, Found, find_players
from harary_clients.tournament.events import Event
from harary_clients.tournament.settings import SettingError, Settings
from harary_engine import HararyError
from harary_protocol.messages.base import LONGEST_PLAYER_NAME
from harary_protocol.server.names import name_key

MOST_ENTRANTS = 256
_ROOM_FOR_A_NUMBER = len(f" #{MOST_ENTRANTS}")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entrant:
    id: str
    name: str
    spec: PlayerSpec

    @property
    def is_remote(self) -> bool:
        return self.spec.kind == "remote"


def find_entrants(settings: Settings) -> Found:
    found = Found([], [])
    for text in settings.players:
        try:
            players, passed_over = find_players(text, settings.players_folder)
        except HararyError as error:
            raise SettingError("players", str(error), text) from None
        found.players.extend(players)
        found.passed_over.extend(passed_over)
    if len(found.players) > MOST_ENTRANTS:
        raise SettingError("players", f"a tournament has at most {MOST_ENTRANTS} players")
    remote = Counter(name_key(spec.name) for spec in found.players if spec.kind == "remote")
    for name, count in remote.items():
        if count > 1:
            raise SettingError("players", f"remote:{name} is entered twice; keep one")
    return found


def enrol(settings: Settings, events: Sequence[Event]) -> list[Entrant]:
    specs, passed_over = find_entrants(settings)
    for path in passed_over:
        is_python = path.suffix.lower() == ".py"
        why = "it defines no move(state)" if is_python else f"it needs a subfolder and a {MANIFEST}"
        log.warning("%s is not a player: %s.", printable(str(path)), why)
    for spec in specs:
        # One such submission among many loses its games, and stops nobody else's.
        if spec.kind == "gomocup" and len(specs) <= len(settings.players):
            for event in events:
                gomocup_game(event.game, spec.name)
    names = _distinct_names(specs)
    copies: Counter[str] = Counter()
    entrants = []
    for name, spec in zip(names, specs, strict=True):
        spec = replace(spec, path=spec.path and spec.path.absolute())
        digest = fingerprint(spec)
        copies[digest] += 1
        entrants.append(Entrant(f"{digest}-{copies[digest]}", name, spec))
    return entrants


def fingerprint(spec: PlayerSpec) -> str:
    """A digest of its name, command and files. It stays the same when they are moved."""
    digest = hashlib.sha256(repr((spec.kind, spec.name, spec.builtin)).encode())
    if spec.builtin:
        digest.update(version("harary").encode())
    folder = spec.folder or Path()
    if spec.command[: len(HOST)] != HOST:
        digest.update(repr([word for word in spec.command if not is_file(folder / word)]).encode())
    for path in _files(spec, folder):
        try:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError:
            digest.update(b"unreadable")
    return digest.hexdigest()[:12]


def _files(spec: PlayerSpec, folder: Path) -> Iterator[Path]:
    if spec.path and spec.path.is_dir():
        for parent, subfolders, names in os.walk(spec.path):
            subfolders[:] = sorted(set(subfolders) - set(IGNORED_NAMES))
            paths = (Path(parent, name) for name in sorted(names) if name not in IGNORED_NAMES)
            yield from filter(is_file, paths)
        return
    if spec.builtin and spec.path:
        yield spec.path
    words = spec.command[len(HOST) + 1 :] if spec.command[: len(HOST)] == HOST else spec.command
    for path in filter(is_file, (folder / word for word in words if not spec.builtin)):
        yield path
        yield from sorted(imported_neighbours(path))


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
    if not spec.path or not others:
        return spec.name
    path = spec.path.absolute()
    if all(other.name != path.name for other in others):
        return path.name
    if all(other.parent.name != path.parent.name for other in others):
        return f"{path.parent.name}/{spec.name}"
    return spec.name
