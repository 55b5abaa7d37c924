"""The job, the sensors and the schedule. Automation is off until models.yaml, or the UI, turns it on."""

import time
from collections.abc import Iterator, Sequence

import dagster as dg
from pydantic import ValidationError

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.automation.batches import current_states, ended_by_run
from tutorbench_pipeline.automation.definition_inputs import DefinitionInputs
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.automation.reconcile import PUBLISHING, Cursor, reconcile, why_not_tonight
from tutorbench_pipeline.automation.watching import watch_providers
from tutorbench_pipeline.defs.assets import STEP
from tutorbench_pipeline.deploy.cluster import is_cluster
from tutorbench_pipeline.deploy.history import asset_key
from tutorbench_pipeline.deploy.runs import read_situation
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace

_AUTOMATED = {names.AUTOMATED_TAG: "true"}

catch_up = dg.define_asset_job(
    "catch_up",
    selection=dg.AssetSelection.assets(names.CALLS),
    description="Does what `tutorbench run` does, in one run. The `plan` asset says what that will cost.",
)


def reconcile_sensor(workspace: Workspace, loaded: DefinitionInputs) -> dg.SensorDefinition:
    @dg.sensor(
        name="reconcile",
        description="Launches what is missing after a tutor, judge, question or rubric changes, then "
        "publishes. Turn it on with `automation: {reconcile: true}` in models.yaml.",
        target=dg.AssetSelection.all().materializable() if is_cluster() else catch_up,
        # The daemon looks every 5 s, so an interval of 5 would miss every other look.
        minimum_interval_seconds=3,
        default_status=_status(loaded.reconcile),
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        try:
            cursor = Cursor.model_validate_json(context.cursor or "{}")
        except ValidationError:
            cursor = Cursor()
        try:
            situation = read_situation(workspace, context.instance)
        except (InputError, StorageError) as error:
            return dg.SensorResult(skip_reason=str(error))
        decision = reconcile(workspace, loaded, situation, cursor, time.time())
        tags = _AUTOMATED | {names.INPUTS_TAG: situation.inputs_hash}
        only = {} if decision.is_whole_plan else {"only": list(map(str, decision.launch))}
        one_run = dg.RunRequest(tags=tags, run_config={"ops": {STEP: {"config": only}}})
        requests = list(_a_run_each(decision.launch, tags)) if is_cluster() else [one_run]
        return dg.SensorResult(
            requests if decision.launch else [], decision.reason or None, cursor.model_dump_json()
        )

    return sensor


def watch_sensor(workspace: Workspace, loaded: DefinitionInputs) -> dg.SensorDefinition:
    @dg.sensor(
        name="watch_models",
        description="Enrols the models that `automation.watch` in models.yaml matches, and notes Ollama tags "
        "that point at new weights. It spends nothing: `reconcile`, `nightly` or your next run asks them.",
        minimum_interval_seconds=30,
        default_status=_status(loaded.watch),
    )
    def sensor() -> dg.SkipReason:
        try:
            with Study(workspace, download=False, writable=True) as study:
                return dg.SkipReason(str(watch_providers(study)))
        except (InputError, StorageError) as error:
            return dg.SkipReason(str(error))

    return sensor


def batches_sensor(workspace: Workspace) -> dg.SensorDefinition:
    @dg.sensor(
        name="collect_batches",
        description="When a batch ends, collects it and carries on with the run that sent it, "
        "under that run's cap.",
        target=catch_up,
        minimum_interval_seconds=30,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.SensorEvaluationContext) -> list[dg.RunRequest] | dg.SkipReason:
        try:
            with Study(workspace, download=False) as study:
                if not study.ledger.calls.batches.open():
                    return dg.SkipReason("No batch is out.")
                if read_situation(workspace, context.instance).n_active:
                    return dg.SkipReason("Waiting for a run to end, which may collect them itself.")
            with Study(workspace, download=False, writable=True) as study:
                states = current_states(study)
                ended = ended_by_run(study, states)
        except (InputError, StorageError) as error:
            return dg.SkipReason(str(error))
        if ended:
            # A run that fails to collect them is tried again each hour, and not on every tick.
            hour = int(time.time() // 3600)
            return [dg.RunRequest(f"{short_hash(it)} {hour}", tags={names.BATCH_TAG: it[0]}) for it in ended]
        return dg.SkipReason(" ".join(f"{name}: {words}." for name, (_, words) in states.items()))

    return sensor


def nightly_schedule(workspace: Workspace, loaded: DefinitionInputs) -> dg.ScheduleDefinition:
    @dg.schedule(
        name="nightly",
        description="Runs whatever is missing, failed calls included. Turn it on with "
        '`automation: {nightly: "0 2 * * *"}` in models.yaml.',
        job=catch_up,
        cron_schedule=loaded.nightly or "0 2 * * *",
        execution_timezone=loaded.timezone,
        default_status=dg.DefaultScheduleStatus["RUNNING" if loaded.nightly else "STOPPED"],
    )
    def schedule() -> dg.RunRequest | dg.SkipReason:
        reason = why_not_tonight(workspace, loaded)
        return (
            dg.SkipReason(reason) if reason else dg.RunRequest(tags=_AUTOMATED | {names.NIGHTLY_TAG: "true"})
        )

    return schedule


def _a_run_each(parts: Sequence[AssetPartition], tags: dict[str, str]) -> Iterator[dg.RunRequest]:
    """A run for each of a suite's partitions, so that workers share them."""
    runs: dict[tuple[str, str | None], list[str]] = {}
    for part in parts:
        assets = [names.WAREHOUSE, names.REPORTS] if part == PUBLISHING else [part.asset]
        runs.setdefault((part.asset.partition("/")[0], part.partition), []).extend(assets)
    for (suite, key), assets in runs.items():
        # As a range, since a `partition_key` is refused until Dagster has been told of a new tutor.
        ends = {f"dagster/asset_partition_range_{end}": key for end in ("start", "end") if key}
        own = ends | {names.SUITE_TAG: suite} if key else {}
        yield dg.RunRequest(asset_selection=list(map(asset_key, assets)), tags=tags | own)


def _status(is_on: bool) -> dg.DefaultSensorStatus:
    return dg.DefaultSensorStatus.RUNNING if is_on else dg.DefaultSensorStatus.STOPPED
