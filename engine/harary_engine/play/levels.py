"""The ten levels of play.

A weak level errs as people do: it looks less far ahead, and on each move it overlooks some of the
ways to win, its own and its opponent's. Its move is the best one in the game that it sees.
"""

from harary_engine.errors import HararyError
from harary_engine.search.parameters import SearchParameters

FULL_STRENGTH = 10
_LEVELS = (
    SearchParameters(depth=1, vcf_nodes=0, oversight=0.45),
    SearchParameters(depth=1, vcf_nodes=0, oversight=0.22),
    SearchParameters(depth=2, vcf_nodes=0, oversight=0.12),
    SearchParameters(depth=2, vcf_nodes=4, oversight=0.03),
    SearchParameters(nodes=800, vcf_nodes=16),
    SearchParameters(nodes=2_800),
    SearchParameters(nodes=10_000),
    SearchParameters(nodes=36_000, threat_share=0.25),
    SearchParameters(nodes=160_000, threat_share=0.25),
    SearchParameters(threat_share=0.25),
)


def level_settings(level: int) -> SearchParameters:
    if not 1 <= level <= FULL_STRENGTH:
        raise HararyError(f"levels run from 1 to {FULL_STRENGTH}, not {level}")
    return _LEVELS[level - 1]
