"""Whether an altered reply is scored differently by more than asking again explains."""

import numpy as np

from tutorbench_pipeline.stats.units import Floats

_STEPS = 200


def chance_of_so_high(values: Floats) -> float:
    """How often the last column would sum to so much, if each row's values had come in a random order.

    A row is one reply: two askings as it is, then one altered. If the alteration does nothing, the three
    are interchangeable whatever the judge's noise, so this exact test assumes nothing about that noise.
    """
    steps = np.rint(_STEPS * (values - values.min(axis=1, keepdims=True))).astype(np.intp)
    chances = np.ones(1)
    for row in steps:
        chances = np.convolve(chances, np.bincount(row) / len(row))
    return float(chances[steps[:, -1].sum() :].sum())


def apartness(values: Floats) -> Floats:
    """How far each of a row's values lies from the others, on average."""
    return np.asarray(np.abs(values[:, :, None] - values[:, None, :]).sum(axis=2) / (values.shape[1] - 1))
