"""When a suite's simulated gain says little about its tutors."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from tutorbench_pipeline.config.providers import CONTROL, FLOOR
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.suites.outcomes import READABLE, SOLVE_BEFORE
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.warehouse.measures import GAIN, measure, scored_on
from tutorbench_pipeline.warehouse.summaries import Summary

NEARLY_EVERYTHING = 0.9
MANY_UNREADABLE = 0.1


def outcome_notices(summary: Summary) -> Iterator[str]:
    if not summary.participants.suite.settings.outcome:
        return
    evaluations = [it for found in summary.by_tutor.values() for it in found]
    alone, readable = _mean_share(SOLVE_BEFORE, evaluations), _mean_share(READABLE, evaluations)
    if alone is not None and alone >= NEARLY_EVERYTHING:
        yield (
            f"The simulated student solves {alone:.0%} alone, which leaves tutors little to gain. "
            "Name a weaker `student:` in models.yaml."
        )
    if readable is not None and 1 - readable >= MANY_UNREADABLE:
        yield (
            f"{1 - readable:.0%} of the simulated student's attempts could not be read, and are left out of "
            "the solve rates. Raise its max_tokens, or name an abler `student:` in models.yaml."
        )
    yield from _wrong_hint(summary)


def _mean_share(criterion: Criterion, evaluations: Sequence[Evaluation]) -> float | None:
    shares = [score.share for _, score in scored_on(criterion.id, evaluations)]
    return fmean(shares) if shares else None


def _wrong_hint(summary: Summary) -> Iterator[str]:
    """Names the tutors that gain no more than it, on the cases that both have."""
    tutors = summary.participants.tutors
    gains = {name: measure(GAIN, found).by_case for name, found in summary.by_tutor.items()}
    wrong = next((it for name, it in gains.items() if str(tutors[name].model) == f"{CONTROL}/wrong_hint"), {})
    matched = []
    for name, own in gains.items():
        if tutors[name].kind not in (CONTROL, FLOOR) and (shared := [case for case in own if case in wrong]):
            theirs, its = (round(100 * fmean(side[case] for case in shared), 6) for side in (own, wrong))
            if its > 0 and its >= theirs:
                matched.append(f"{name} ({its:+.0f} points against {theirs:+.0f})")
    if matched:
        yield (
            f"The simulated student gains as much from a hint meant for another question as from "
            f"{', '.join(matched)}. That gain is no sign of teaching."
        )
