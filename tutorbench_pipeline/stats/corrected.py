"""A mean as a person would score it, from their ratings of a sample and a judge's scores of everything.

This is PPI++ (Angelopoulos, Duchi and Zrnic), with its variance summed over independent units.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from tutorbench_pipeline.stats.means import Estimate, bounded_estimate
from tutorbench_pipeline.stats.units import ROUNDING, Units, count_cases, fractions

FEWEST_RATED_UNITS = 5


@dataclass(frozen=True)
class Corrected:
    estimate: Estimate
    more_to_halve: int | None
    """About how many more cases to rate for half the interval. None if rating them all would not do."""


def corrected_estimate(
    judged: Sequence[float],
    sample: Sequence[int],
    rated: Sequence[float],
    judged_alike: Sequence[float] | None = None,
    groups: Sequence[Hashable] | None = None,
) -> Corrected:
    """`judged` and `groups` are by case. `sample` indexes a random sample of them, and `rated` is by sample.

    `judged_alike` is the judge's score of just the replies that were rated, where a case has others.
    """
    units, everything = Units.of(count_cases(judged), groups), fractions(judged)
    chosen = np.asarray(sample, dtype=np.intp)
    truth = fractions(rated)
    guess = everything[chosen] if judged_alike is None else fractions(judged_alike)
    n, total = count_cases(sample, rated), len(everything)
    is_rated = np.zeros(total, dtype=np.bool_)
    is_rated[chosen] = True
    rated_units = units.among(is_rated)

    # How far to trust the judge. At 0 the estimate is the ratings' own mean, so a useless judge does no harm.
    spread = float(everything.var())
    covariance = float(np.mean((truth - truth.mean()) * (guess - guess.mean())))
    slope = covariance / max(spread, float(guess.var())) if spread > ROUNDING and n > 2 else 0.0
    weight = min(max(slope, 0.0), total / max(total - n, 1))
    errors = truth - weight * guess
    value = min(max(weight * float(everything.mean()) + float(errors.mean()), 0.0), 1.0)

    of_errors = np.zeros(total)
    of_errors[chosen] = (errors - errors.mean()) / n
    of_judge = weight * (everything - everything.mean()) / total
    variance = float(np.square(units.sums(of_errors + of_judge)).sum())
    # Fitting the weight to the sample costs a degree of freedom.
    fitted = (rated_units.count - 1) / (rated_units.count - 2) if weight and rated_units.count > 2 else 1
    estimate = bounded_estimate(value, variance * fitted, rated_units)
    return Corrected(
        estimate, _more_to_halve(variance, float(np.square(units.sums(of_errors)).sum()), n, total)
    )


def _more_to_halve(variance: float, from_errors: float, n: int, total: int) -> int | None:
    """Rating shrinks only the part of the variance that comes from the judge's errors on unrated cases."""
    if variance < ROUNDING:
        # With no spread seen, the interval shrinks as the square root of the sample.
        return 3 * n if 4 * n <= total else None
    room = variance / 4 - (variance - from_errors * (1 - n / total))
    return math.ceil(1 / (1 / total + room / (from_errors * n))) - n if room > 0 else None
