"""A frozen corpus: its schema, its response ids, and what makes one consistent."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from tutorbench_pipeline.contrib.tutor_benchmark.wire import Filled, Identifier, Lines, WireModel, read_entry
from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.limits import MAX_DATA_BYTES
from tutorbench_pipeline.files.text import read_text

Provenance = Literal["synthetic", "external", "review_workspace", "recorded_model"]

_CONTROLS = ("temperature", "reasoningEffort", "seed")


def _timestamp(text: str) -> str:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("give a time such as 2026-08-22T09:30:00Z") from None
    return text


class Prompt(WireModel):
    id: Identifier
    version: Identifier
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class GenerationSpec(WireModel):
    schemaVersion: Literal[1]
    specId: Identifier
    specVersion: Identifier
    prompt: Prompt
    maxOutputTokens: int = Field(ge=1, le=32_768)
    temperature: float | None = Field(None, ge=0, le=2)
    reasoningEffort: Filled | None = None
    seed: int | None = Field(None, ge=0, le=2**31 - 1)


class Descriptor(WireModel):
    provider: Filled
    model: Filled
    modelVersion: Filled | None = None
    promptId: Filled | None = None
    promptVersion: Filled
    temperature: float | None = Field(None, ge=0)
    reasoningEffort: Filled | None = None
    seed: int | None = Field(None, ge=0)


class TokenUsage(WireModel):
    inputTokens: int | None = Field(None, ge=0)
    outputTokens: int | None = Field(None, ge=0)
    totalTokens: int | None = Field(None, ge=0)


class Metrics(WireModel):
    latencyMs: float | None = Field(None, ge=0)
    cost: float | None = Field(None, ge=0)
    tokenUsage: TokenUsage | None = None


class CorpusResponse(WireModel):
    schemaVersion: Literal[1]
    responseId: Identifier
    caseId: Identifier
    caseVersion: Identifier
    runIndex: int = Field(ge=1)
    responseText: str
    provenance: Provenance
    metrics: Metrics | None = None


class Header(WireModel):
    """All of a corpus but its responses."""

    schemaVersion: Literal[1]
    corpusId: Identifier
    corpusVersion: Identifier
    datasetId: Identifier
    datasetVersion: Identifier
    createdAt: Annotated[str, AfterValidator(_timestamp)]
    coverage: Literal["full", "partial"]
    runsPerCase: int = Field(ge=1, le=1000)
    provenance: Provenance
    generationSpec: GenerationSpec | None = None
    tutor: Descriptor

    @model_validator(mode="after")
    def _describes_one_tutor(self) -> "Header":
        if spec := self.generationSpec:
            wanted = {"promptId": spec.prompt.id, "promptVersion": spec.prompt.version}
            wanted |= {name: value for name, value in spec.wire().items() if name in _CONTROLS}
            for name, value in wanted.items():
                if getattr(self.tutor, name) != value:
                    raise ValueError(f'tutor.{name} must be "{value}", as in generationSpec')
        return self

    def response_id(self, case_id: str, case_version: str, run: int) -> str:
        """Tutor Benchmark's own derivation, in which the order of keys counts."""
        identity: dict[str, Any] = {
            "corpusId": self.corpusId,
            "corpusVersion": self.corpusVersion,
            "datasetId": self.datasetId,
            "datasetVersion": self.datasetVersion,
            "caseId": case_id,
            "caseVersion": case_version,
            "tutor": self.tutor.wire(),
        }
        if spec := self.generationSpec:
            identity["generationSpec"] = spec.model_dump(exclude_none=True, exclude={"schemaVersion"})
        text = _as_javascript_writes(identity | {"runIndex": run})
        return f"tutor-response-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:32]}"


@dataclass(frozen=True)
class Corpus:
    path: Path
    header: Header
    responses: list[tuple[CorpusResponse, int | None]]
    """Each with its line."""


def read_corpus(path: Path) -> Corpus:
    text = read_text(path, MAX_DATA_BYTES)
    data = parse_json(text, path)
    entries = data.pop("responses", None) if isinstance(data, dict) else None
    if not isinstance(entries, list) or not entries:
        raise InputError.at('a corpus is one JSON object with a list of one or more "responses".', path)
    problems, lines = Problems(), Lines(text, "responseId")
    with problems.collect():
        header = read_entry(Header, data, "the corpus", path, None)
    responses = []
    for number, entry in enumerate(entries, start=1):
        line = lines.of(entry)
        with problems.collect():
            responses.append((read_entry(CorpusResponse, entry, f"response {number}", path, line), line))
    problems.raise_any()
    seen: set[object] = set()
    for number, (response, line) in enumerate(responses, start=1):
        for message in _inconsistencies(header, response, seen):
            problems.add(f"response {number}: {message}", path, line)
    problems.raise_any()
    return Corpus(path, header, responses)


def _inconsistencies(header: Header, response: CorpusResponse, seen: set[object]) -> Iterator[str]:
    run = (response.caseId, response.runIndex)
    if run in seen:
        yield f'run {response.runIndex} of "{response.caseId}" appears twice. Keep one.'
    elif response.responseId in seen:
        yield "an earlier response has the same responseId. Give each its own."
    seen.update((run, response.responseId))
    if response.provenance != header.provenance:
        yield f'its provenance must be "{header.provenance}", as the corpus says.'
    if response.runIndex > header.runsPerCase:
        yield f"its runIndex is {response.runIndex}, but runsPerCase is {header.runsPerCase}. Correct one."
    derived = header.response_id(response.caseId, response.caseVersion, response.runIndex)
    if header.generationSpec and response.responseId != derived:
        yield (
            "its responseId does not follow from the corpus's ids, tutor and generationSpec, "
            "so one of those was changed after collection. Use the original file."
        )


def _as_javascript_writes(value: Any) -> str:
    """Compact JSON, with 1.0 as `1`, 1e-05 as `0.00001` and 1e-07 as `1e-7`."""
    if isinstance(value, dict):
        return "{" + ",".join(f'"{key}":{_as_javascript_writes(item)}' for key, item in value.items()) + "}"
    if isinstance(value, float):
        return format(Decimal(repr(value)).normalize(), "e" if 0 < value < 1e-6 else "f")
    return json.dumps(value, ensure_ascii=False)
