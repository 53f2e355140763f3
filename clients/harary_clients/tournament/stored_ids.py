"""Recognising the entrants of a folder whose ids were made before data files counted."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harary_clients.players.fingerprint import contents_digest
from harary_clients.players.handins import files_in
from harary_clients.players.recipes import recipe
from harary_clients.players.spec import PlayerSpec, file_player, unlike_a_builtin
from harary_clients.tournament.entrants import Entrant

FINGERPRINT = "fingerprint"


def with_stored_ids(
    entrants: Sequence[Entrant], stored: Mapping[str, Mapping[str, str]]
) -> list[Entrant]:
    """An unchanged player keeps its old id. From then on, its stored fingerprint must match."""
    if all(id_.startswith(entry.get(FINGERPRINT, "?")) for id_, entry in stored.items()):
        return list(entrants)
    copies: Counter[str] = Counter()
    known = []
    for entrant in entrants:
        for digest in dict.fromkeys(_first_digests(entrant.spec)):
            copies[digest] += 1
            old_id = f"{digest}-{copies[digest]}"
            if old_id in stored and stored[old_id].get(FINGERPRINT) in (None, entrant.fingerprint):
                entrant = replace(entrant, id=old_id)
        known.append(entrant)
    return known


def _first_digests(spec: PlayerSpec) -> Iterator[str]:
    """What the first release made of it. That knew no platforms, and took names as they stood."""
    if not (spec.pieces and spec.path):
        return
    if spec.path.is_dir():
        own_name = recipe(spec.path).name or spec.path.resolve().name
        for name in (spec.name, unlike_a_builtin(own_name)):
            yield contents_digest(replace(spec, name=name), spec.path, files_in(spec.path))
    else:
        file = file_player(spec.path)
        for name in (spec.name, file.name):
            yield contents_digest(replace(file, kind=spec.kind, name=name), Path())
