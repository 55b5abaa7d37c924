"""Accuracy and F1 of predicted labels, with uncertainty from a bootstrap over groups."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutorbench_pipeline.stats import confusion
from tutorbench_pipeline.stats.differences import Difference, tested_difference
from tutorbench_pipeline.stats.means import Estimate, bounded_estimate, dispersion
from tutorbench_pipeline.stats.units import (
    Codes,
    Floats,
    Units,
    count_cases,
    encode,
    resampled_totals,
)

_POSITIVE = 1
_OF_POSITIVE_CLASS: dict[str, Callable[[Floats], Floats]] = {
    "precision": confusion.class_precision,
    "recall": confusion.class_recall,
    "f1": confusion.class_f1,
}
_OF_ALL_CLASSES: dict[str, Callable[[Floats], Floats]] = {
    "accuracy": confusion.accuracy,
    # With one label a case, and an unparseable reply counted as a wrong label, the two are equal.
    "micro_f1": confusion.accuracy,
    "macro_f1": confusion.macro_f1,
    "weighted_f1": confusion.weighted_f1,
}


@dataclass(frozen=True)
class _Bootstrap:
    """One tutor's metric on the sample and on each resample."""

    value: float
    resampled: Floats
    counts: Floats
    is_relevant: NDArray[np.bool_]


def label_estimate(
    kind: str,
    expected: Sequence[str],
    predicted: Sequence[str | None],
    groups: Sequence[Hashable] | None,
    positive: str | None = None,
) -> Estimate:
    """Score labels by accuracy, micro_f1, macro_f1, weighted_f1, or `positive`'s precision, recall or f1.

    None is an unparseable reply, which is wrong whatever the gold label.
    """
    units = Units.of(count_cases(expected, predicted), groups)
    (result,) = _bootstrap(kind, expected, [predicted], units, positive)
    if units.count < 2:
        return Estimate(result.value, None, None)
    # A perfect precision from three alarms is as unsure as three cases, however large the suite.
    relevant = units.among(result.is_relevant)
    if relevant.count < 2:
        return Estimate(result.value, 0.0, 1.0)
    return bounded_estimate(result.value, float(result.resampled.var()), relevant)


def paired_label_difference(
    kind: str,
    expected: Sequence[str],
    predicted_a: Sequence[str | None],
    predicted_b: Sequence[str | None],
    groups: Sequence[Hashable] | None,
    positive: str | None = None,
) -> Difference:
    """A's metric minus B's, with both scored on the same resamples. Arguments are as in `label_estimate`."""
    units = Units.of(count_cases(expected, predicted_a, predicted_b), groups)
    a, b = _bootstrap(kind, expected, [predicted_a, predicted_b], units, positive)
    return tested_difference(
        a.value - b.value,
        float((a.resampled - b.resampled).var()),
        units,
        n_unequal=int((a.counts != b.counts).any(axis=(1, 2)).sum()),
        dispersions=[dispersion(side.value, float(side.resampled.var()), units) for side in (a, b)],
    )


def _bootstrap(
    kind: str,
    expected: Sequence[str],
    tutors: Sequence[Sequence[str | None]],
    units: Units,
    positive: str | None,
) -> list[_Bootstrap]:
    gold, predictions, n_classes = _encode(kind, expected, tutors, positive)
    counts = np.stack([confusion.counts_by_unit(gold, p, n_classes, units) for p in predictions], axis=1)
    values, resampled = _metric(kind, counts.sum(axis=0)), _metric(kind, resampled_totals(counts))
    return [
        _Bootstrap(float(values[i]), resampled[:, i], counts[:, i], _is_relevant(kind, gold, predicted))
        for i, predicted in enumerate(predictions)
    ]


def _encode(
    kind: str, expected: Sequence[str], tutors: Sequence[Sequence[str | None]], positive: str | None
) -> tuple[Codes, list[Codes], int]:
    """Class numbers for the gold labels and each tutor's, and the number of classes."""
    if kind in _OF_ALL_CLASSES:
        codes: dict[Hashable, int] = {None: 0}
        gold, *predictions = (encode(labels, codes) + confusion.NO_LABEL for labels in (expected, *tutors))
        return gold, predictions, len(codes) - 1
    if kind not in _OF_POSITIVE_CLASS:
        kinds = ", ".join([*_OF_ALL_CLASSES, *_OF_POSITIVE_CLASS])
        raise ValueError(f'Unknown metric "{kind}". Use one of: {kinds}.')
    if positive is None:
        raise ValueError(f'The metric "{kind}" needs the label of the positive class.')
    gold = np.array([label == positive for label in expected], dtype=np.intp)
    return gold, [_says_positive(expected, predicted, positive) for predicted in tutors], 2


def _says_positive(expected: Sequence[str], predicted: Sequence[str | None], positive: str) -> Codes:
    """An unparseable reply says the opposite of the gold label."""
    pairs = zip(expected, predicted, strict=True)
    return np.array([gold != positive if said is None else said == positive for gold, said in pairs], np.intp)


def _metric(kind: str, counts: Floats) -> Floats:
    if kind in _OF_ALL_CLASSES:
        return _OF_ALL_CLASSES[kind](counts)
    return _OF_POSITIVE_CLASS[kind](counts)[..., _POSITIVE]


def _is_relevant(kind: str, gold: Codes, predicted: Codes) -> NDArray[np.bool_]:
    """The cases that the metric's denominator counts."""
    is_positive, is_alarm = gold == _POSITIVE, predicted == _POSITIVE
    by_kind = {"precision": is_alarm, "recall": is_positive, "f1": is_positive | is_alarm}
    return np.asarray(by_kind.get(kind, np.ones_like(is_positive)))
