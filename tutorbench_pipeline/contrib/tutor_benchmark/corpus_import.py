"""Turns a frozen corpus into a recording, which `recorded/<name>` replays with no call."""

from collections.abc import Mapping
from typing import Any

from tutorbench_pipeline.contrib.tutor_benchmark.corpus_file import (
    Corpus,
    CorpusResponse,
    Header,
    Metrics,
    TokenUsage,
)
from tutorbench_pipeline.contrib.tutor_benchmark.subject import case_fields, dataset_fields
from tutorbench_pipeline.errors import InputError, Problems, unknown
from tutorbench_pipeline.exchange.importing import participants_in
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.load import read_settings
from tutorbench_pipeline.suites.recordings import (
    RecordedReply,
    Recording,
    RecordingHeader,
    read_recording,
    save_recording,
)
from tutorbench_pipeline.suites.suite import Suite

_IDENTITY = ("corpusId", "corpusVersion", "datasetVersion", "provenance", "generationSpec", "tutor")


def collection_mode(header: Header) -> str:
    return "canonical_model" if header.generationSpec else "product_tutor"


def suite_of(study: Study, corpus: Corpus, name: str | None) -> Suite:
    """The named suite, or the only one with the corpus's data set."""
    header = corpus.header
    suite = participants_in(study, name or _only_suite_with_dataset(study, corpus)).suite
    ours = dataset_fields(suite.name, suite.settings)
    if (header.datasetId, header.datasetVersion) != tuple(ours.values()):
        raise InputError.at(
            f"this corpus answers {header.datasetId}@{header.datasetVersion}, but {suite.name} is "
            f"{'@'.join(ours.values())}. Import it into a suite with that data set, or collect it again.",
            corpus.path,
        )
    return suite


def import_corpus(study: Study, suite: Suite, corpus: Corpus, name: str, note: str) -> int:
    """Stores all of it or nothing, and says how many replies were new."""
    cases = _cases(suite, corpus)
    replies = [_reply(cases[response.caseId], response) for response, _ in corpus.responses]
    header = RecordingHeader(note=note or _note(name, corpus.header), source=_source(corpus))
    stored = read_recording(study.workspace, name, suite.name)
    is_suites_own = any(recording.name == name for recording in suite.recordings)
    if is_suites_own or (stored and _identity(stored.header) != _identity(header)):
        raise InputError.at(f"recorded/{name} already holds other replies. Choose another --name.")
    if stored and not note:
        header = stored.header
    return save_recording(study.workspace, suite.name, Recording(name, header, replies))


def _only_suite_with_dataset(study: Study, corpus: Corpus) -> str:
    wanted = corpus.header.datasetId
    datasets = {
        name: dataset_fields(name, read_settings(study.workspace.suites_dir / name)[1])["datasetId"]
        for name in study.config.all_suites
    }
    found = [name for name, dataset in datasets.items() if dataset == wanted]
    if len(found) > 1:
        raise InputError.at(f"--suite: several suites hold {wanted}. Name one of: {', '.join(found)}.")
    if not found:
        raise InputError.at(
            f"no suite here fits: {unknown('datasetId', wanted, datasets.values())}", corpus.path
        )
    return found[0]


def _cases(suite: Suite, corpus: Corpus) -> Mapping[str, Case]:
    """The suite's cases by their ids in a corpus, once every response is known to fit one."""
    cases = {case_fields(case)["caseId"]: case for case in suite.cases}
    problems = Problems()
    for response, line in corpus.responses:
        if message := _misfit(response, cases):
            problems.add(message, corpus.path, line)
    expected = corpus.header.runsPerCase * len(cases)
    if corpus.header.coverage == "full" and len(corpus.responses) < expected:
        message = f'coverage is "full", but it has {len(corpus.responses):,} of {expected:,} responses.'
        problems.add(f'{message} Add the rest, or make it "partial".', corpus.path)
    problems.raise_any()
    return cases


def _misfit(response: CorpusResponse, cases: Mapping[str, Case]) -> str | None:
    case = cases.get(response.caseId)
    if case is None:
        return unknown("case", response.caseId, cases)
    if response.caseVersion != (version := case_fields(case)["caseVersion"]):
        return (
            f'this answers version {response.caseVersion} of "{case.id}", and the suite has {version}. '
            "Collect it again."
        )
    if case.dialogue.turns > 1:
        return f'"{case.id}" is a dialogue, which one reply cannot finish. Remove this response.'
    return None


def _reply(case: Case, response: CorpusResponse) -> RecordedReply:
    metrics = response.metrics or Metrics()
    usage = metrics.tokenUsage or TokenUsage()
    return RecordedReply(
        case_id=case.id,
        trial=response.runIndex,
        # JSON escapes can spell half a surrogate pair, which no file or database takes.
        text=response.responseText.encode(errors="replace").decode(),
        case_hash=case.tutor_view.text_hash,
        latency_ms=metrics.latencyMs,
        input_tokens=usage.inputTokens,
        output_tokens=usage.outputTokens,
        cost_usd=metrics.cost,
    )


def _source(corpus: Corpus) -> dict[str, Any]:
    header = corpus.header
    source: dict[str, Any] = {
        "model": f"{header.tutor.provider}/{header.tutor.model}",
        "collection": collection_mode(header),
        "corpus": header.wire(),
    }
    # A product's corpus may have ids of its own, and an export should give them back.
    own_ids = {
        derived: it.responseId
        for it, _ in corpus.responses
        if (derived := header.response_id(it.caseId, it.caseVersion, it.runIndex)) != it.responseId
    }
    return source | ({"response_ids": own_ids} if own_ids else {})


def _note(name: str, header: Header) -> str:
    spec = header.generationSpec
    how = (
        f"a model under the fixed generation spec {spec.specId}@{spec.specVersion}"
        if spec
        else "a product with its own prompt and settings"
    )
    who = f"{header.tutor.provider}/{header.tutor.model}"
    return f"recorded/{name} replays {who}, {how} (provenance: {header.provenance})."


def _identity(header: RecordingHeader) -> list[object]:
    corpus = header.source.get("corpus")
    return [corpus.get(name) for name in _IDENTITY] if isinstance(corpus, dict) else []
