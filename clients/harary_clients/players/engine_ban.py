"""`--forbid-engine`: in a bot's process, only the engine's rules and checkers can be imported."""

import sys
from collections.abc import Sequence
from importlib.abc import MetaPathFinder

import harary_engine

FORBID_ENGINE = "--forbid-engine"
REFUSAL = "this tournament forbids the engine's search; the rules are allowed"
# What is allowed is listed, and not what is forbidden, so that a new or moved search is refused.
ALLOWED = ("errors", "files", "games", "proofs", "stop")


def forbid_engine() -> None:
    """`harary_engine` keeps its own names, but `Engine` and `solve` cannot load their searches."""
    for name in list(filter(_is_forbidden, sys.modules)):
        del sys.modules[name]
        vars(harary_engine).pop(name.removeprefix(f"{harary_engine.__name__}."), None)
    sys.meta_path.insert(0, _Ban())


def _is_forbidden(module: str) -> bool:
    package, *parts = module.split(".")
    return package == harary_engine.__name__ and bool(parts) and parts[0] not in ALLOWED


class _Ban(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if _is_forbidden(name):
            raise ImportError(REFUSAL)
