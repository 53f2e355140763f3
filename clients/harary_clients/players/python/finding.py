"""Which of the things in an author's module is the bot."""

import inspect
from pathlib import Path
from types import ModuleType

from harary_clients.players.python.bot import (
    MOVE_NAMES,
    Bot,
    move_function,
    signature_of,
    takes_one_argument,
)
from harary_clients.players.python.errors import BotError

EXPECTED = "write `def move(state):` and return one of `state.legal`"

Offers = dict[str, object]


def find_bot(module: ModuleType, path: Path) -> object:
    """The plainest offer in the module, or a `BotError` if there is none or there are several."""
    names: Offers = vars(module)
    for name in ("move", "bot"):
        if name in names and (_is_bot_class(names[name]) or _is_bot_object(names[name])):
            return names[name]
    objects = {name: value for name, value in names.items() if _is_bot_class(type(value))}
    own = {
        name: value
        for name, value in names.items()
        if not name.startswith("_") and getattr(value, "__module__", None) == module.__name__
    }
    classes: Offers = {
        name: value
        for name, value in own.items()
        if inspect.isclass(value) and _is_bot_class(value) and not value.__subclasses__()
    }
    functions: Offers = {
        name: value
        for name, value in own.items()
        if inspect.isroutine(value) and takes_one_argument(value)
    }
    # A parameter called `state` tells a bot from a helper such as `Board.move(self, cell)`.
    plainest_first = (
        _taking_state(objects),
        _taking_state(classes),
        *({name: functions[name]} for name in MOVE_NAMES if name in functions),
        {name: value for name, value in objects.items() if name in own},
        classes,
    )
    offers = next(filter(None, plainest_first), None)
    if not offers and "move" in own:
        raise BotError(f"move in {path} must take one argument; {EXPECTED}")
    return _only(offers or _taking_state(functions) or functions, path)


def _only(offers: Offers, path: Path) -> object:
    if not offers:
        raise BotError(f"{path} offers no bot; {EXPECTED}")
    if len(offers) > 1:
        raise BotError(
            f"{path} has several things that could be the bot ({', '.join(offers)}); "
            f"choose one with a last line such as `bot = {list(offers)[-1]}`"
        )
    return next(iter(offers.values()))


def _is_bot_object(value: object) -> bool:
    return not inspect.isclass(value) and not inspect.ismodule(value) and bool(move_function(value))


def _is_bot_class(value: object) -> bool:
    return inspect.isclass(value) and value is not Bot and bool(_move_parameters(value))


def _taking_state(offers: Offers) -> Offers:
    return {
        name: value
        for name, value in offers.items()
        if "state" in _move_parameters(value) or isinstance(value, Bot)
    }


def _move_parameters(value: object) -> list[str]:
    """The parameters of a function, or else of the first move method of a class or object."""
    methods = (getattr(value, name, None) for name in MOVE_NAMES)
    function = next(filter(inspect.isroutine, (value, *methods)), None)
    return list(signature_of(function).parameters) if function else []
