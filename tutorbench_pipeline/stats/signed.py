"""Gains, which run from -1 to 1, on the methods for scores from 0 to 1."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from tutorbench_pipeline.stats.differences import Difference, paired_difference
from tutorbench_pipeline.stats.means import Estimate


def signed_estimate(gains: Sequence[float], groups: Sequence[Hashable] | None = None) -> Estimate:
    """A mean gain is a paired difference: what each case won, less what it lost."""
    found = paired_difference([max(it, 0.0) for it in gains], [max(-it, 0.0) for it in gains], groups)
    return Estimate(found.value, found.low, found.high)


def signed_difference(
    a: Sequence[float], b: Sequence[float], groups: Sequence[Hashable] | None = None
) -> Difference:
    """`paired_difference`, for two tutors' gains. It runs from -2 to 2."""
    half = paired_difference([*map(as_fraction, a)], [*map(as_fraction, b)], groups)
    return replace(
        half, value=2 * half.value, low=half.low and 2 * half.low, high=half.high and 2 * half.high
    )


def as_fraction(gain: float) -> float:
    """Keeps the order of gains, and halves their differences."""
    return (gain + 1) / 2
