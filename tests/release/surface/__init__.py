"""Descriptions of what programs rely on. A release records them, and later ones must hold them.

A description is maps within maps. A list in it is a set, which may grow, and so may a map. The
exception is the list `required`, which may only shrink.
"""

import json

from tests.release.surface.commands import commands
from tests.release.surface.messages import messages
from tests.release.surface.outputs import outputs
from tests.release.surface.python_names import python_names
from tests.release.surface.stdio import stdio

SURFACES = {each.__name__: each for each in (commands, outputs, messages, stdio, python_names)}
LOWER_BOUNDS = {"minimum", "exclusiveMinimum", "minItems", "minLength"}
UPPER_BOUNDS = {"maximum", "exclusiveMaximum", "maxItems", "maxLength"}


def breaks(old, new, path=""):
    """How `new` would fail a program that was written for `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in new:
                yield f"{path} {key} is gone"
            elif key == "required":
                yield from (f"{path} now requires {each}" for each in new[key] if each not in value)
            elif key == "bounds":
                yield from _tightened(value, new[key], path)
            else:
                yield from breaks(value, new[key], f"{path} {key}")
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{path} has lost {each}" for each in old if each not in new)
    elif old != new:
        yield f"{path} was {old!r} and is {new!r}"


def _tightened(old, new, path):
    for name, bound in new.items():
        is_as_loose = name in old and (
            bound == old[name]
            or (name in LOWER_BOUNDS and bound < old[name])
            or (name in UPPER_BOUNDS and bound > old[name])
        )
        if not is_as_loose:
            yield f"{path} has a tighter {name}, {bound!r}"


def write_pin(path, description):
    """A line for each flag, field or argument."""

    def text(value, depth):
        if depth == 2 or not isinstance(value, dict):
            return json.dumps(value)
        lines = (f"{json.dumps(key)}: {text(item, depth + 1)}" for key, item in value.items())
        return "{" + ",".join(f"\n {' ' * depth}{line}" for line in lines) + f"\n{' ' * depth}}}"

    path.write_text(text(description, 0) + "\n", "utf-8", newline="")
