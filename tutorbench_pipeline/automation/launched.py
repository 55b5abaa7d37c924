"""Turns what was launched from the UI, a sensor or the schedule into a run."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from tutorbench_pipeline.automation import names, states
from tutorbench_pipeline.automation.daily_cap import automated_limits
from tutorbench_pipeline.automation.history import History
from tutorbench_pipeline.automation.materialize import RunSpec, materialize, require_setup
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.engine.batches import read_run
from tutorbench_pipeline.engine.benchmark import is_benchmark_current
from tutorbench_pipeline.engine.staleness import Target
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.study.inputs import data_sources_hash
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


@dataclass(frozen=True)
class Launch:
    assets: Collection[str]
    partition_keys: Sequence[str]
    checks: Collection[str]
    tags: Mapping[str, str]
    max_cost_usd: float | None = None
    limit: int | None = None
    only: Collection[str] | None = None

    @property
    def is_backfill(self) -> bool:
        return "dagster/backfill" in self.tags

    @property
    def is_for_plan(self) -> bool:
        """Materializing everything takes in `calls`, and must still spend only on the chosen partitions."""
        return names.CALLS in self.assets and not self.partition_keys and not self.is_backfill


def carry_out(
    workspace: Workspace, judges_by_suite: Mapping[str, Sequence[str]], launch: Launch, history: History
) -> list[str]:
    """Returns why the run failed, if it did."""
    stages = [
        (suite, judge)
        for suite, judges in judges_by_suite.items()
        for judge in [None, *judges]
        if names.stage(suite, judge) in launch.assets
    ]
    try:
        _require_sound(workspace, launch)
        config = load_config(workspace)
        # A suite that only an earlier command line named is covered only when it is named again.
        unlisted = tuple({suite for suite, _ in stages} - set(config.suites))
        limits = automated_limits(config) if names.AUTOMATED_TAG in launch.tags else RunLimits()
        limits = replace(limits, max_cost_usd=launch.max_cost_usd, collects_all=launch.is_for_plan)
        new_trial = names.NIGHTLY_TAG in launch.tags and config.settings.automation.nightly_new_trial
        options = RunOptions(suites=unlisted, limit=launch.limit, new_trial=new_trial)
        targets = None
        if batch_id := launch.tags.get(names.BATCH_TAG):
            options, limits, targets = _earlier_run(workspace, batch_id)
        with Study(workspace, options, writable=True) as study:
            history.tag({names.OWNER_TAG: study.ledger.database.owner()})
            study.look_for_new_weights()
            if launch.is_for_plan:
                spec = _for_plan(study, launch, limits, targets)
            else:
                spec = _for_partitions(study, stages, launch, limits) if stages else RunSpec()
                spec.outputs = [it for it in spec.outputs if it in launch.assets]
                spec.checks = launch.checks
                chosen = [suite for suite in judges_by_suite if names.benchmark(suite) in launch.assets]
                spec.benchmarks = [*spec.benchmarks, *chosen]
            problems = materialize(study, spec, limits, RunStats(), history)
            study.save_caches()
    except (InputError, StorageError) as error:
        return [str(error)]
    if names.CALLS in launch.assets and not problems:
        history.materialize(states.CALLS_MADE)
    return problems


def _earlier_run(workspace: Workspace, batch_id: str) -> tuple[RunOptions, RunLimits, set[Target]]:
    with open_ledger(workspace, create=False) as ledger:
        for batch in ledger.calls.batches.all():
            if batch.id == batch_id:
                return read_run(batch.run)
    raise InputError.at(f"the ledger has no batch {batch_id} to carry on from.")


def _for_plan(study: Study, launch: Launch, limits: RunLimits, targets: set[Target] | None) -> RunSpec:
    plan = states.whole_plan(study)
    plan.partitions = [it for it in plan.partitions if targets is None or it.target in targets]
    require_setup(study, plan, limits)
    if launch.only is None:
        return RunSpec.of(study, plan)
    only = set(launch.only)
    plan.partitions = [it for it in plan.partitions if str(AssetPartition.of(it.target)) in only]
    spec = RunSpec.of(study, plan)
    return spec if only & set(map(names.benchmark, study.unavailable)) else replace(spec, problems=[])


def _for_partitions(
    study: Study, stages: Sequence[tuple[str, str | None]], launch: Launch, limits: RunLimits
) -> RunSpec:
    """Dagster gives a run the partitions of one suite only."""
    participants = study.participants(suite := stages[0][0])
    known = {names.partition_key(it): it for it in states.grid(participants)}
    chosen = [known[key] for key in launch.partition_keys if known.get(key) in participants.partitions]
    judges = [judge for _, judge in stages if judge is None or judge in participants.judges]
    spec = RunSpec(
        [] if is_benchmark_current(study, participants.suite) else [suite],
        [Target(suite, judge, it) for judge in judges for it in chosen],
        suites=[suite],
        # A backfill waits for each of its partitions to be materialized or to fail.
        must_complete=launch.is_backfill or not launch.limit,
    )
    strangers = [key for key in launch.partition_keys if key not in known]
    spec.problems += [f"models.yaml gives {suite} no such trial and tutor: {key}." for key in strangers]
    spec.problems += [f"{judge} does not judge {suite}." for _, judge in stages if judge not in judges]
    # Without a cap there is no need to plan: a missing key fails its calls, and says so.
    if limits.budget:
        plan = states.whole_plan(study)
        models = [participants.judges[it].model for it in judges if it]
        if None in judges:
            models += [study.factory.student, *(participants.tutors[it.tutor].model for it in chosen)]
        called = {(it.provider, it.id) for it in models if it}
        plan.demands = [it for it in plan.demands if (it.provider, it.model) in called]
        require_setup(study, plan, limits)
    return spec


def _require_sound(workspace: Workspace, launch: Launch) -> None:
    cap, limit = launch.max_cost_usd, launch.limit
    if cap is not None and not (type(cap) in (int, float) and 0 <= cap < math.inf):
        raise InputError.at(f'max_cost_usd is "{cap}". Give a number of dollars, such as 2.5, or none.')
    if limit is not None and not (type(limit) is int and limit > 0):
        raise InputError.at(f'limit is "{limit}". Give a number of questions, such as 2, or none.')
    if (expected := launch.tags.get(names.FILES_TAG)) and expected != data_sources_hash(workspace):
        raise InputError.at(
            "these files differ from the publisher's, so no call was made. Copy them again.",
            workspace.data_sources,
        )
