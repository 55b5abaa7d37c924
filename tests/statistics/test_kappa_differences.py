"""Weighted kappa, and the difference between two judges' kappas."""

import numpy as np
import pytest

from tutorbench_pipeline.stats import agreement
from tutorbench_pipeline.stats.raters import RatedByBoth, kappa_differences


def noisy(generator, truth, error):
    return np.where(generator.random(len(truth)) < error, generator.integers(3, size=len(truth)), truth)


def test_weighted_kappa_is_the_quadratic_formula():
    generator = np.random.default_rng(0)
    rater = generator.integers(1, 6, size=200)
    judge = (rater + generator.integers(-1, 2, size=200)).clip(1, 5)
    expected = 1 - np.mean((judge - rater) ** 2) / np.mean((judge[:, None] - rater) ** 2)
    found = agreement(judge, rater, range(1, 6), range(200))
    assert found.weighted_kappa == pytest.approx(expected)
    assert found.kappa_high < found.weighted_kappa_low < expected < found.weighted_kappa_high


def test_weighted_kappa_is_undefined_where_both_give_one_score():
    assert agreement([2, 2], [2, 2], range(4), "ab").weighted_kappa is None


def test_the_interval_on_a_difference_in_kappa_covers_the_truth():
    generator, units, covered = np.random.default_rng(0), np.repeat(np.arange(30), 3), 0
    for _ in range(150):
        truths = generator.integers(3, size=(2, 90))
        criteria = [
            RatedByBoth(noisy(generator, it, 0.5), noisy(generator, it, 0.3), it, units) for it in truths
        ]
        mean = kappa_differences(criteria)[-1]
        covered += mean.low <= 0.2 <= mean.high
    assert 0.91 <= covered / 150 <= 0.99


def test_a_criterion_with_no_kappa_is_left_out_of_the_mean():
    varied = RatedByBoth([0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 0, 1], "abcd")
    first, constant, mean = kappa_differences([varied, RatedByBoth([1, 1], [1, 1], [1, 1], "de")])
    assert (first.difference, constant.difference, mean.difference) == (1, None, 1)


def test_a_few_units_cannot_tell_judges_apart():
    truth = [0, 1] * 4
    [found, _] = kappa_differences([RatedByBoth([1, 0] * 4, truth, truth, "aabbccdd")])
    assert found.low == 0
