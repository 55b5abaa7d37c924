"""PPI++ against simulated raters, whose true mean is known."""

import numpy as np
import pytest

from tutorbench_pipeline.stats import mean_estimate
from tutorbench_pipeline.stats.corrected import corrected_estimate


def pass_or_fail(random, n, sensitivity, specificity):
    truth = random.random(n) < 0.57
    return 0.57, truth * 1.0, (random.random(n) < np.where(truth, sensitivity, 1 - specificity)) * 1.0, None


def graded(random, n, noise, per_unit=1):
    """A judge that is 15 points too kind, on cases whose unit decides most of their quality."""
    units = np.arange(n) // per_unit
    truth = random.binomial(8, random.beta(3, 2, n)[units]) / 8
    return 0.6, truth, np.clip(truth + 0.15 + random.normal(0, noise, n), 0, 1), list(units)


def failing(random, n):
    """A judge that gives no verdict on most poor replies, where its mean stands in."""
    mean, truth, judged, units = graded(random, n, 0.1)
    is_failed = random.random(n) < np.where(truth < 0.5, 0.8, 0.05)
    return mean, truth, np.where(is_failed, judged[~is_failed].mean(), judged), units


JUDGES = {
    "very lenient": lambda random: pass_or_fail(random, 300, 0.9, 0.5),
    "lenient": lambda random: pass_or_fail(random, 300, 0.9, 0.8),
    "useless": lambda random: pass_or_fail(random, 300, 0.8, 0.2),
    "graded": lambda random: graded(random, 300, 0.1),
    "graded, few cases": lambda random: graded(random, 60, 0.1),
    "graded, in groups": lambda random: graded(random, 300, 0.15, per_unit=4),
    "graded, failing on poor replies": lambda random: failing(random, 300),
}


def simulate(draw, n_rated=50, runs=2000):
    random, found = np.random.default_rng(1), []
    for _ in range(runs):
        mean, truth, judged, units = draw(random)
        sample = np.sort(random.choice(len(truth), n_rated, replace=False))
        it = corrected_estimate(judged, sample, truth[sample], groups=units)
        alone = mean_estimate(truth[sample], units and [units[index] for index in sample])
        low, high = it.estimate.low, it.estimate.high
        found.append((low <= mean <= high, high - low, alone.high - alone.low, it.more_to_halve or np.nan))
    return np.array(found).T


@pytest.mark.parametrize("judge", JUDGES)
def test_corrected_intervals_cover_the_truth_and_are_never_much_wider_than_the_ratings_alone(judge):
    is_covered, width, width_alone, _ = simulate(JUDGES[judge])
    assert 0.93 <= is_covered.mean() <= 0.97
    assert (width / width_alone).max() < 1.2 and width.mean() < 1.01 * width_alone.mean()


def test_rating_as_many_more_as_it_says_halves_the_interval():
    def draw(random):
        return pass_or_fail(random, 2000, 0.9, 0.8)

    _, width, _, more = simulate(draw, runs=100)
    _, later_width, _, _ = simulate(draw, 50 + int(np.nanmedian(more)), runs=100)
    assert later_width.mean() / width.mean() == pytest.approx(0.5, abs=0.04)


def test_with_every_case_rated_it_is_the_raters_own_mean_and_cannot_be_halved():
    rated = [0, 0.5, 1, 0.25, 0.5, 0.75]
    found = corrected_estimate([0.5, 0.75, 1, 0.5, 1, 1], range(6), rated)
    assert (found.estimate.value, found.more_to_halve) == (pytest.approx(0.5), None)
