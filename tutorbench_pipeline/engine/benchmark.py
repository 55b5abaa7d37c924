"""Writes `benchmark.jsonl`, and snapshots what it was made from."""

from tutorbench_pipeline.engine.staleness import BENCHMARK_KEY
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.files.json_file import json_lines
from tutorbench_pipeline.ledger import PartitionState
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.suite import Suite


def build_benchmark(study: Study, name: str) -> Suite:
    suite = study.participants(name).suite
    rows = (
        {"suite": name, "rubric_version": suite.rubric.version}
        | case.record()
        | {"criteria": [criterion.record for criterion in case.scorer_view.criteria]}
        for case in suite.cases
    )
    write_text(study.workspace.benchmark_file(name), json_lines(rows))
    study.ledger.records.save_states(
        name, {BENCHMARK_KEY: PartitionState(suite.content_hash, _snapshot(study, suite))}
    )
    return suite


def _snapshot(study: Study, suite: Suite) -> str:
    """Criteria and cases are stored apart, so that editing one adds one row and not a copy of the suite."""
    save = study.ledger.records.save_snapshots
    save("criterion", (criterion.record for wordings in suite.wordings.values() for criterion in wordings))
    cases = save(
        "case",
        (
            case.record() | {"criteria": [c.content_hash for c in case.scorer_view.criteria]}
            for case in suite.cases
        ),
    )
    whole = {
        "suite": suite.name,
        "settings": suite.settings.model_dump(mode="json", exclude_defaults=True),
        "rubric_version": suite.rubric.version,
        "rubric_hash": suite.rubric_hash,
        "criteria": [criterion.content_hash for criterion in suite.rubric.criteria],
        "prompts": {name: template.text for name, template in suite.tutor_setup.prompts.items()},
        "assignments": {name: document.text for name, document in suite.assignments.items()},
        "cases": cases,
    }
    return save("suite", [whole])[0]
