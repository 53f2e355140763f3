"""The signature of every documented function, class and method."""

import inspect
from pkgutil import resolve_name

CALLABLES = {
    "harary_engine": [
        *("load_game", "solve", "value_moves", "Limits", "Engine", "Engine.choose"),
        *("Stop", "Stop.set", "Game.start", "Game.position", "Game.describe"),
        *("Position.play", "Position.describe"),
    ],
    "harary_engine.proofs": ["verify"],
    "harary_clients.sdk": ["run", "Bot.move", "Bot.game_over", "State.at", "State.get"],
    "harary_clients.tournament": ["Settings", "load_settings", "run_tournament", "play_tournament"],
    "harary_clients.hosting": ["local_server"],
}


def python_names():
    names = [f"{module}:{name}" for module, names in CALLABLES.items() for name in names]
    return {name: _signature(resolve_name(name)) for name in names}


def _signature(function):
    described = {"is async": inspect.iscoroutinefunction(function), "required": []}
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        entry = described[parameter.name] = {}
        if parameter.kind is not parameter.KEYWORD_ONLY:
            entry["place"] = place
        if parameter.kind is not parameter.POSITIONAL_ONLY:
            entry["by name"] = True
        if parameter.default is not parameter.empty:
            entry["default"] = _plain(parameter.default)
        elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            described["required"].append(parameter.name)
    return described


def _plain(default):
    return default if isinstance(default, int | float | str | None) else str(default)
