from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from tutorbench_pipeline.stats import Difference, letters, paired_difference, tie_groups

BASE = np.linspace(0.2, 0.7, 17)


def test_graded_scores_get_about_the_paired_t_test():
    a, b = np.random.default_rng(3).beta(6, 3, (2, 17))
    difference, usual = paired_difference(a, b), stats.ttest_rel(a, b)
    assert difference.value == pytest.approx(a.mean() - b.mean())
    assert difference.p_value == pytest.approx(usual.pvalue, abs=0.005)
    assert (difference.low, difference.high) == pytest.approx(tuple(usual.confidence_interval()), abs=0.001)


def test_pairing_finds_a_small_steady_lead_among_uneven_cases():
    difference = paired_difference(BASE + 0.03, BASE)
    assert difference.is_different
    assert 0 < difference.low < 0.03 < difference.high
    assert difference.cases_needed <= 17


@pytest.mark.parametrize("scores", [BASE, [1.0] * 17])
def test_identical_tutors_are_not_certainly_equal(scores):
    difference = paired_difference(scores, scores)
    assert (difference.value, difference.p_value, difference.cases_needed) == (0, 1, None)
    assert difference.low < 0 < difference.high


def test_rounding_is_not_a_difference():
    assert paired_difference([0.1 + 0.2] * 17, [0.3] * 17).cases_needed is None


@pytest.mark.parametrize(("n", "is_different"), [(2, False), (5, False), (6, True)])
def test_a_clean_sweep_counts_from_six_cases(n, is_different):
    difference = paired_difference([1] * n, [0] * n)
    assert difference.is_different == is_different
    assert difference.cases_needed >= 6


def test_the_interval_leaves_out_zero_exactly_when_tutors_differ():
    generator = np.random.default_rng(0)
    for n in generator.integers(2, 20, 300):
        a, b = generator.binomial(2, [[0.8], [0.4]], (2, n)) / 2
        forward, backward = paired_difference(a, b), paired_difference(b, a)
        assert -1 <= forward.low <= forward.value <= forward.high <= 1
        assert forward.is_different == (forward.low > 0 or forward.high < 0)
        assert (backward.low, backward.p_value) == (-forward.high, forward.p_value)


def test_groups_are_the_units_but_cases_needed_counts_cases():
    a, b = [0.9, 0.4, 0.8, 0.7], [0.5, 0.5, 0.6, 0.7]
    once, repeated = paired_difference(a, b), paired_difference(a * 10, b * 10, list("wxyz") * 10)
    assert (repeated.n, repeated.p_value) == (4, pytest.approx(once.p_value))
    assert repeated.cases_needed == pytest.approx(10 * once.cases_needed, abs=10)


def test_one_case_settles_nothing():
    assert paired_difference([1], [0]) == Difference(1, None, None, 1, 1, None)


def test_unaligned_scores_are_refused():
    with pytest.raises(ValueError, match=r"lengths \[2, 1\]"):
        paired_difference([1, 0], [1])


def test_a_tutor_tied_with_both_neighbours_has_both_letters():
    p_values = {("x", "y"): 0.3, ("z", "x"): 0.001, ("y", "z"): 0.3}
    assert letters(["x", "y", "z"], p_values) == {"x": "a", "y": "ab", "z": "b"}


@pytest.mark.parametrize(
    ("p_values", "expected"),
    [((0.016, 0.024, 0.049), ["a", "b", "c"]), ((0.017, 0.018, 0.019), ["a", "a", "a"])],
)
def test_holms_threshold_relaxes_only_after_a_rejection(p_values, expected):
    assert list(letters("xyz", dict(zip(combinations("xyz", 2), p_values, strict=True))).values()) == expected


@pytest.mark.parametrize("share_different", [0.1, 0.5, 0.9])
def test_tutors_share_a_letter_exactly_when_they_are_tied(share_different):
    generator = np.random.default_rng(0)
    for _ in range(20):
        p_values = {pair: float(generator.random() > share_different) for pair in combinations(range(12), 2)}
        marks = letters(range(12), p_values)
        assert marks[0].startswith("a")
        assert all(bool(set(marks[a]) & set(marks[b])) == bool(p) for (a, b), p in p_values.items())


def test_letters_do_not_run_out():
    marks = letters(range(60), dict.fromkeys(combinations(range(60), 2), 0.0))
    assert [marks[i] for i in (0, 25, 26, 52)] == ["a", "z", "A", "a2"]


def test_tutors_are_compared_on_the_cases_they_share():
    scores = {
        "easy_cases_only": dict(list(enumerate(BASE + 0.2))[8:]),
        "strong": dict(reversed(list(enumerate(BASE + 0.2)))),
        "weak": dict(enumerate(BASE)),
        "elsewhere": {"other": 0.1},
    }
    assert list(tie_groups(scores).values()) == ["a", "a", "b", "ab"]


def test_two_problems_cannot_separate_tutors_however_many_cases_they_have():
    scores = {"strong": dict(enumerate(BASE + 0.2)), "weak": dict(enumerate(BASE))}
    assert tie_groups(scores, {case: case % 2 for case in range(17)}) == {"strong": "a", "weak": "a"}
    assert tie_groups(scores, {0: "p", 1: "p"}) == {"strong": "a", "weak": "b"}


def test_an_empty_or_one_row_leaderboard_has_letters():
    assert tie_groups({}) == {}
    assert tie_groups({"only": {}}) == {"only": "a"}
