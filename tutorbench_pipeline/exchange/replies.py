"""The stored responses that an export covers."""

from collections.abc import Iterator

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.pipeline.lineup import Lineup, Partition
from tutorbench_pipeline.pipeline.response import Response
from tutorbench_pipeline.pipeline.study import Study
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria


def selected_partitions(study: Study, lineup: Lineup) -> list[Partition]:
    named = set(study.selection.models)
    return [
        partition
        for partition in lineup.wanted.to_evaluate
        if not named or named & {partition.tutor, partition.tutor.rpartition("@")[0]}
    ]


def selected_responses(study: Study, lineup: Lineup) -> Iterator[Response]:
    """Those that the tutor was asked for, whether or not it answered."""
    wanted = {case.id for case in lineup.wanted.cases}
    for partition in selected_partitions(study, lineup):
        for response in study.results(lineup.name).responses(partition):
            if response.status and response.case.id in wanted:
                yield response


def judgeable_replies(study: Study, lineup: Lineup) -> list[Response]:
    return [r for r in selected_responses(study, lineup) if r.status == "ok" and judged_criteria(r.case)]


def judged_lineups(study: Study) -> list[Lineup]:
    lineups = study.selected_lineups()
    judged = [lineup for lineup in lineups if "judge" in lineup.suite.scorers]
    if not judged:
        names = ", ".join(lineup.name for lineup in lineups)
        raise InputError.at(f"no criterion in {names} takes a judge. Choose another suite with --suite.")
    return judged


def only_lineup(lineups: list[Lineup]) -> Lineup:
    if len(lineups) != 1:
        raise InputError.at(f"choose one suite with --suite: {', '.join(it.name for it in lineups)}.")
    return lineups[0]


def no_replies() -> InputError:
    return InputError.at("there are no replies to export. Run `tutorbench run` first, or select more.")
