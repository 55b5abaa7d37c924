"""A mean score and its 95% interval."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from tutorbench_pipeline.stats.student_t import NORMAL_CRITICAL, uncorrected_critical_value
from tutorbench_pipeline.stats.units import Units, count_cases, fractions

Case = TypeVar("Case", bound=Hashable)

# A little all-or-nothing variation, in squared score, that is assumed before any is seen. It keeps equal
# scores from looking certain, and matters most at the ends of the scale, where a rare miss is easily unseen.
_ASSUMED_SPREAD = 0.01


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. The bounds are None with fewer than two units."""

    value: float
    low: float | None
    high: float | None


def mean_estimate(values: Sequence[float], groups: Sequence[Hashable] | None = None) -> Estimate:
    """The mean of per-case scores. Cases with the same label in `groups` count as one unit."""
    units = Units.of(count_cases(values), groups)
    scores = fractions(values)
    return bounded_estimate(float(scores.mean()), units.variance_of_mean(scores), units)


def bounded_estimate(value: float, variance: float, units: Units) -> Estimate:
    """Wilson's interval, widened from 0/1 outcomes to any score between by the observed dispersion."""
    if units.count < 2:
        return Estimate(value, None, None)
    observed = dispersion(value, variance, units)
    # The variance of 0/1 outcomes follows from their mean. That of graded scores is estimated, which
    # Student's t and Bessel's correction pay for.
    for_graded = uncorrected_critical_value(units.degrees)
    critical = for_graded + (NORMAL_CRITICAL - for_graded) * min(observed, 1) ** 2
    reach = critical**2 * observed / units.effective_count
    centre = (value + reach / 2) / (1 + reach)
    half_width = math.sqrt(reach * value * (1 - value) + reach**2 / 4) / (1 + reach)
    # Rounding must not leave a score of exactly 0 or 1 outside its own interval.
    low, high = min(centre - half_width, value), max(centre + half_width, value)
    return Estimate(value, max(low, 0.0), min(high, 1.0))


def dispersion(value: float, variance: float, units: Units) -> float:
    """The variance of a mean as a share of what 0/1 outcomes would give: 1 for those, near 0 if steady."""
    n = units.effective_count
    return (variance * n**2 + _ASSUMED_SPREAD) / (value * (1 - value) * n + _ASSUMED_SPREAD)


def trial_spread(by_trial: Sequence[Mapping[Case, float]]) -> float | None:
    """The sample standard deviation of the trials' means over the cases they all share.

    None with fewer than two trials or no shared case.
    """
    if len(by_trial) < 2:
        return None
    shared = [case for case in by_trial[0] if all(case in trial for trial in by_trial[1:])]
    if not shared:
        return None
    means = np.array([np.mean([trial[case] for case in shared]) for trial in by_trial])
    # Centring on one trial makes identical trials give exactly zero.
    return float((means - means[0]).std(ddof=1))
