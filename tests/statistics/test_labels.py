from functools import partial

import numpy as np
import pytest
from sklearn import metrics

from tests.statistics.simulation import labelled_problems
from tutorbench_pipeline.stats import (
    Estimate,
    label_estimate,
    mean_estimate,
    paired_label_difference,
)

OF_ONE_CLASS = {"labels": ["1"], "average": "macro"}
SCIKIT_LEARN = {
    "accuracy": metrics.accuracy_score,
    "precision": partial(metrics.precision_score, **OF_ONE_CLASS),
    "recall": partial(metrics.recall_score, **OF_ONE_CLASS),
    "f1": partial(metrics.f1_score, **OF_ONE_CLASS),
    "micro_f1": partial(metrics.f1_score, average="micro"),
    "macro_f1": partial(metrics.f1_score, average="macro"),
    "weighted_f1": partial(metrics.f1_score, average="weighted"),
}
each_kind = pytest.mark.parametrize("kind", SCIKIT_LEARN)


@each_kind
def test_each_metric_and_its_difference_match_scikit_learn(kind):
    gold, a, b, groups = labelled_problems(np.random.default_rng(0), 40, tutors=2)
    gold[0], a[1] = "never predicted", "never expected"
    estimate = label_estimate(kind, gold, a, groups, "1")
    difference = paired_label_difference(kind, gold, a, b, groups, "1")
    assert estimate.value == pytest.approx(SCIKIT_LEARN[kind](gold, a))
    assert difference.value == pytest.approx(estimate.value - SCIKIT_LEARN[kind](gold, b))
    assert 0 < estimate.low < estimate.value < estimate.high < 1
    assert estimate == label_estimate(kind, gold, a, groups, "1")


@each_kind
def test_unparseable_replies_are_wrong_whatever_the_gold_label(kind):
    assert label_estimate(kind, ["1", "0"] * 5, [None] * 10, None, "1").value == 0


def test_an_unparseable_reply_is_a_miss_or_a_false_alarm():
    gold, said = ["yes", "yes", "yes", "no", "no", "no"], ["yes", "yes", None, None, None, "no"]
    values = [label_estimate(kind, gold, said, None, "yes").value for kind in ("precision", "recall", "f1")]
    assert values == pytest.approx([2 / 4, 2 / 3, 4 / 7])


def test_an_unparseable_reply_is_not_a_class_of_its_own():
    estimate = label_estimate("macro_f1", ["0", "1", "1"], ["0", "1", None], None)
    assert estimate.value == pytest.approx((1 + 2 / 3) / 2)


@each_kind
def test_a_perfect_score_is_not_certainty(kind):
    gold = ["1", "0"] * 10
    estimate = label_estimate(kind, gold, gold, None, "1")
    assert 0.7 < estimate.low < 0.9
    assert estimate.value == estimate.high == 1


def test_precision_is_only_as_sure_as_its_alarms():
    gold = ["1"] * 500 + ["0"] * 500
    assert label_estimate("precision", gold, ["1"] * 3 + ["0"] * 997, None, "1").low < 0.5
    assert label_estimate("precision", gold, ["0"] * 1000, None, "1") == Estimate(0, 0, 1)


def test_the_bootstrap_agrees_with_the_formula_for_a_grouped_mean():
    gold, said, groups = labelled_problems(np.random.default_rng(0), 200)
    resampled = label_estimate("accuracy", gold, said, groups)
    by_formula = mean_estimate([g == s for g, s in zip(gold, said, strict=True)], groups)
    assert (resampled.low, resampled.high) == pytest.approx((by_formula.low, by_formula.high), abs=0.002)


def test_one_problem_has_no_interval():
    assert label_estimate("accuracy", ["0", "1"], ["0", "0"], ["p", "p"]) == Estimate(0.5, None, None)


def test_a_tutor_differs_from_a_trivial_answer_but_not_from_itself():
    gold, said, groups = labelled_problems(np.random.default_rng(0), 60)
    trivial = paired_label_difference("f1", gold, said, ["1"] * len(gold), groups, "1")
    itself = paired_label_difference("f1", gold, said, said, groups, "1")
    assert (trivial.is_different, trivial.n) == (True, 60)
    assert (itself.value, itself.p_value, itself.cases_needed) == (0, 1, None)


@pytest.mark.parametrize(("kind", "message"), [("f2", "Use one of: accuracy"), ("f1", "positive class")])
def test_an_unknown_or_incomplete_metric_is_refused(kind, message):
    with pytest.raises(ValueError, match=message):
        label_estimate(kind, ["0"], ["0"], None)
