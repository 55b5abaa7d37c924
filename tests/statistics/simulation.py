"""Simulated tutors and judges whose true scores are known."""

from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

import numpy as np

from tutorbench_pipeline.stats import (
    agreement,
    label_estimate,
    mean_estimate,
    paired_difference,
    paired_label_difference,
    tie_groups,
)

N_CASES = 17
SEED = 1


@dataclass(frozen=True)
class Scores:
    """Each reply earns some of `points` points. Trials share the case's difficulty and the tutor's fit."""

    skill: float
    case_sd: float = 0.7
    fit_sd: float = 0.4
    trial_sd: float = 0.4
    points: int = 16
    trials: int = 3
    zeroed: float = 0.0  # The share of cases on which a tutor fails a gate in every trial.

    def draw(self, generator, runs, tutors=1, cases=N_CASES):
        """Per-case means over trials, with the shape (runs, tutors, cases)."""
        logit = (
            self.skill
            + generator.normal(0, self.case_sd, (runs, 1, cases, 1))
            + generator.normal(0, self.fit_sd, (runs, tutors, cases, 1))
            + generator.normal(0, self.trial_sd, (runs, tutors, cases, self.trials))
        )
        means = generator.binomial(self.points, _logistic(logit)).mean(axis=-1) / self.points
        return means * (generator.random(means.shape) >= self.zeroed)

    @property
    def true_mean(self):
        spread = np.linalg.norm([self.case_sd, self.fit_sd, self.trial_sd])
        return float(_logistic(self.skill + spread * _normal_grid()).mean()) * (1 - self.zeroed)


SCENARIOS = {
    "Rubric, middling": Scores(0.4),
    "Rubric, good": Scores(1.5),
    "Rubric, near the ceiling": Scores(3.2, case_sd=1.0),
    "Rubric, near the floor": Scores(-2.2),
    "Rubric, steady": Scores(1.1, case_sd=0.25, fit_sd=0.15, trial_sd=0.2),
    "Rubric, very uneven cases": Scores(1.2, case_sd=2.0),
    "Rubric, 15% of cases zeroed": Scores(1.5, zeroed=0.15),
    "One 0–2 criterion": Scores(1.5, case_sd=1.2, points=2),
    "Pass or fail, three trials": Scores(1.2, case_sd=1.5, points=1),
    "Pass or fail, one trial": Scores(0.5, points=1, trials=1),
}
# Rare events, where 17 cases are too few for any interval to be exact.
HARD_SCENARIOS = {
    "Pass or fail, one trial, nearly all pass": Scores(4.2, points=1, trials=1),
    "Rubric, almost always perfect": Scores(5.5),
    "Rubric, 5% of cases zeroed": Scores(1.5, zeroed=0.05),
}


def _logistic(logit):
    return 1 / (1 + np.exp(-logit))


@cache
def _normal_grid(size=20_000):
    return np.array([NormalDist().inv_cdf((i + 0.5) / size) for i in range(size)])


def covers(interval, truth):
    return interval.low <= truth <= interval.high


def coverage(scores, runs, cases=N_CASES):
    truth = scores.true_mean
    samples = scores.draw(np.random.default_rng(SEED), runs, cases=cases)
    return np.mean([covers(mean_estimate(run[0]), truth) for run in samples])


def false_differences(scores, runs):
    samples = scores.draw(np.random.default_rng(SEED), runs, tutors=2)
    return np.mean([paired_difference(a, b).is_different for a, b in samples])


def false_splits(scores, runs, tutors=11):
    """How often a leaderboard of equal tutors shows more than one letter."""
    samples = scores.draw(np.random.default_rng(SEED), runs, tutors=tutors)
    boards = (tie_groups({tutor: dict(enumerate(row)) for tutor, row in enumerate(run)}) for run in samples)
    return np.mean([set(board.values()) != {"a"} for board in boards])


def unequal_pairs(scores, runs, cases=N_CASES, lead=0.4):
    """The comparisons of a better tutor with `scores` on the same cases, and their true difference."""
    better = replace(scores, skill=scores.skill + lead)
    # One seed gives both the same cases; taking different tutors from each draw keeps the rest independent.
    a = better.draw(np.random.default_rng(SEED), runs, tutors=2, cases=cases)[:, 0]
    b = scores.draw(np.random.default_rng(SEED), runs, tutors=2, cases=cases)[:, 1]
    return list(map(paired_difference, a, b)), better.true_mean - scores.true_mean


def difference_coverage(scores, runs):
    differences, truth = unequal_pairs(scores, runs)
    return np.mean([covers(difference, truth) for difference in differences])


def power_at_cases_needed(scores, runs, lead=0.3):
    """The cases that a large pilot asks for, and how often that many then show the difference."""
    (pilot,), _ = unequal_pairs(scores, 1, cases=50_000, lead=lead)
    differences, _ = unequal_pairs(scores, runs, cases=pilot.cases_needed, lead=lead)
    return pilot.cases_needed, np.mean([difference.is_different for difference in differences])


def labelled_problems(generator, problems, tutors=1):
    """Gold labels, equal tutors' labels and groups, for problems of 2 to 6 cases that share a difficulty."""
    groups = np.repeat(np.arange(problems), generator.integers(2, 7, problems))
    gold = generator.choice(3, len(groups), p=[0.5, 0.3, 0.2])
    ease = 0.8 + generator.normal(0, 1, problems) + generator.normal(0, 1, (tutors, problems))
    is_known = generator.random((tutors, len(groups))) < _logistic(ease)[:, groups]
    said = np.where(is_known, gold, generator.integers(3, size=is_known.shape))
    return gold.astype(str).tolist(), *said.astype(str).tolist(), groups.tolist()


def _population():
    *labels, _ = labelled_problems(np.random.default_rng(SEED + 1), 50_000)
    return *labels, [0] * len(labels[0])  # One group, since only the value is wanted.


def label_coverage(kind, problems, runs):
    generator = np.random.default_rng(SEED)
    truth = label_estimate(kind, *_population(), positive="1").value
    samples = (labelled_problems(generator, problems) for _ in range(runs))
    return np.mean([covers(label_estimate(kind, *sample, positive="1"), truth) for sample in samples])


def false_label_differences(kind, problems, runs):
    generator = np.random.default_rng(SEED)
    samples = (labelled_problems(generator, problems, tutors=2) for _ in range(runs))
    return np.mean([paired_label_difference(kind, *sample, positive="1").is_different for sample in samples])


def kappa_coverage(problems, runs):
    def measure(rater, judge, groups):
        return agreement(list(map(int, judge)), list(map(int, rater)), [0, 1, 2], groups)

    generator = np.random.default_rng(SEED)
    truth = measure(*_population()).kappa
    results = (measure(*labelled_problems(generator, problems)) for _ in range(runs))
    return np.mean([result.kappa_low <= truth <= result.kappa_high for result in results])
