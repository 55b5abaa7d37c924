"""Accuracy and the F1 family from counts, for one sample or a stack of bootstrap resamples.

Counts have the shape (..., 3, classes): for each class its hits, its gold cases and its predictions.
"""

import numpy as np

from tutorbench_pipeline.stats.units import Codes, Floats, Units

NO_LABEL = -1


def counts_by_unit(gold: Codes, predicted: Codes, n_classes: int, units: Units) -> Floats:
    """A prediction of NO_LABEL is a miss for the gold class and a prediction of none."""
    hits = units.tally(gold, n_classes, where=gold == predicted)
    predictions = units.tally(predicted, n_classes, where=predicted != NO_LABEL)
    return np.stack([hits, units.tally(gold, n_classes), predictions], axis=1)


def accuracy(counts: Floats) -> Floats:
    hits, gold, _ = _parts(counts)
    return _share(hits.sum(axis=-1), gold.sum(axis=-1))


def class_precision(counts: Floats) -> Floats:
    hits, _, predictions = _parts(counts)
    return _share(hits, predictions)


def class_recall(counts: Floats) -> Floats:
    hits, gold, _ = _parts(counts)
    return _share(hits, gold)


def class_f1(counts: Floats) -> Floats:
    hits, gold, predictions = _parts(counts)
    return _share(2 * hits, gold + predictions)


def macro_f1(counts: Floats) -> Floats:
    """The mean over the classes that either side uses, as in scikit-learn."""
    _, gold, predictions = _parts(counts)
    return _share(class_f1(counts).sum(axis=-1), (gold + predictions > 0).sum(axis=-1))


def weighted_f1(counts: Floats) -> Floats:
    _, gold, _ = _parts(counts)
    return _share((class_f1(counts) * gold).sum(axis=-1), gold.sum(axis=-1))


def chance_agreement(counts: Floats) -> Floats:
    _, gold, predictions = _parts(counts)
    return _share((gold * predictions).sum(axis=-1), gold.sum(axis=-1) ** 2)


def kappa(counts: Floats) -> Floats:
    """Cohen's kappa; NaN where both sides give one and the same label throughout."""
    chance = chance_agreement(counts)
    return (accuracy(counts) - chance) / np.where(chance < 1, 1 - chance, np.nan)


def _parts(counts: Floats) -> tuple[Floats, Floats, Floats]:
    return counts[..., 0, :], counts[..., 1, :], counts[..., 2, :]


def _share(part: Floats, whole: Floats) -> Floats:
    """Zero out of zero is zero, as in scikit-learn. `whole` is a count, so it is otherwise at least 1."""
    return np.asarray(part / np.maximum(whole, 1))
