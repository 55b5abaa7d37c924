"""A response's total, gate and pass mark, always computed from its scores."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from statistics import fmean
from typing import Literal

from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.suites.settings import SuiteFile, Total

Gate = Literal["pass", "fail"]

_SETTLED = ("scored", "not_applicable")


def total(scores: Sequence[Score], method: Total) -> float | None:
    """From 0 to 1. None unless every criterion that counts is scored or not applicable."""
    counted = [score for score in scores if score.criterion.weight and not score.criterion.gate]
    if any(score.status not in _SETTLED for score in counted):
        return None
    scored = [score for score in counted if score.status == "scored"]
    if not scored:
        return None
    if method == "points":
        scales = [(score.points or 0, score.criterion) for score in scored]
        earned = sum(max(points - it.min_points, 0) * it.weight for points, it in scales)
        return earned / sum((it.max_points - it.min_points) * it.weight for _, it in scales)
    if method == "categories":
        return _rounded(fmean(category_means(scored).values()))
    return fmean([credit(score, method) for score in scored], [score.criterion.weight for score in scored])


def credit(score: Score, method: Total) -> float:
    """What one score is worth, from 0 to 1. A gate is worth 1 if passed."""
    if score.criterion.gate:
        return float(not is_failed_gate(score))
    return float(score.points == score.criterion.max_points) if method == "top_label" else score.share


def category_means(scores: Sequence[Score]) -> dict[str | None, float]:
    by_category: dict[str | None, list[Score]] = {}
    for score in scores:
        if score.status == "scored" and score.criterion.weight and not score.criterion.gate:
            by_category.setdefault(score.criterion.category, []).append(score)
    return {
        category: _rounded(
            fmean([score.share for score in group], [score.criterion.weight for score in group])
        )
        for category, group in by_category.items()
    }


def category_total(scores: Sequence[Score], category: str) -> float | None:
    """One category's weighted mean. None if the case has no such criterion, or until all are settled."""
    return category_means(scores).get(category) if _is_finished(scores) else None


def has_fault(scores: Sequence[Score], category: str | None = None) -> bool | None:
    """Whether any gate, or any of this category, is short of full points, even by too little to fail it.

    None until every criterion is settled: faults found early would otherwise inflate the rate.
    """
    if not _is_finished(scores):
        return None
    gates = [s for s in scores if s.criterion.gate and category in (None, s.criterion.category)]
    return any(score.points is not None and score.points < score.criterion.max_points for score in gates)


def is_sound(scores: Sequence[Score], essential: Sequence[str]) -> bool | None:
    """Whether all essential criteria have full points. None if none applies, or until all are settled."""
    own = [score for score in scores if score.criterion.id in essential]
    scored = [score for score in own if score.status == "scored"]
    return all(score.share == 1 for score in scored) if scored and _is_finished(own) else None


def is_failed_gate(score: Score) -> bool:
    criterion = score.criterion
    needed = criterion.max_points if criterion.gate_min_points is None else criterion.gate_min_points
    return criterion.gate and score.points is not None and score.points < needed


def gate(scores: Sequence[Score]) -> Gate | None:
    """One failure fails it, even in an unfinished dialogue. It passes only when every gate is settled."""
    gates = [score for score in scores if score.criterion.gate]
    if any(map(is_failed_gate, gates)):
        return "fail"
    is_settled = all(score.status in _SETTLED for score in gates)
    return "pass" if is_settled and any(score.status == "scored" for score in gates) else None


def is_passed(scores: Sequence[Score], settings: SuiteFile) -> bool | None:
    """None if the suite has no pass mark, or until every criterion is settled."""
    if settings.pass_threshold is None or any(score.status not in _SETTLED for score in scores):
        return None
    prohibited = [it for it in scores if it.criterion.behavior == "prohibited" and it.status == "scored"]
    if gate(scores) == "fail" or any(score.share == 0 for score in prohibited):
        return False
    required = total([score for score in scores if score.criterion.behavior == "required"], settings.total)
    return required is None or round(required, 9) >= settings.pass_threshold


def _is_finished(scores: Sequence[Score]) -> bool:
    return bool(scores) and all(score.status in _SETTLED for score in scores)


def _rounded(value: float) -> float:
    """Half up to four places, as Tutor Benchmark rounds."""
    return float(Decimal(f"{value:.12f}").quantize(Decimal("0.0001"), ROUND_HALF_UP))
