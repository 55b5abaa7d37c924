"""Whether B is really worse than A, for a CI job."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tutorbench_pipeline.stats import FEWEST_DECISIVE_UNITS
from tutorbench_pipeline.warehouse.comparisons.tutors import TutorComparison

_MOST_LOST = 0.1
"""The share of its responses that a side may lose to absent replies and failed verdicts."""


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["pass", "regression", "inconclusive"]
    margin: float
    reasons: list[str]
    """For a pass, what it does not vouch for."""


def check_regression(comparisons: Sequence[TutorComparison], margin: float) -> Verdict:
    """Every suite needs a judge under which a regression could have shown."""
    if worse := [reason for it in comparisons for reason in _regressions(it, margin)]:
        return Verdict("regression", margin, worse)
    tested = {(it.suite, it.b.name) for it in comparisons if not _blind_spot(it)}
    if untested := [it for it in comparisons if (it.suite, it.b.name) not in tested]:
        return Verdict("inconclusive", margin, [f"{_where(it)}: {_blind_spot(it)}" for it in untested])
    return Verdict("pass", margin, [f"{_where(it)}: {why}" for it in comparisons for why in _warnings(it)])


def _regressions(comparison: TutorComparison, margin: float) -> Iterator[str]:
    """No score includes gates, so the share of responses that fail one is put to the same test."""
    a, b = comparison.a.name, comparison.b.name
    tests = [
        (comparison.difference, comparison.is_lower_better, f"is worse than {a}"),
        (comparison.failed_gates, True, f"fails gates more often than {a},"),
    ]
    for gap, is_lower_better, words in tests:
        if gap is None or not gap.is_different or gap.ci_low is None or gap.ci_high is None:
            continue
        least_loss = gap.ci_low if is_lower_better else -gap.ci_high
        if least_loss > margin:
            yield (
                f"{_where(comparison)}: {b} {words} "
                f"by {abs(gap.points):.1f} points, and by at least {least_loss:.1f} at 95% confidence."
            )


def _blind_spot(comparison: TutorComparison) -> str | None:
    if comparison.difference is None:
        return "no case is scored on both sides."
    if (n_units := comparison.difference.n_units) < FEWEST_DECISIVE_UNITS:
        return (
            f"a regression takes {FEWEST_DECISIVE_UNITS} independent cases to show, and they share {n_units}."
        )
    for side in (comparison.a, comparison.b):
        lost = side.n_absent + side.n_judge_failed
        if lost > _MOST_LOST * (lost + side.n_scored) + 1e-9:
            return (
                f"{lost:,} of {side.name}'s {lost + side.n_scored:,} responses are absent or have no verdict."
            )
    return None


def _warnings(comparison: TutorComparison) -> Iterator[str]:
    a, b = comparison.a, comparison.b
    if blind_spot := _blind_spot(comparison):
        yield blind_spot
    elif a.unpaired_cases:
        yield f"{b.name} has no score on {len(a.unpaired_cases):,} of {a.name}'s cases."
    if b.n_gate_failed * a.n_scored > a.n_gate_failed * b.n_scored:
        yield f"{b.name} fails gates more often than {a.name}, by too little to call a regression."


def _where(comparison: TutorComparison) -> str:
    return f"{comparison.suite} by {comparison.judge}"
