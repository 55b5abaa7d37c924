"""Which replies a calibration covers: those that people rated blind, and no others."""

from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.suites.ratings import read_ratings
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.workspace import Workspace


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


def judging_only(suite: str, judge: str, responses: list[Response]) -> RunOptions:
    return RunOptions(
        suites=(suite,),
        models=tuple(dict.fromkeys(response.tutor for response in responses)),
        judges=(judge,),
        responses=frozenset((it.tutor, it.trial, it.case.id) for it in responses),
    )
