import math
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from tutorbench_pipeline.stats import Estimate, mean_estimate, trial_spread
from tutorbench_pipeline.stats.student_t import critical_value, two_sided_p


@pytest.mark.parametrize("passes", [0, 1, 9, 16, 17])
def test_pass_or_fail_scores_get_wilsons_interval(passes):
    estimate = mean_estimate([1] * passes + [0] * (17 - passes))
    wilson = stats.binomtest(passes, 17).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(tuple(wilson))


@pytest.mark.parametrize("score", [0, 0.1, 0.75, 1, 1 + 1e-12])
@pytest.mark.parametrize("n", [2, 17, 20_000])
def test_equal_scores_are_not_certainty(score, n):
    estimate = mean_estimate([score] * n)
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1
    assert estimate.low < estimate.high


def test_a_large_sample_gets_the_usual_t_interval():
    scores = np.random.default_rng(0).beta(5, 2, 2000)
    estimate = mean_estimate(scores.tolist())
    usual = stats.ttest_1samp(scores, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(tuple(usual), abs=1e-4)


def test_one_unit_has_no_interval():
    assert mean_estimate([0.5]) == Estimate(0.5, None, None)
    assert mean_estimate([0, 1], groups=["p", "p"]) == Estimate(0.5, None, None)


def test_repeating_a_problem_adds_no_certainty():
    scores = [0.2, 0.9, 0.7, 1.0, 0.6]
    once, repeated = mean_estimate(scores), mean_estimate(scores * 4, groups=list("abcde") * 4)
    assert (repeated.low, repeated.high) == pytest.approx((once.low, once.high))


def test_groups_leave_every_case_its_weight():
    assert mean_estimate([1, 1, 1, 0], groups=["p", "p", "p", ("q", 1)]).value == 0.75


@pytest.mark.parametrize(
    ("values", "groups", "message"),
    [
        ([], None, "at least one case"),
        ([0.5, 71], None, "one is 71"),
        ([0.5, math.nan], None, "one is nan"),
        ([0.5, None], None, "one is nan"),
        ([0.5, 0.6], ["p"], "1 group labels for 2 cases"),
    ],
)
def test_input_that_would_give_a_wrong_figure_is_refused(values, groups, message):
    with pytest.raises(ValueError, match=message):
        mean_estimate(values, groups)


def test_trial_spread_uses_only_the_cases_every_trial_has():
    trials = [{"a": 0.4, "b": 0.6, "c": 0.0}, {"a": 0.6, "b": 0.6}, {"b": 0.8, "a": 0.6, "c": 1.0}]
    assert trial_spread(trials) == pytest.approx(0.1)


def test_identical_trials_have_no_spread():
    assert trial_spread([{"a": 0.1}] * 3) == 0


@pytest.mark.parametrize("trials", [[], [{"a": 1.0}], [{"a": 1.0}, {"b": 0.0}]])
def test_trial_spread_needs_two_trials_with_a_shared_case(trials):
    assert trial_spread(trials) is None


@pytest.mark.parametrize("degrees", [1, 2, 3, 16, 199, 20_000, 1_000_000])
def test_students_t_matches_scipy(degrees):
    assert critical_value(degrees) == pytest.approx(stats.t.ppf(0.975, degrees))
    for t in [*np.linspace(-6, 6, 97), 1e-12, 30]:
        assert two_sided_p(t, degrees) == pytest.approx(2 * stats.t.sf(abs(t), degrees), rel=1e-6, abs=0)


def test_importing_the_statistics_does_not_import_scipy():
    program = "import sys, tutorbench_pipeline.stats; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
