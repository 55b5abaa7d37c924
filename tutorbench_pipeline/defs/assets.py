"""The assets. Each calls a plain function and reports what it did."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import dagster as dg

from tutorbench_pipeline.defs import metadata, names
from tutorbench_pipeline.defs.batches import sync_partitions
from tutorbench_pipeline.defs.resources import WORK, Work
from tutorbench_pipeline.pipeline.benchmark import build_benchmark
from tutorbench_pipeline.pipeline.lineup import Partition
from tutorbench_pipeline.pipeline.stages import Filled, collect_responses, evaluate_responses
from tutorbench_pipeline.reports.build import build_reports
from tutorbench_pipeline.warehouse.publish import publish_warehouse

T = TypeVar("T")

Outline = Mapping[str, Sequence[str]]
"""The judges of each suite: all that the asset graph depends on."""


def build_assets(outline: Outline) -> list[dg.AssetsDefinition]:
    assets = []
    for suite, judges in outline.items():
        assets += [_benchmark(suite), _responses(suite), *(_evaluations(suite, judge) for judge in judges)]
    evaluations = [names.stage_key(suite, judge) for suite, judges in outline.items() for judge in judges]
    return [*assets, _warehouse(evaluations), _reports()]


def _benchmark(suite: str) -> dg.AssetsDefinition:
    @dg.asset(
        key=names.benchmark_key(suite),
        group_name=names.safe_name(suite),
        kinds={"yaml", "json"},
        description=f"The questions and rubric of {suite}, checked and written as benchmark.jsonl.",
        required_resource_keys={WORK},
    )
    def benchmark(context: dg.AssetExecutionContext) -> dg.MaterializeResult[Any]:
        study = _work(context).study
        built = build_benchmark(study, suite)
        sync_partitions(context.instance, study.lineup(suite))
        path = dg.MetadataValue.path(study.workspace.benchmark_file(suite))
        facts = {"cases": len(built.cases), "rubric version": built.rubric.version, "path": path}
        # Scorers' edits are left out, or the UI would mark responses as unsynced after a rubric change.
        return dg.MaterializeResult(metadata=facts, data_version=dg.DataVersion(built.tutor_digest))

    return benchmark


def _responses(suite: str) -> dg.AssetsDefinition:
    @dg.asset(
        key=names.stage_key(suite, None),
        deps=[names.benchmark_key(suite)],
        kinds={"python"},
        description="Each tutor's replies, by trial. Calls that the ledger already holds are not made again.",
        **_partitioned(suite),
    )
    def responses(context: dg.AssetExecutionContext) -> dg.MaterializeResult[Any]:
        work = _work(context)
        filled = asyncio.run(collect_responses(work.study, suite, _partitions(context, suite), work.tally))
        return _result(context, filled, metadata.responses_metadata)

    return responses


def _evaluations(suite: str, judge: str) -> dg.AssetsDefinition:
    @dg.asset(
        key=names.stage_key(suite, judge),
        deps=[names.stage_key(suite, None)],
        kinds={"python"},
        description=f"The replies' scores under {judge}, with the rubric's rules applied.",
        **_partitioned(suite),
    )
    def evaluations(context: dg.AssetExecutionContext) -> dg.MaterializeResult[Any]:
        work = _work(context)
        filled = asyncio.run(
            evaluate_responses(work.study, suite, judge, _partitions(context, suite), work.tally)
        )
        return _result(context, filled, metadata.evaluations_metadata)

    return evaluations


def _warehouse(evaluations: Sequence[dg.AssetKey]) -> dg.AssetsDefinition:
    @dg.asset(
        key=names.WAREHOUSE,
        deps=evaluations,
        group_name="results",
        kinds={"duckdb"},
        description="Every response and score, with leaderboards, in one DuckDB file. It makes no call.",
        required_resource_keys={WORK},
    )
    def warehouse(context: dg.AssetExecutionContext) -> dg.MaterializeResult[Any]:
        study = _work(context).study
        publish_warehouse(study)
        return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(study.workspace.duckdb_file)})

    return warehouse


def _reports() -> dg.AssetsDefinition:
    @dg.asset(
        key=names.REPORTS,
        deps=[names.WAREHOUSE],
        group_name="results",
        kinds={"excel", "html"},
        description="A workbook for each suite, and one HTML page for them all.",
        required_resource_keys={WORK},
    )
    def reports(context: dg.AssetExecutionContext) -> dg.MaterializeResult[Any]:
        files = build_reports(_work(context).study.workspace)
        return dg.MaterializeResult(metadata={file.name: dg.MetadataValue.path(file) for file in files})

    return reports


def _partitioned(suite: str) -> dict[str, Any]:
    return {
        "group_name": names.safe_name(suite),
        "partitions_def": names.partitions_of(suite),
        "backfill_policy": dg.BackfillPolicy.single_run(),
        "required_resource_keys": {WORK},
    }


def _work(context: dg.AssetExecutionContext) -> Work:
    work: Work = getattr(context.resources, WORK)
    return work


def _partitions(context: dg.AssetExecutionContext, suite: str) -> list[Partition]:
    """Those of the run that exist: a recording may have fewer trials than the tutors beside it."""
    expected = set(_work(context).study.lineup(suite).partitions)
    return [
        partition for partition in map(names.partition_from, context.partition_keys) if partition in expected
    ]


def _result(
    context: dg.AssetExecutionContext,
    filled: Mapping[Partition, Filled[T]],
    describe: Callable[[Filled[T]], dict[str, Any]],
) -> dg.MaterializeResult[Any]:
    """Failed calls don't fail the step: that would mark every partition of the run as failed."""
    tally = _work(context).tally
    if tally.is_interrupted:
        raise dg.DagsterExecutionInterruptedError
    for partition, contents in filled.items():
        context.add_asset_metadata(describe(contents), partition_key=names.partition_key(partition))
    for message in tally.messages():
        context.log.warning(message)
    return dg.MaterializeResult()
