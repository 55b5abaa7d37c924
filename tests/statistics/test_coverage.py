"""Seeded simulations: 17 cases with correlated trials, unless a test says otherwise."""

import pytest

from tests.statistics import simulation
from tests.statistics.simulation import SCENARIOS

each_scenario = pytest.mark.parametrize("name", SCENARIOS)


@each_scenario
def test_intervals_cover_the_true_mean_93_to_97_percent_of_the_time(name):
    assert 0.93 <= simulation.coverage(SCENARIOS[name], runs=4000) <= 0.97


@each_scenario
def test_two_equal_tutors_are_called_different_at_most_6_percent_of_the_time(name):
    assert simulation.false_differences(SCENARIOS[name], runs=2000) <= 0.06


def test_eleven_equal_tutors_are_split_at_most_6_percent_of_the_time():
    assert simulation.false_splits(SCENARIOS["Rubric, middling"], runs=400) <= 0.06


def test_a_difference_interval_covers_the_true_difference():
    assert 0.93 <= simulation.difference_coverage(SCENARIOS["Rubric, good"], runs=2000) <= 0.97


def test_the_cases_needed_show_the_difference_about_80_percent_of_the_time():
    _, power = simulation.power_at_cases_needed(SCENARIOS["Rubric, good"], runs=1000)
    assert 0.75 <= power <= 0.85


def test_an_f1_interval_covers_the_truth_when_cases_share_problems():
    assert 0.93 <= simulation.label_coverage("f1", problems=17, runs=600) <= 0.97


def test_a_kappa_interval_covers_the_truth_when_replies_share_cases():
    assert 0.93 <= simulation.kappa_coverage(problems=17, runs=600) <= 0.97
