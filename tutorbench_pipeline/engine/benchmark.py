"""Builds `benchmark.jsonl`, from which later loads take the cases whose sources have not changed."""

from tutorbench_pipeline.study.layouts import remember_layouts
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.suite import Suite


def is_benchmark_current(study: Study, suite: Suite) -> bool:
    """False too if the file was edited or damaged, or its index is gone."""
    return suite.benchmark.is_current(suite.content_hash)


def build_benchmark(study: Study, name: str) -> Suite:
    suite = study.participants(name).suite
    remember_layouts(study.ledger.records, name, suite.benchmark.new_cases)
    suite.benchmark.write(suite.content_hash)
    return suite
