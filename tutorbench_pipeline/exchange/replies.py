"""The stored responses that an export covers."""

from collections.abc import Iterator

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response


def selected_partitions(study: Study, participants: Participants) -> list[Partition]:
    named = set(study.options.models)
    return [
        partition
        for partition in participants.scope.to_evaluate
        if not named or named & {partition.tutor, partition.tutor.rpartition("@")[0]}
    ]


def selected_responses(study: Study, participants: Participants) -> Iterator[Response]:
    """Those that the tutor was asked for, whether or not it answered."""
    wanted = {case.id for case in participants.scope.cases}
    for partition in selected_partitions(study, participants):
        for response in study.results(participants.name).responses(partition):
            if response.status and response.case.id in wanted:
                yield response


def judgeable_replies(study: Study, participants: Participants) -> list[Response]:
    return [
        r for r in selected_responses(study, participants) if r.status == "ok" and judged_criteria(r.case)
    ]


def judged_suites(study: Study) -> list[Participants]:
    all_participants = study.selected_participants()
    judged = [participants for participants in all_participants if "judge" in participants.suite.scorers]
    if not judged:
        names = ", ".join(participants.name for participants in all_participants)
        raise InputError.at(f"no criterion in {names} takes a judge. Choose another suite with --suite.")
    return judged


def only_suite(all_participants: list[Participants]) -> Participants:
    if len(all_participants) != 1:
        raise InputError.at(
            f"choose one suite with --suite: {', '.join(it.name for it in all_participants)}."
        )
    return all_participants[0]


def no_replies() -> InputError:
    return InputError.at("there are no replies to export. Run `tutorbench run` first, or select more.")
