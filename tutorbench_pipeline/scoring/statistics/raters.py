"""How well a judge's points agree with a rater's."""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from tutorbench_pipeline.scoring.statistics import confusion
from tutorbench_pipeline.scoring.statistics.means import bounded_estimate
from tutorbench_pipeline.scoring.statistics.student_t import uncorrected_critical_value
from tutorbench_pipeline.scoring.statistics.units import Floats, Units, count_cases, resampled_totals


@dataclass(frozen=True)
class Agreement:
    """A judge against a rater on `n` replies, the rater taken as the truth.

    `kappa` is None where both give one and the same label throughout. `leniency` is the judge's mean minus
    the rater's, as a share of the scale. The majority figures are those of always giving the rater's most
    common label. Kappa's 95% bounds are None without groups, or with only one.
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


def agreement(
    judge_points: Sequence[float],
    rater_points: Sequence[float],
    classes: Collection[float],
    groups: Sequence[Hashable] | None = None,
) -> Agreement:
    """Compare aligned points on one criterion.

    `classes` holds the points that the scale allows; only its ends matter, since every value given is a
    class of its own. `groups` names each reply's case, and asks for an interval on kappa.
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
    has_interval = groups is not None and units.count > 1 and not math.isnan(kappa)
    kappa_low, kappa_high = _kappa_interval(kappa, by_unit, units) if has_interval else (None, None)
    scale = float(np.ptp([*classes, *used]))
    return Agreement(
        n=n,
        exact=float(confusion.accuracy(counts)),
        kappa=None if math.isnan(kappa) else kappa,
        macro_f1=float(confusion.macro_f1(counts)),
        leniency=float((points[0] - points[1]).mean()) / scale if scale else 0.0,
        majority_exact=float(confusion.accuracy(majority)),
        majority_macro_f1=float(confusion.macro_f1(majority)),
        kappa_low=kappa_low,
        kappa_high=kappa_high,
    )


def _kappa_interval(kappa: float, by_unit: Floats, units: Units) -> tuple[float, float]:
    if kappa == 1:
        # Every resample of perfect agreement is perfect, so bound the disagreement that went unseen.
        least_exact = bounded_estimate(1.0, 0.0, units).low or 0.0
        chance = float(confusion.chance_agreement(by_unit.sum(axis=0)))
        return max((least_exact - chance) / (1 - chance), -1.0), 1.0
    # Plain percentiles are too narrow for few cases, so they are moved out as far as Student's t would go.
    tail = NormalDist().cdf(-uncorrected_critical_value(units.degrees))
    low, high = np.nanquantile(confusion.kappa(resampled_totals(by_unit)), [tail, 1 - tail])
    return min(float(low), kappa), max(float(high), kappa)
