"""The difference between two tutors on the same cases."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from tutorbench_pipeline.stats.means import dispersion
from tutorbench_pipeline.stats.student_t import (
    ALPHA,
    NORMAL_CRITICAL,
    critical_value,
    two_sided_p,
)
from tutorbench_pipeline.stats.units import ROUNDING, Floats, Units, count_cases, fractions

_NORMAL_POWER = NormalDist().inv_cdf(0.8)
# With fewer units than this, even a clean sweep happens by chance more often than ALPHA.
FEWEST_DECISIVE_UNITS = math.ceil(1 - math.log2(ALPHA))
# Squared differences assumed before any is seen, so that equal differences don't look certain:
# half a disagreement for 0/1 outcomes, falling to a twentieth of the scale in one case for steady scores.
_MOST_ASSUMED_SPREAD = 0.5
_LEAST_ASSUMED_SPREAD = 0.05**2


@dataclass(frozen=True)
class Difference:
    """A minus B, with its 95% interval and two-sided p-value, from `n` independent units.

    `cases_needed` is about how many cases in all would show a difference of this size 80% of the time;
    None when the difference is zero. With one unit it and the bounds are None, and `p_value` is 1.
    """

    value: float
    low: float | None
    high: float | None
    p_value: float
    n: int
    cases_needed: int | None

    @property
    def is_different(self) -> bool:
        return self.p_value < ALPHA


def paired_difference(
    a: Sequence[float], b: Sequence[float], groups: Sequence[Hashable] | None = None
) -> Difference:
    """Compare aligned per-case scores. Cases with the same label in `groups` count as one unit."""
    units = Units.of(count_cases(a, b), groups)
    return mean_difference(fractions(a), fractions(b), units)


def mean_difference(a: Floats, b: Floats, units: Units) -> Difference:
    gaps = a - b
    return tested_difference(
        float(gaps.mean()),
        units.variance_of_mean(gaps),
        units,
        n_unequal=int(np.count_nonzero(np.abs(units.sums(gaps)) > ROUNDING)),
        dispersions=[dispersion(float(side.mean()), units.variance_of_mean(side), units) for side in (a, b)],
    )


def tested_difference(
    value: float, variance: float, units: Units, *, n_unequal: int, dispersions: Sequence[float]
) -> Difference:
    """A paired t test, given the difference's variance and the number of units where the tutors differ."""
    value = 0.0 if abs(value) < ROUNDING else value
    n = units.count
    if n < 2:
        return Difference(value, None, None, 1.0, n, None)
    assumed = max(_MOST_ASSUMED_SPREAD * min(math.prod(dispersions), 1) ** 2, _LEAST_ASSUMED_SPREAD)
    error = math.sqrt((variance + assumed / units.effective_count**2) * (1 + 1 / units.degrees))
    half_width = critical_value(units.degrees) * error
    low, high = max(value - half_width, -1.0), min(value + half_width, 1.0)
    # No evidence is stronger than winning every unit where the two differ, as so many coin tosses might.
    clean_sweep = min(2.0 ** (1 - n_unequal), 1.0)
    if clean_sweep >= ALPHA:
        low, high = min(low, 0.0), max(high, 0.0)
    p_value = max(two_sided_p(value / error, units.degrees), clean_sweep)
    return Difference(value, low, high, p_value, n, _cases_needed(value, error, units, n_unequal))


def _cases_needed(value: float, error: float, units: Units, n_unequal: int) -> int | None:
    if value == 0:
        return None
    by_normal = units.count * ((NORMAL_CRITICAL + _NORMAL_POWER) * error / value) ** 2
    by_t = by_normal + NORMAL_CRITICAL**2 / 2  # Guenther's allowance for estimating the variance.
    by_sweep = units.count * FEWEST_DECISIVE_UNITS / max(n_unequal, 1)
    return math.ceil(max(by_t, by_sweep) * len(units.of_case) / units.count)
