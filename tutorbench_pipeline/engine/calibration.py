"""Which replies a calibration covers: those that people rated blind, and no others."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.suites.ratings import read_ratings
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.workspace import Workspace


@dataclass(frozen=True)
class HoldOut:
    share: float
    seed: int
    questions: list[str]
    """The rated ones that figures come from."""
    learning_questions: list[str]
    """The rated ones that disagreements may come from."""


def hold_out(
    participants: Participants, judges: Sequence[str], rated: Sequence[Response], share: float, seed: int
) -> HoldOut:
    """Splits all of the suite's units, so that more ratings move none from one side to the other.

    A unit that gives one of the judges an example is not measured on. It is dropped, rather than the
    example, so that the judge that is measured is the very one that a run uses.
    """
    cases = participants.suite.cases
    units = sorted({case.unit for case in cases}, key=lambda unit: short_hash([seed, unit]))
    held = set(units[: round(share * len(units))])
    named = [participants.scorers[name] for name in judges]
    tunings = [it.tuning for judge in named for it in judge.members or [judge] if it.tuning]
    shown = {example.unit for tuning in tunings for example in tuning.examples}
    rated_ids = {response.case.id for response in rated}
    measured = [it.id for it in cases if it.id in rated_ids and it.unit in held and it.unit not in shown]
    if not measured:
        raise InputError.at("--hold-out: that leaves no rated question to measure on. Hold out more.")
    return HoldOut(
        share, seed, measured, [it.id for it in cases if it.id in rated_ids and it.unit not in held]
    )


def rated_responses(results: Results, limit: int | None) -> list[Response]:
    """With a limit, those on the first so many rated cases."""
    participants = results.participants
    rated = {
        (partition, evaluation.response.case.id): evaluation.response
        for rater in participants.raters.values()
        if rater.kind == "human"
        for partition in participants.partitions
        for evaluation in results.evaluations(rater, partition)
        if any(score.is_blind and score.points is not None for score in evaluation.scores)
    }
    if not rated:
        raise InputError.at(
            f"{participants.name} has no blind human ratings of its current replies to measure a judge "
            "against. "
            "Export a grading sheet, have a person fill it in, and import it."
        )
    cases = {case for _, case in rated}
    kept = set([case.id for case in participants.suite.cases if case.id in cases][:limit])
    return [response for response in rated.values() if response.case.id in kept]


def rated_suites(workspace: Workspace) -> list[str]:
    """Those for which people's blind ratings were imported."""
    return [
        suite
        for suite in load_config(workspace).all_suites
        if any(
            stored.header.kind == "human" and any(rating.is_blind for rating in stored.ratings)
            for stored in read_ratings(workspace, suite)
        )
    ]


def judging_only(suite: str, judges: tuple[str, ...], responses: list[Response]) -> RunOptions:
    return RunOptions(
        suites=(suite,),
        models=tuple(dict.fromkeys(response.tutor for response in responses)),
        judges=judges,
        responses=frozenset((it.tutor, it.trial, it.case.id) for it in responses),
    )
