"""What one corpus or packet is about: one suite, its single-turn cases, and at most one tutor."""

from collections.abc import Sequence
from typing import Any

from tutorbench_pipeline.config.providers import FLOOR
from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.contrib.tutor_benchmark.generate import identifier
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.settings import SuiteFile


def only_suite(study: Study) -> Participants:
    if len(study.selected_suites) != 1:
        names = ", ".join(study.selected_suites or study.config.all_suites)
        raise InputError.at(f"--suite: this file holds one suite. Name one of: {names}.")
    return study.selected_participants()[0]


def only_tutor(study: Study, participants: Participants) -> Tutor:
    # A suite's floors take part in every run, named or not.
    names = [
        name
        for name in dict.fromkeys(partition.tutor for partition in participants.scope.to_collect)
        if participants.tutors[name].kind != FLOOR or name in study.options.models
    ]
    if len(names) != 1:
        choices = f"one of: {', '.join(names)}" if names else "it"
        raise InputError.at(f"--model: this file is about one tutor. Name {choices}.")
    return participants.tutors[names[0]]


def single_turn_cases(participants: Participants) -> Sequence[Case]:
    cases = [case for case in participants.scope.cases if case.dialogue.turns == 1]
    if not cases:
        raise InputError.at(
            f"these cases of {participants.name} are dialogues, and Tutor Benchmark's files hold one "
            "reply to a "
            "case. Use `export recording`."
        )
    return cases


def dataset_fields(suite: str, settings: SuiteFile) -> dict[str, Any]:
    return {
        "datasetId": identifier(settings.dataset_id or suite),
        "datasetVersion": identifier(settings.dataset_version),
    }


def case_fields(case: Case) -> dict[str, str]:
    return {
        "caseId": identifier(case.id),
        "caseVersion": identifier(case.tutor_view.variables.get("version")),
    }
