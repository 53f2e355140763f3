"""A program that was written for an earlier release keeps working."""

import pytest

from tests.release.common import RELEASES, read_json
from tests.release.surface import SURFACES, breaks


@pytest.mark.parametrize("name", SURFACES)
def test_nothing_that_was_released_is_removed_or_tightened(name):
    current = SURFACES[name]()
    pins = [read_json(release / "surface" / f"{name}.json") for release in RELEASES]
    assert pins
    found = [problem for pin in pins for problem in breaks(pin, current)]
    assert not found, "\n".join(found)


FLAG = {"takes": ["a", "b"], "default": 1, "bounds": {"minimum": 1, "maximum": 9}}
OLD = {"--flag": FLAG, "required": ["game"]}


@pytest.mark.parametrize(
    "new",
    [
        OLD | {"--more": FLAG},
        OLD | {"required": []},
        OLD | {"--flag": FLAG | {"takes": ["c", "b", "a"]}},
        OLD | {"--flag": FLAG | {"bounds": {"maximum": 10}}},
    ],
)
def test_an_addition_is_no_break(new):
    assert not list(breaks(OLD, new))


@pytest.mark.parametrize(
    "new",
    [
        {"required": ["game"]},
        OLD | {"required": ["game", "--flag"]},
        OLD | {"--flag": FLAG | {"takes": ["a"]}},
        OLD | {"--flag": FLAG | {"default": 2}},
        OLD | {"--flag": FLAG | {"bounds": {"minimum": 2}}},
        OLD | {"--flag": FLAG | {"bounds": {"maximum": 8}}},
        OLD | {"--flag": FLAG | {"bounds": {"pattern": "a"}}},
    ],
)
def test_a_removal_or_a_tighter_rule_is_a_break(new):
    assert len(list(breaks(OLD, new))) == 1
