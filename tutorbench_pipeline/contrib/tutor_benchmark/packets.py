"""Case and execution packets: what `/respond` and `/generate` would be sent, for a whole suite."""

from collections.abc import Sequence
from typing import Any

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.config.roles import ModelChoice, Tutor
from tutorbench_pipeline.contrib.tutor_benchmark.generate import execution_packet
from tutorbench_pipeline.contrib.tutor_benchmark.requests import generate_request, respond_request
from tutorbench_pipeline.contrib.tutor_benchmark.subject import case_fields, dataset_fields
from tutorbench_pipeline.contrib.tutor_benchmark.tutor_http import respond_body
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.providers.registry import unsupported_params
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.suite import Suite

ANY_TUTOR = Tutor("any", ModelChoice("any", "any"))
"""Has the default prompt and no params."""

_UNSPECIFIED = "unspecified"


def case_packet(suite: Suite, cases: Sequence[Case]) -> dict[str, Any]:
    entries = []
    for case in cases:
        body = respond_body(respond_request(suite.tutor_setup, case.tutor_view, ANY_TUTOR, 1))
        entries.append(
            case_fields(case)
            | {
                "locale": body["locale"],
                "learningObjective": body.get("learningObjective") or _UNSPECIFIED,
                "studentProfile": body["studentState"],
                "conversationHistory": body["conversation"],
                "studentMessage": body["currentStudentMessage"],
                "problemContext": body["initialContext"],
            }
        )
    return {"schemaVersion": 1, **dataset_fields(suite.name, suite.settings), "cases": entries}


def whole_execution_packet(suite: Suite, cases: Sequence[Case], tutor: Tutor) -> dict[str, Any]:
    params = {**suite.settings.params, **tutor.model.params}
    if problem := unsupported_params(ProviderSettings(api="generate"), params):
        raise InputError.at(f"An execution packet cannot hold these settings: {problem}")
    packets = _packets(suite, cases, tutor)
    for case, packet in zip(cases, packets, strict=True):
        if packet["generationSpec"] != packets[0]["generationSpec"]:
            raise InputError.at(
                f"An execution packet holds one system prompt, and that of {case.id} differs from that of "
                f"{cases[0].id}. Choose cases that share one with --questions, or use `export cases`."
            )
    return packets[0] | {"cases": [packet["cases"][0] for packet in packets]}


def shared_generation_spec(suite: Suite, cases: Sequence[Case], tutor: Tutor) -> dict[str, Any] | None:
    """None if the system prompt differs from case to case."""
    first, *others = (packet["generationSpec"] for packet in _packets(suite, cases, tutor))
    return first if all(spec == first for spec in others) else None


def _packets(suite: Suite, cases: Sequence[Case], tutor: Tutor) -> list[dict[str, Any]]:
    requests = (generate_request(suite.tutor_setup, case.tutor_view, tutor, 1) for case in cases)
    return list(map(execution_packet, requests))
