import numpy as np
import pytest
from sklearn.metrics import accuracy_score, cohen_kappa_score, f1_score

from tutorbench_pipeline.stats import agreement

SCALE = [0, 1, 2]


def noisy_judge(seed, n=60):
    generator = np.random.default_rng(seed)
    rater = generator.choice(3, n, p=[0.2, 0.1, 0.7])
    return np.where(generator.random(n) < 0.6, rater, generator.integers(4, size=n)).tolist(), rater.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_kappa_and_f1_match_scikit_learn(seed):
    judge, rater = noisy_judge(seed)
    result = agreement(judge, rater, classes=range(6))
    assert result.exact == pytest.approx(accuracy_score(rater, judge))
    assert result.kappa == pytest.approx(cohen_kappa_score(rater, judge))
    assert result.macro_f1 == pytest.approx(f1_score(rater, judge, average="macro"))
    assert result.majority_exact == pytest.approx(rater.count(2) / 60)
    assert result.majority_macro_f1 == pytest.approx(f1_score(rater, [2] * 60, average="macro"))


def test_always_giving_the_top_label_on_mrbench_counts_gets_kappa_zero():
    result = agreement([2] * 1655, [2] * 1326 + [1] * 96 + [0] * 233, SCALE)
    assert (result.n, result.kappa, round(result.macro_f1, 4)) == (1655, 0, 0.2965)
    assert (result.majority_exact, result.majority_macro_f1) == (result.exact, result.macro_f1)


def test_leniency_is_a_signed_share_of_the_whole_scale():
    assert agreement([3, 4], [2, 3], [1, 2, 3, 4, 5]).leniency == 0.25
    assert agreement([0, 0.5], [0.5, 1], [0, 0.5, 1]).leniency == -0.5


def test_kappa_is_undefined_when_both_always_give_one_label():
    result = agreement([2, 2], [2.0, 2.0], SCALE, groups=["a", "b"])
    assert (result.exact, result.kappa, result.kappa_low, result.kappa_high) == (1, None, None, None)


def test_kappa_has_an_interval_only_with_two_or_more_cases():
    judge, rater = noisy_judge(0)
    assert agreement(judge, rater, SCALE).kappa_low is None
    assert agreement(judge, rater, SCALE, ["one case"] * 60).kappa_low is None


def test_repeating_the_replies_of_a_case_does_not_narrow_kappa():
    judge, rater = noisy_judge(0)
    once = agreement(judge, rater, SCALE, list(range(60)))
    repeated = agreement(judge * 5, rater * 5, SCALE, list(range(60)) * 5)
    assert once.kappa_low < once.kappa < once.kappa_high
    assert (repeated.kappa_low, repeated.kappa_high) == pytest.approx((once.kappa_low, once.kappa_high))


def test_perfect_agreement_on_few_cases_is_not_certainty():
    points = [0, 1, 2] * 3
    result = agreement(points, points, SCALE, list(range(9)))
    assert result.kappa_low < 0.7
    assert result.kappa == result.kappa_high == 1


def test_an_absent_score_is_refused():
    with pytest.raises(ValueError, match="did not score"):
        agreement([2, None], [2, 1], SCALE)
