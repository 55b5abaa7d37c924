"""Gains, which run from -1 to 1. Each is a paired difference already, and is tested as one."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from tutorbench_pipeline.stats.differences import Difference, paired_difference
from tutorbench_pipeline.stats.means import Estimate
from tutorbench_pipeline.stats.ties import letters


def signed_estimate(gains: Sequence[float], groups: Sequence[Hashable] | None = None) -> Estimate:
    found = signed_difference(gains, [0.0] * len(gains), groups)
    return Estimate(found.value, found.low, found.high)


def signed_difference(
    a: Sequence[float], b: Sequence[float], groups: Sequence[Hashable] | None = None
) -> Difference:
    """From -2 to 2. It pairs what A won over B on each case with what it lost."""
    gaps = [first - second for first, second in zip(a, b, strict=True)]
    scale = max([1.0, *map(abs, gaps)])
    won, lost = ([max(sign * gap, 0.0) / scale for gap in gaps] for sign in (1, -1))
    found = paired_difference(won, lost, groups)
    low, high = (None if bound is None else scale * bound for bound in (found.low, found.high))
    return replace(found, value=scale * found.value, low=low, high=high)


def signed_tie_groups(gains: Mapping[str, Mapping[str, float]], groups: Mapping[str, str]) -> dict[str, str]:
    """`tie_groups` for gains. Give the tutors best first."""
    p_values = {}
    for first, second in combinations(gains, 2):
        if shared := [case for case in gains[first] if case in gains[second]]:
            a, b = ([gains[tutor][case] for case in shared] for tutor in (first, second))
            p_values[first, second] = signed_difference(a, b, [groups[case] for case in shared]).p_value
    return letters(list(gains), p_values)
