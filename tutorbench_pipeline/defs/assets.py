"""The assets. One step materializes any selection of them, so that all its calls share one event loop."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg
from pydantic import Field

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.automation.checks import CHECKS
from tutorbench_pipeline.automation.launched import Launch, carry_out
from tutorbench_pipeline.deploy.cluster import is_cluster
from tutorbench_pipeline.deploy.history import DagsterHistory, asset_key, plain
from tutorbench_pipeline.workspace import Workspace

STEP = "run_what_is_missing"


class RunSettings(dg.Config):
    max_cost_usd: float | None = Field(None, ge=0, description="Stop before this run spends more than this.")
    limit: int | None = Field(None, ge=1, description="Ask only this many of each suite's questions.")
    only: list[str] | None = Field(
        None, description='The part of the plan to do, such as "coral_reef/responses [1|my-tutor]".'
    )


def build_assets(
    workspace: Workspace, judges_by_suite: Mapping[str, Sequence[str]]
) -> list[dg.AssetsDefinition | dg.AssetSpec]:
    specs = [*_workspace_specs(judges_by_suite)]
    specs += [spec for suite, judges in judges_by_suite.items() for spec in _suite_specs(suite, judges)]
    # Backfill policies are in beta, which would be said on every load.
    with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):

        @dg.multi_asset(
            name=STEP,
            specs=[spec for spec in specs if spec.skippable],
            check_specs=[
                dg.AssetCheckSpec(name, asset=names.WAREHOUSE, description=check.description)
                for name, check in CHECKS.items()
            ],
            can_subset=True,
            # One machine is fastest with one event loop. Several need the default, a run for each partition.
            backfill_policy=None if is_cluster() else dg.BackfillPolicy.single_run(),
        )
        def step(context: dg.AssetExecutionContext, config: RunSettings) -> Iterator[Any]:
            is_partitioned = context.has_partition_key or context.has_partition_key_range
            launch = Launch(
                {key.to_user_string() for key in context.selected_asset_keys},
                list(map(str, context.partition_keys)) if is_partitioned else [],
                {key.name for key in context.selected_asset_check_keys},
                context.run.tags,
                **config.model_dump(),
            )
            history = DagsterHistory(context.instance, context.op_execution_context)
            if problems := carry_out(workspace, judges_by_suite, launch, history):
                raise dg.Failure("\n".join(problems), allow_retries=False)
            # A result would give every partition of the run one outcome and one version.
            yield from ()

    return [step, *(spec for spec in specs if not spec.skippable)]


def problems_asset(problems: Sequence[str]) -> dg.AssetSpec:
    """Stands in the graph for as long as an input is broken."""
    return _input("input_problems", "needs_attention", "\n\n".join(map(plain, problems)))


def _workspace_specs(judges_by_suite: Mapping[str, Sequence[str]]) -> Iterator[dg.AssetSpec]:
    text = "What a run would do now, why, and at what cost. `tutorbench ui` keeps it up to date."
    yield _input(names.PLAN, "next_run", text)
    text = "Materialize this to make every call in the plan and publish, as `tutorbench run` does."
    yield _output(names.CALLS, "next_run", text, [names.PLAN], {"python"})
    text = "Every response and score, with leaderboards, in one DuckDB file. It makes no call."
    yield _output(names.WAREHOUSE, "results", text, names.warehouse_deps(judges_by_suite), {"duckdb"})
    text = "A workbook for each suite, and one HTML page for them all."
    yield _output(names.REPORTS, "results", text, [names.WAREHOUSE], {"excel", "html"})


def _suite_specs(suite: str, judges: Sequence[str]) -> Iterator[dg.AssetSpec]:
    group = names.safe_name(suite)
    lists = {name: dg.DynamicPartitionsDefinition(name=it) for name, it in names.dimensions(suite).items()}
    by_trial = {"partitions_def": dg.MultiPartitionsDefinition(lists)}
    text = f"The questions of {suite}, checked and written as benchmark.jsonl. It downloads any public data."
    yield _output(names.benchmark(suite), group, text, [], {"json"})
    yield _input(names.rubric(suite), group, "The criteria, the judge prompt and the notes for scorers.")
    yield _input(names.settings(suite, None), group, "Each tutor's model, params and prompt.", **by_trial)
    for judge in [None, *judges]:
        text = "Each tutor's replies, by trial. Calls that the ledger already holds are not made again."
        if judge:
            yield _input(names.settings(suite, judge), group, f"The model and params of {judge}.")
            text = f"The replies' scores under {judge}, with the rubric's rules applied."
        yield _output(
            names.stage(suite, judge), group, text, names.stage_deps(suite, judge), {"python"}, **by_trial
        )


def _input(asset: str, group: str, description: str, **more: Any) -> dg.AssetSpec:
    """Something that people edit, which is observed and never materialized."""
    return dg.AssetSpec(asset_key(asset), group_name=group, description=description, kinds={"yaml"}, **more)


def _output(
    asset: str, group: str, description: str, deps: Sequence[str], kinds: set[str], **more: Any
) -> dg.AssetSpec:
    more |= {"deps": list(map(asset_key, deps)), "kinds": kinds, "skippable": True}
    return dg.AssetSpec(asset_key(asset), group_name=group, description=description, **more)
