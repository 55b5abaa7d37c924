"""Student's t distribution, written out because importing SciPy would cost more than all the statistics."""

import math
from functools import lru_cache
from statistics import NormalDist

ALPHA = 0.05
NORMAL_CRITICAL = NormalDist().inv_cdf(1 - ALPHA / 2)


def two_sided_p(t: float, degrees: int) -> float:
    """The chance of a t statistic at least this far from zero."""
    x = degrees / (degrees + t * t)
    if x == 1:
        return 1.0
    a, b = degrees / 2, 0.5
    # The continued fraction converges quickly only on one side of the beta distribution's mean.
    if x < (a + 1) / (a + b + 2):
        return _incomplete_beta(x, a, b)
    return 1 - _incomplete_beta(1 - x, b, a)


@lru_cache(maxsize=1024)
def critical_value(degrees: int) -> float:
    """The t statistic whose two-sided p-value is ALPHA, by bisection."""
    low, high = NORMAL_CRITICAL, 13.0  # One degree of freedom gives the largest, 12.7.
    while high - low > 1e-10:
        middle = (low + high) / 2
        low, high = (middle, high) if two_sided_p(middle, degrees) > ALPHA else (low, middle)
    return high


def uncorrected_critical_value(degrees: int) -> float:
    """The critical value for a standard error that lacks Bessel's correction, such as a bootstrap's."""
    return critical_value(degrees) * math.sqrt(1 + 1 / degrees)


def _incomplete_beta(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, from the convergents of its continued fraction."""
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    leading = math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / a
    fraction, numerator_ratio, denominator_ratio = 1.0, 1.0, 0.0
    for step in range(1, 1000):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        numerator_ratio = 1 + term / numerator_ratio
        denominator_ratio = 1 / (1 + term * denominator_ratio)
        change = numerator_ratio * denominator_ratio
        fraction *= change
        if abs(change - 1) < 1e-14:
            break
    return leading / fraction
