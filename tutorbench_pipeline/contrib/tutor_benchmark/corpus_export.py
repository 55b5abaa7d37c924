"""Freezes one tutor's stored replies as a corpus, with a report of the calls that gave none."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from tutorbench_pipeline.config.providers import RECORDED
from tutorbench_pipeline.config.roles import Tutor
from tutorbench_pipeline.contrib.tutor_benchmark.corpus_file import Header
from tutorbench_pipeline.contrib.tutor_benchmark.corpus_import import collection_mode
from tutorbench_pipeline.contrib.tutor_benchmark.generate import identifier
from tutorbench_pipeline.contrib.tutor_benchmark.packets import shared_generation_spec
from tutorbench_pipeline.contrib.tutor_benchmark.subject import (
    case_fields,
    dataset_fields,
    single_turn_cases,
)
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.json_file import validate
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.tutoring.response import Response

_PRODUCT_CORPUS_VERSION = "product-v1"
_CONTROLS = {"temperature": "temperature", "reasoningEffort": "reasoning_effort", "seed": "seed"}


@dataclass(frozen=True)
class Frozen:
    corpus: dict[str, Any]
    report: dict[str, Any]


def freeze(study: Study, participants: Participants, tutor: Tutor, corpus_id: str | None) -> Frozen:
    cases = single_turn_cases(participants)
    wanted = {case.id for case in cases}
    partitions = [partition for partition in participants.scope.to_collect if partition.tutor == tutor.name]
    results = study.results(participants.name)
    responses = [it for part in partitions for it in results.responses(part) if it.case.id in wanted]
    answered = [response for response in responses if response.status == "ok"]
    if not answered:
        raise InputError.at(
            f"{tutor.name} has no reply on {participants.name}. "
            f"Get some with `tutorbench run --suite {participants.name} --model {tutor.name}`."
        )
    source = participants.recordings[tutor.model.id].header.source if tutor.kind == RECORDED else {}
    imported = source.get("corpus")
    fields: dict[str, Any] = (
        dict(imported) if isinstance(imported, dict) else _origin(study, participants, tutor, cases)
    )
    runs = max(response.trial for response in responses)
    if not study.options.trials:
        # An imported corpus may have had no reply at all in its last run.
        runs = max(runs, fields.get("runsPerCase", 1))
    fields |= dataset_fields(participants.name, participants.suite.settings) | {
        "runsPerCase": runs,
        "coverage": "full" if len(answered) == runs * len(participants.suite.cases) else "partial",
    }
    header = validate(Header, fields | ({"corpusId": corpus_id} if corpus_id else {}))
    own_ids = source.get("response_ids")
    entries = [
        _entry(header, response, own_ids if isinstance(own_ids, dict) else {}) for response in answered
    ]
    return Frozen(header.wire() | {"responses": entries}, _report(header, responses))


def _origin(study: Study, participants: Participants, tutor: Tutor, cases: Sequence[Case]) -> dict[str, Any]:
    """Only a `/generate` server has confirmed a spec, so only its replies count as a recorded model's."""
    model = tutor.model
    api = study.config.providers[model.provider].api if model.makes_calls else None
    spec = shared_generation_spec(participants.suite, cases, tutor) if api == "generate" else None
    descriptor = {"provider": model.provider, "model": model.id, "modelVersion": model.revision or None}
    if spec:
        descriptor |= {"promptId": spec["prompt"]["id"], "promptVersion": spec["prompt"]["version"]}
        descriptor |= {name: spec.get(name) for name in _CONTROLS}
    elif api in ("respond", None):
        descriptor["promptVersion"] = model.revision or "unspecified"
    else:
        params = {**participants.suite.settings.params, **model.params}
        prompt = participants.suite.tutor_setup.prompts[tutor.prompt].text
        descriptor |= {"promptId": tutor.prompt, "promptVersion": short_hash(prompt)}
        descriptor |= {name: params.get(param) for name, param in _CONTROLS.items()}
    is_synthetic = not model.makes_calls and tutor.kind != RECORDED
    return _given(
        schemaVersion=1,
        corpusId=identifier(f"{participants.name}-{tutor.name}"),
        corpusVersion=spec["specVersion"] if spec else _PRODUCT_CORPUS_VERSION,
        createdAt=datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        provenance="recorded_model" if spec else "synthetic" if is_synthetic else "external",
        generationSpec=spec,
        tutor=_given(**descriptor),
    )


def _entry(header: Header, response: Response, own_ids: dict[str, Any]) -> dict[str, Any]:
    case = case_fields(response.case)
    derived = header.response_id(case["caseId"], case["caseVersion"], response.trial)
    usage = _given(inputTokens=response.input_tokens, outputTokens=response.output_tokens)
    if len(usage) == 2:
        usage["totalTokens"] = sum(usage.values())
    latency_ms = response.latency_ms and round(response.latency_ms, 1)
    return _given(
        schemaVersion=1,
        responseId=own_ids.get(derived, derived),
        **case,
        runIndex=response.trial,
        responseText=response.text,
        provenance=header.provenance,
        metrics=_given(latencyMs=latency_ms, cost=response.cost_usd, tokenUsage=usage or None) or None,
    )


def _report(header: Header, responses: Sequence[Response]) -> dict[str, Any]:
    """Holds codes and no error text, which could name a private address."""
    call_failed = "execution_failed" if header.generationSpec else "tutor_call_failed"
    failures = [
        case_fields(it.case)
        | {"runIndex": it.trial, "code": call_failed if it.status == "error" else "tutor_output_invalid"}
        for it in responses
        if it.status not in ("ok", None)
    ]
    return {
        "schemaVersion": 1,
        "corpusId": header.corpusId,
        "collectionMode": collection_mode(header),
        "coverage": header.coverage,
        "runsPerCase": header.runsPerCase,
        "plannedTutorCallCount": len(responses),
        "completedResponseCount": sum(response.status == "ok" for response in responses),
        "failedTutorCallCount": len(failures),
        "notAskedCount": sum(response.status is None for response in responses),
        "failures": failures,
    }


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
