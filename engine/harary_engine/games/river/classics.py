"""The built-in puzzles, each written as a user's own would be."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

Definition: TypeAlias = dict[str, Any]


def fox_goose_beans() -> Definition:
    return {
        "title": "Fox, goose and beans",
        "summary": "The farmer rows, with room for one more. Get everyone across, and never leave "
        "the fox alone with the goose, or the goose with the beans.",
        "boat": {"seats": 2, "rowers": ["farmer"]},
        "pieces": {
            "farmer": {"icon": "🤠"},
            "fox": {"icon": "🦊"},
            "goose": {"icon": "🦆"},
            "beans": {"icon": "🌱"},
        },
        "forbid": [
            {"when": "fox and goose without farmer", "say": "the fox would eat the goose"},
            {"when": "goose and beans without farmer", "say": "the goose would eat the beans"},
        ],
    }


def missionaries(n: int, boat: int) -> Definition:
    return {
        "title": "Missionaries and cannibals",
        "summary": f"Get everyone across in a boat for {boat}, and never let the cannibals "
        "outnumber the missionaries who are with them.",
        "boat": {"seats": boat},
        "pieces": {
            "missionary": {"count": n, "icon": "😇"},
            "cannibal": {"count": n, "icon": "👹"},
        },
        "forbid": [
            {
                "when": "cannibal > missionary > 0",
                "where": "land",
                "say": "the cannibals would outnumber the missionaries",
            }
        ],
    }


def jealous_husbands(n: int, boat: int, island: str) -> Definition:
    couples = range(1, n + 1)
    summary = (
        f"Get every couple across in a boat for {boat}. No wife may be with another man, on land "
        "or in the boat, unless her husband is there."
    )
    geography: Definition = {}
    if island != "none":
        geography["islands"] = ["island"]
    if island == "required":
        geography["routes"] = [["near", "island"], ["island", "far"]]
        summary += " Every trip starts or ends on the island."
    return {
        "title": "Jealous husbands",
        "summary": summary,
        **geography,
        "boat": {"seats": boat},
        "pieces": {
            f"{spouse}{i}": {"icon": icon}
            for i in couples
            for spouse, icon in (("husband", "👨"), ("wife", "👩"))
        },
        "groups": {"men": [f"husband{i}" for i in couples]},
        "forbid": [
            {
                "when": f"wife{i} and men without husband{i}",
                "say": f"wife{i} would be with another man while husband{i} is away",
            }
            for i in couples
        ],
    }


def family() -> Definition:
    return {
        "title": "The family and the thief",
        "summary": "The father, the mother and the officer can row a boat for two. The father may "
        "not be with a daughter without the mother, nor the mother with a son without the father, "
        "nor the thief with anyone without the officer.",
        "boat": {"seats": 2, "rowers": ["father", "mother", "officer"]},
        "pieces": {
            "father": {"icon": "👨"},
            "mother": {"icon": "👩"},
            "son": {"count": 2, "icon": "👦"},
            "daughter": {"count": 2, "icon": "👧"},
            "officer": {"icon": "👮"},
            "thief": {"icon": "🦹"},
        },
        "forbid": [
            {
                "when": "father and daughter without mother",
                "say": "the father would be with a daughter without the mother",
            },
            {
                "when": "mother and son without father",
                "say": "the mother would be with a son without the father",
            },
            {
                "when": "thief and anyone > 1 without officer",
                "say": "the thief would be with the family without the officer",
            },
        ],
    }


def bridge(times: Sequence[int], boat: int) -> Definition:
    return {
        "title": "Bridge and torch",
        "summary": f"Get everyone across in the least time. The bridge holds {boat}, who carry the "
        "only torch and go at the pace of the slowest; a walker's number is the time they need.",
        "minimize": "time",
        "boat": {"seats": boat},
        "pieces": {
            f"walker{time}": {"count": count, "time": time, "icon": "🚶"}
            for time, count in Counter(times).items()
        },
    }


def soldiers(n: int) -> Definition:
    return {
        "title": "Soldiers and boys",
        "summary": "The boat carries one soldier or up to two boys. Get everyone across.",
        "boat": {"weight": 2},
        "pieces": {
            "soldier": {"count": n, "weight": 2, "icon": "💂"},
            "boy": {"count": 2, "weight": 1, "icon": "👦"},
        },
    }
