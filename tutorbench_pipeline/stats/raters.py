"""How well a judge's points agree with a rater's."""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from tutorbench_pipeline.stats import confusion
from tutorbench_pipeline.stats.differences import FEWEST_DECISIVE_UNITS, mean_difference
from tutorbench_pipeline.stats.means import bounded_estimate
from tutorbench_pipeline.stats.student_t import uncorrected_critical_value
from tutorbench_pipeline.stats.units import ROUNDING, Floats, Units, count_cases, encode, resampled_totals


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
    weighted_kappa: float | None = None
    weighted_kappa_low: float | None = None
    weighted_kappa_high: float | None = None


class RatedByBoth(NamedTuple):
    """One criterion's aligned points from two judges and a rater, with each reply's unit."""

    a: Sequence[float]
    b: Sequence[float]
    rater: Sequence[float]
    groups: Sequence[Hashable]


@dataclass(frozen=True)
class KappaDifference:
    """Judge B's kappa minus judge A's on `n` replies, with its 95% interval."""

    n: int
    a_kappa: float | None
    b_kappa: float | None
    difference: float | None
    low: float | None = None
    high: float | None = None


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
    scale = [*classes, *used]
    shares = (points - min(scale)) / (np.ptp(scale) or 1)
    found = Agreement(
        n=n,
        exact=float(confusion.accuracy(counts)),
        kappa=_defined(confusion.kappa(counts)),
        macro_f1=float(confusion.macro_f1(counts)),
        leniency=float((shares[0] - shares[1]).mean()),
        majority_exact=float(confusion.accuracy(majority)),
        majority_macro_f1=float(confusion.macro_f1(majority)),
        weighted_kappa=_defined(_weighted_kappa(_moments(shares, units).sum(axis=0))),
    )
    return found if groups is None or units.count < 2 else _with_intervals(found, by_unit, shares, units)


def kappa_differences(criteria: Sequence[RatedByBoth]) -> list[KappaDifference]:
    """One for each criterion, and last one for their mean. Both judges meet the same resampled units."""
    numbers: dict[Hashable, int] = {}
    codes = [encode(it.groups, numbers) for it in criteria]
    kappas, resampled, differing = [], [], []
    for it, of_reply in zip(criteria, codes, strict=True):
        used, labels = np.unique(np.array([it.a, it.b, it.rater]), return_inverse=True)
        a, b, rater = labels.reshape(3, -1)
        units = Units(of_reply)
        # Every criterion has a row for every unit, so that all are resampled alike.
        by_unit = np.zeros((len(numbers), 2, 3, len(used)))
        for side, judge in enumerate((a, b)):
            by_unit[: units.count, side] = confusion.counts_by_unit(rater, judge, len(used), units)
        kappas.append(confusion.kappa(by_unit.sum(axis=0)))
        totals = resampled_totals(by_unit)
        is_drawn = totals.any(axis=(1, 2, 3))
        resampled.append(np.where(is_drawn, np.diff(confusion.kappa(totals))[:, 0], np.nan))
        differing.append(set(of_reply[a != b]))

    def mean_over(chosen: Sequence[int]) -> KappaDifference:
        n = max(len(codes[index]) for index in chosen)
        first, second = np.mean([kappas[index] for index in chosen], axis=0)
        found = KappaDifference(n, _defined(first), _defined(second), _defined(second - first))
        units = Units.of(sum(len(codes[it]) for it in chosen), [u for it in chosen for u in codes[it]])
        if found.difference is None or units.count < 2:
            return found
        gaps = np.ma.masked_invalid([resampled[index] for index in chosen]).mean(axis=0).filled(np.nan)
        low, high = _percentile_interval(found.difference, gaps, units)
        # Judges that differ on so few units could do so by chance, whatever the resamples say.
        if len({unit for index in chosen for unit in differing[index]}) < FEWEST_DECISIVE_UNITS:
            low, high = min(low, 0.0), max(high, 0.0)
        return replace(found, low=low, high=high)

    every = range(len(criteria))
    defined = [index for index in every if not np.isnan(kappas[index]).any()]
    return [*(mean_over([index]) for index in every), mean_over(defined or every)]


def _defined(figure: Floats | float) -> float | None:
    return None if math.isnan(figure) else float(figure)


def _moments(shares: Floats, units: Units) -> Floats:
    """For each unit, the sums that quadratic weights need."""
    judge, rater = shares
    terms = (np.ones_like(judge), judge, rater, judge**2 + rater**2, (judge - rater) ** 2)
    return np.stack([units.sums(term) for term in terms], axis=-1)


def _weighted_kappa(moments: Floats) -> Floats:
    """One minus the squared gaps, over what they would be if the two sides were paired at random."""
    n, judge, rater, squares, gaps = np.moveaxis(moments, -1, 0)
    by_chance = squares - 2 * judge * rater / n
    return np.asarray(1 - gaps / np.where(by_chance > ROUNDING, by_chance, np.nan))


def _with_intervals(found: Agreement, by_unit: Floats, shares: Floats, units: Units) -> Agreement:
    resampled = resampled_totals(by_unit)
    exact = bounded_estimate(found.exact, float(confusion.accuracy(resampled).var()), units)
    macro_f1 = bounded_estimate(found.macro_f1, float(confusion.macro_f1(resampled).var()), units)
    leniency = mean_difference(shares[0], shares[1], units)
    kappa_low, kappa_high = (
        (None, None) if found.kappa is None else _kappa_interval(found.kappa, by_unit, resampled, units)
    )
    weighted_low, weighted_high = kappa_low, kappa_high
    if found.weighted_kappa is not None and found.exact < 1:
        weighted = _weighted_kappa(resampled_totals(_moments(shares, units)))
        weighted_low, weighted_high = _percentile_interval(found.weighted_kappa, weighted, units)
    return replace(
        found,
        weighted_kappa_low=weighted_low,
        weighted_kappa_high=weighted_high,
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
    return _percentile_interval(kappa, confusion.kappa(resampled), units)


def _percentile_interval(value: float, resampled: Floats, units: Units) -> tuple[float, float]:
    """Plain percentiles are too narrow for few cases, so they move out as far as Student's t would go."""
    tail = NormalDist().cdf(-uncorrected_critical_value(units.degrees))
    low, high = np.nanquantile(resampled, [tail, 1 - tail])
    return min(float(low), value), max(float(high), value)
