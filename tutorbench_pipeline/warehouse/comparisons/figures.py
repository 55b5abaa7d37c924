"""Estimates and differences on the warehouse's scale of 0 to 100."""

from dataclasses import dataclass
from typing import Self

from tutorbench_pipeline.stats import Difference, Estimate


def percent_of(fraction: float) -> float:
    return round(100 * fraction, 10)


@dataclass(frozen=True)
class Figure:
    """A percentage and its 95% interval, which is None below two units."""

    percent: float
    ci_low: float | None
    ci_high: float | None

    @classmethod
    def of(cls, estimate: Estimate) -> Self:
        return cls(percent_of(estimate.value), _bound(estimate.low), _bound(estimate.high))


@dataclass(frozen=True)
class Gap:
    """B minus A in percentage points, with its 95% interval."""

    points: float
    ci_low: float | None
    ci_high: float | None
    p_value: float
    is_different: bool
    n_units: int
    cases_needed: int | None
    """About how many cases in all would show a gap of this size 80% of the time."""

    @classmethod
    def of(cls, found: Difference) -> Self:
        bounds = _bound(found.low), _bound(found.high)
        return cls(
            percent_of(found.value), *bounds, found.p_value, found.is_different, found.n, found.cases_needed
        )


def _bound(fraction: float | None) -> float | None:
    return None if fraction is None else percent_of(fraction)
