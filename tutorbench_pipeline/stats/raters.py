"""How well a judge's points agree with a rater's."""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from tutorbench_pipeline.stats import confusion
from tutorbench_pipeline.stats.differences import mean_difference
from tutorbench_pipeline.stats.means import bounded_estimate
from tutorbench_pipeline.stats.student_t import uncorrected_critical_value
from tutorbench_pipeline.stats.units import Floats, Units, count_cases, resampled_totals


@dataclass(frozen=True)
class Agreement:
    """A judge against a rater on `n` replies, the rater taken as the truth.

    `kappa` is None where both give one and the same label throughout. `leniency` is the judge's mean minus
    the rater's, as a share of the scale. The majority figures are those of always giving the rater's most
    common label. The 95% bounds are None without groups, or with only one.
    """

    n: int
    exact: float
    kappa: float | None
    macro_f1: float
    leniency: float
    majority_exact: float
    majority_macro_f1: float
    kappa_low: float | None = None
    kappa_high: float | None = None
    exact_low: float | None = None
    exact_high: float | None = None
    macro_f1_low: float | None = None
    macro_f1_high: float | None = None
    leniency_low: float | None = None
    leniency_high: float | None = None


def agreement(
    judge_points: Sequence[float],
    rater_points: Sequence[float],
    classes: Collection[float],
    groups: Sequence[Hashable] | None = None,
) -> Agreement:
    """Compare aligned points on one criterion.

    `classes` holds the points that the scale allows; only its ends matter, since every value given is a
    class of its own. `groups` names each reply's case, and asks for intervals.
    """
    n = count_cases(judge_points, rater_points)
    points = np.array([judge_points, rater_points], dtype=np.float64)
    if not np.isfinite(points).all():
        raise ValueError("Points must be numbers; leave out the replies that either side did not score.")
    used, codes = np.unique(points, return_inverse=True)
    judge, rater = codes.reshape(2, n)
    units = Units.of(n, groups)
    by_unit = confusion.counts_by_unit(rater, judge, len(used), units)
    counts = by_unit.sum(axis=0)
    always_majority = np.full(n, np.bincount(rater).argmax())
    majority = confusion.counts_by_unit(rater, always_majority, len(used), units).sum(axis=0)
    kappa = float(confusion.kappa(counts))
    scale = [*classes, *used]
    shares = (points - min(scale)) / (np.ptp(scale) or 1)
    found = Agreement(
        n=n,
        exact=float(confusion.accuracy(counts)),
        kappa=None if math.isnan(kappa) else kappa,
        macro_f1=float(confusion.macro_f1(counts)),
        leniency=float((shares[0] - shares[1]).mean()),
        majority_exact=float(confusion.accuracy(majority)),
        majority_macro_f1=float(confusion.macro_f1(majority)),
    )
    return found if groups is None or units.count < 2 else _with_intervals(found, by_unit, shares, units)


def _with_intervals(found: Agreement, by_unit: Floats, shares: Floats, units: Units) -> Agreement:
    resampled = resampled_totals(by_unit)
    exact = bounded_estimate(found.exact, float(confusion.accuracy(resampled).var()), units)
    macro_f1 = bounded_estimate(found.macro_f1, float(confusion.macro_f1(resampled).var()), units)
    leniency = mean_difference(shares[0], shares[1], units)
    kappa_low, kappa_high = (
        (None, None) if found.kappa is None else _kappa_interval(found.kappa, by_unit, resampled, units)
    )
    return replace(
        found,
        kappa_low=kappa_low,
        kappa_high=kappa_high,
        exact_low=exact.low,
        exact_high=exact.high,
        macro_f1_low=macro_f1.low,
        macro_f1_high=macro_f1.high,
        leniency_low=leniency.low,
        leniency_high=leniency.high,
    )


def _kappa_interval(kappa: float, by_unit: Floats, resampled: Floats, units: Units) -> tuple[float, float]:
    if kappa == 1:
        # Every resample of perfect agreement is perfect, so bound the disagreement that went unseen.
        least_exact = bounded_estimate(1.0, 0.0, units).low or 0.0
        chance = float(confusion.chance_agreement(by_unit.sum(axis=0)))
        return max((least_exact - chance) / (1 - chance), -1.0), 1.0
    # Plain percentiles are too narrow for few cases, so they are moved out as far as Student's t would go.
    tail = NormalDist().cdf(-uncorrected_critical_value(units.degrees))
    low, high = np.nanquantile(confusion.kappa(resampled), [tail, 1 - tail])
    return min(float(low), kappa), max(float(high), kappa)
