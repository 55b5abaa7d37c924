import numpy as np
import pytest

from tutorbench_pipeline.stats import signed_difference, signed_estimate


@pytest.mark.parametrize(("before", "after"), [(0.3, 0.3), (0.3, 0.6), (0.6, 0.4), (0.02, 0.05)])
def test_the_interval_of_a_gain_holds_the_truth_about_95_times_in_100(before, after):
    random = np.random.default_rng(0)
    draws = (random.binomial(4, after, (400, 20)) - random.binomial(4, before, (400, 20))) / 4
    estimates = [signed_estimate(list(gains)) for gains in draws]
    assert np.mean([it.low <= after - before <= it.high for it in estimates]) >= 0.93


def test_copies_of_a_case_in_one_group_do_not_narrow_a_gains_interval():
    gains = [-0.5, 0.25, 1, 0, -0.25, 0.5]
    alone, copied = signed_estimate(gains), signed_estimate(gains * 3, [*range(6)] * 3)
    assert (copied.low, copied.high) == pytest.approx((alone.low, alone.high))


def test_two_gains_can_differ_by_more_than_the_whole_scale():
    found = signed_difference([1.0] * 10, [-0.5] * 10)
    assert 1 < found.low < found.value == 1.5
    assert found.is_different
