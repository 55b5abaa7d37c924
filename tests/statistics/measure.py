"""Prints the tables of docs/reference/statistics.md: `python -m tests.statistics.measure`."""

import numpy as np

from tests.statistics import simulation
from tutorbench_pipeline.stats.student_t import critical_value

RUNS = 10_000
SLOW_RUNS = 2_000


def plain_t_coverage(scores):
    n = simulation.N_CASES
    samples = scores.draw(np.random.default_rng(simulation.SEED), RUNS)[:, 0]
    half_widths = critical_value(n - 1) * samples.std(axis=1, ddof=1) / np.sqrt(n)
    return np.mean(abs(samples.mean(axis=1) - scores.true_mean) <= half_widths)


def print_row(name, *rates):
    print(f"| {name} | " + " | ".join(f"{100 * rate:.1f}" for rate in rates) + " |", flush=True)


def print_scores():
    print("Scores: true mean, coverage, plain t's coverage, difference's coverage, false differences, splits")
    for name, scores in (simulation.SCENARIOS | simulation.HARD_SCENARIOS).items():
        print_row(
            name,
            scores.true_mean,
            simulation.coverage(scores, RUNS),
            plain_t_coverage(scores),
            simulation.difference_coverage(scores, RUNS),
            simulation.false_differences(scores, RUNS),
            simulation.false_splits(scores, SLOW_RUNS // 2),
        )


def print_labels():
    print("Labels: coverage with 17 and 100 problems, false differences with 17 and 100")
    for kind in ("accuracy", "precision", "recall", "f1", "macro_f1", "weighted_f1"):
        measures = (simulation.label_coverage, simulation.false_label_differences)
        print_row(kind, *(measure(kind, n, SLOW_RUNS) for measure in measures for n in (17, 100)))
    print_row("kappa", *(simulation.kappa_coverage(n, SLOW_RUNS) for n in (17, 100)))


def print_power():
    print("Cases needed: power")
    for name in ("Rubric, good", "Pass or fail, one trial"):
        cases, power = simulation.power_at_cases_needed(simulation.SCENARIOS[name], SLOW_RUNS)
        print_row(f"{name}: {cases} cases", power)


if __name__ == "__main__":
    print_scores()
    print_labels()
    print_power()
