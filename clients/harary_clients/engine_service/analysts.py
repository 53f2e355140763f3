"""The engine's analysis for each kind of job, and its findings as a message."""

from collections.abc import Callable
from dataclasses import asdict

import msgspec

from harary_engine import Engine, Position, Stop
from harary_engine.analysis.appraisal import appraise, prove
from harary_engine.analysis.findings import Findings
from harary_engine.analysis.review import review
from harary_engine.analysis.threats import find_threats
from harary_engine.analysis.values import find_values
from harary_engine.analysis.zone import find_zone
from harary_engine.games.integers import json_safe
from harary_protocol import messages

Analyst = Callable[[Engine, Position, float, Stop], Findings]
"""It answers within the seconds, or soon after the flag is set."""

ANALYSTS: dict[messages.Kind, Analyst] = {
    "hint": appraise,
    "threats": find_threats,
    "values": find_values,
    "review": review,
    "solve": lambda _, position, seconds, stop: prove(position, seconds, stop),
    "zone": find_zone,
}


def as_message(findings: Findings) -> messages.Findings:
    plain = asdict(findings, dict_factory=lambda pairs: {key: json_safe(n) for key, n in pairs})
    return msgspec.convert(plain, messages.Findings)
