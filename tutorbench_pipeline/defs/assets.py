"""The assets. Each calls a plain function and reports what it did."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import dagster as dg

from tutorbench_pipeline.defs import metadata, names
from tutorbench_pipeline.defs.publishing import publishing_assets
from tutorbench_pipeline.defs.resources import WORK, Work, step
from tutorbench_pipeline.defs.run_specs import sync_partitions
from tutorbench_pipeline.deploy.cluster import is_cluster
from tutorbench_pipeline.engine.benchmark import build_benchmark
from tutorbench_pipeline.engine.execute import PartitionResult, Target, execute
from tutorbench_pipeline.ledger.ledger import LEDGER_URL_ENV
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition

T = TypeVar("T")
Results = Iterator[dg.MaterializeResult[None]]

_NOTHING: Any = dg.Nothing
"""The assets pass no value to each other, so Dagster has none to store."""


def build_assets(judges_by_suite: Mapping[str, Sequence[str]]) -> list[dg.AssetsDefinition]:
    assets, evaluations = [], []
    for suite, judges in judges_by_suite.items():
        # Backfill policies are in beta, which would be said once for each asset on every load.
        with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
            assets += [_benchmark(suite), _responses(suite), *(_evaluations(suite, it) for it in judges)]
        evaluations += [names.stage_key(suite, judge) for judge in judges]
    return [*assets, publishing_assets(evaluations)]


def problems_asset(problems: Sequence[str]) -> dg.AssetSpec:
    """Stands in the graph for as long as an input is broken."""
    return dg.AssetSpec(
        "input_problems",
        group_name="needs_attention",
        kinds={"yaml"},
        description="\n\n".join(map(metadata.plain, problems)),
    )


def _benchmark(suite: str) -> dg.AssetsDefinition:
    @dg.asset(
        key=names.benchmark_key(suite),
        group_name=names.safe_name(suite),
        kinds={"yaml", "json"},
        description=f"The questions and rubric of {suite}, checked and written as benchmark.jsonl. "
        "Materializing it downloads the suite's public data, if it has any.",
        required_resource_keys={WORK},
        dagster_type=_NOTHING,
    )
    def benchmark(context: dg.AssetExecutionContext) -> Results:
        with step(context) as work:
            built = build_benchmark(work.study, suite)
            sync_partitions(context.instance, work.study.participants(suite))
            path = dg.MetadataValue.path(work.study.workspace.benchmark_file(suite))
            facts: dict[str, Any] = {
                "cases": len(built.cases),
                "rubric version": built.rubric.version,
                "path": path,
            }
            # Scorers' edits are left out, or the UI would mark responses as unsynced after a rubric change.
            yield dg.MaterializeResult(metadata=facts, data_version=dg.DataVersion(built.tutor_hash))

    return benchmark


def _responses(suite: str) -> dg.AssetsDefinition:
    description = "Each tutor's replies, by trial. Calls that the ledger already holds are not made again."

    @_stage_asset(suite, None, description)
    def responses(context: dg.AssetExecutionContext) -> Results:
        with step(context) as work:
            participants = work.study.participants(suite)
            targets = [Target(suite, None, it) for it in _partitions(context, participants)]
            yield _result(context, work, targets, metadata.responses_metadata)

    return responses


def _evaluations(suite: str, judge: str) -> dg.AssetsDefinition:
    @_stage_asset(suite, judge, f"The replies' scores under {judge}, with the rubric's rules applied.")
    def evaluations(context: dg.AssetExecutionContext) -> Results:
        with step(context) as work:
            participants = work.study.participants(suite)
            if judge not in participants.judges:
                raise dg.Failure(f"{judge} no longer judges {suite}. Reload the definitions.")
            targets = [Target(suite, judge, it) for it in _partitions(context, participants)]
            yield _result(context, work, targets, metadata.evaluations_metadata)

    return evaluations


def _stage_asset(
    suite: str, judge: str | None, description: str
) -> Callable[[Callable[..., Results]], dg.AssetsDefinition]:
    return dg.asset(
        key=names.stage_key(suite, judge),
        deps=[names.stage_key(suite, None) if judge else names.benchmark_key(suite)],
        description=description,
        group_name=names.safe_name(suite),
        kinds={"python", "postgres" if os.environ.get(LEDGER_URL_ENV) else "sqlite"},
        partitions_def=names.partitions_of(suite),
        # One machine is fastest with one event loop; several need a run each.
        backfill_policy=dg.BackfillPolicy.multi_run() if is_cluster() else dg.BackfillPolicy.single_run(),
        required_resource_keys={WORK},
        dagster_type=_NOTHING,
    )


def _partitions(context: dg.AssetExecutionContext, participants: Participants) -> list[Partition]:
    """Those of the run that exist: a tutor may be gone, or have fewer trials than the tutors beside it."""
    expected = set(participants.partitions)
    return [part for part in map(names.partition_from, context.partition_keys) if part in expected]


def _result(
    context: dg.AssetExecutionContext,
    work: Work,
    targets: list[Target],
    describe: Callable[[PartitionResult], dict[str, Any]],
) -> dg.MaterializeResult[None]:
    found = execute(work.study, targets, work.limits, work.tally, work.on_progress)
    filled = {it.target.partition: it for it in found}
    if work.tally.is_interrupted:
        raise dg.DagsterExecutionInterruptedError
    for key in context.partition_keys:
        contents = filled.get(names.partition_from(key))
        facts = describe(contents) if contents else {"note": "models.yaml asks for no such tutor and trial."}
        context.add_asset_metadata(facts, partition_key=key)
    for message in work.tally.messages():
        context.log.error(message)
    return dg.MaterializeResult()
