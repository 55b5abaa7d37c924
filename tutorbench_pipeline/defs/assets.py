"""The assets. One step materializes any selection of them, so that all its calls share one event loop."""

import warnings
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

import dagster as dg

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.automation.checks import CHECKS
from tutorbench_pipeline.automation.launched import Launch, carry_out
from tutorbench_pipeline.deploy.cluster import is_cluster
from tutorbench_pipeline.deploy.history import DagsterHistory, asset_key, plain
from tutorbench_pipeline.deploy.ui_sync import UiSync
from tutorbench_pipeline.workspace import Workspace

STEP = "run_what_is_missing"

_EDITED = frozenset({"yaml"})
"""The kind of an asset that follows what people edit. It is observed, and never materialized."""

_SETTINGS = {
    # The launchpad writes out a default, so that its field can be found, unless that default is null.
    "max_cost_usd": dg.Field(dg.Any, "none", description="Stop before spending more than this."),
    "limit": dg.Field(dg.Any, "none", description="Ask only this many of each suite's questions."),
    "only": dg.Field([str], is_required=False, description='Parts of the plan: "quiz/responses [1|tutor]".'),
}


def build_assets(workspace: Workspace, judges: Mapping[str, Sequence[str]]) -> list[dg.AssetsDefinition]:
    """The judges are by suite."""
    specs = [
        *_workspace_specs(judges),
        *(it for suite in judges for it in _suite_specs(suite, judges[suite])),
    ]
    # Observed assets and backfill policies are in beta, which would be said on every load.
    with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):

        @dg.multi_observable_source_asset(  # type: ignore[untyped-decorator]
            specs=[it for it in specs if it.kinds == _EDITED], can_subset=True
        )
        def observe_inputs(context: dg.AssetExecutionContext) -> Iterator[Any]:
            UiSync(workspace, context.instance).refresh()
            yield from ()

        @dg.multi_asset(
            name=STEP,
            config_schema=_SETTINGS,
            specs=[it for it in specs if it.kinds != _EDITED],
            check_specs=[
                dg.AssetCheckSpec(name, asset=names.WAREHOUSE, description=check.description)
                for name, check in CHECKS.items()
            ],
            can_subset=True,
            # One machine is fastest with one event loop. Several need the default, a run for each partition.
            backfill_policy=None if is_cluster() else dg.BackfillPolicy.single_run(),
        )
        def step(context: dg.AssetExecutionContext) -> Iterator[Any]:
            is_partitioned = context.has_partition_key or context.has_partition_key_range
            launch = Launch(
                {key.to_user_string() for key in context.selected_asset_keys},
                list(map(str, context.partition_keys)) if is_partitioned else [],
                {key.name for key in context.selected_asset_check_keys},
                context.run.tags,
                **{name: it for name, it in context.op_execution_context.op_config.items() if it != "none"},
            )
            history = DagsterHistory(context.instance, context.op_execution_context)
            if problems := carry_out(workspace, judges, launch, history):
                raise dg.Failure("\n".join(problems), allow_retries=False)
            # A result would give every partition of the run one outcome and one version.
            yield from ()

    return [observe_inputs, step]


def problems_asset(problems: Sequence[str]) -> dg.AssetSpec:
    """Stands in the graph for as long as an input is broken."""
    return _spec("input_problems", "needs_attention", "\n\n".join(map(plain, problems)))


def _workspace_specs(judges_by_suite: Mapping[str, Sequence[str]]) -> Iterator[dg.AssetSpec]:
    text = "What a run would do now, why, and at what cost. `tutorbench ui` keeps it up to date."
    yield _spec(names.PLAN, "next_run", text)
    text = "Materialize this to make every call in the plan and publish, as `tutorbench run` does."
    yield _spec(names.CALLS, "next_run", text, [names.PLAN], {"python"})
    text = "Every response and score, with leaderboards, in one DuckDB file. It makes no call."
    yield _spec(names.WAREHOUSE, "results", text, names.warehouse_deps(judges_by_suite), {"duckdb"})
    text = "A workbook for each suite, and one HTML page for them all."
    yield _spec(names.REPORTS, "results", text, [names.WAREHOUSE], {"excel", "html"})


def _suite_specs(suite: str, judges: Sequence[str]) -> Iterator[dg.AssetSpec]:
    group = names.safe_name(suite)
    lists = {name: dg.DynamicPartitionsDefinition(name=it) for name, it in names.dimensions(suite).items()}
    by_trial: dict[str, Any] = {"partitions_def": dg.MultiPartitionsDefinition(lists)}
    text = f"The questions of {suite}, checked and written as benchmark.jsonl. It downloads any public data."
    yield _spec(names.benchmark(suite), group, text, [], {"json"})
    yield _spec(names.rubric(suite), group, "The criteria, the judge prompt and the notes for scorers.")
    yield _spec(names.settings(suite, None), group, "Each tutor's model, params and prompt.", **by_trial)
    for judge in [None, *judges]:
        text = "Each tutor's replies, by trial. Calls that the ledger already holds are not made again."
        if judge:
            yield _spec(names.settings(suite, judge), group, f"The model and params of {judge}.")
            text = f"The replies' scores under {judge}, with the rubric's rules applied."
        yield _spec(
            names.stage(suite, judge), group, text, names.stage_deps(suite, judge), {"python"}, **by_trial
        )


def _spec(
    asset: str,
    group: str,
    description: str,
    deps: Sequence[str] = (),
    kinds: Set[str] = _EDITED,
    **more: Any,
) -> dg.AssetSpec:
    more |= {"deps": list(map(asset_key, deps)), "kinds": set(kinds), "skippable": True}
    return dg.AssetSpec(asset_key(asset), group_name=group, description=description, **more)
