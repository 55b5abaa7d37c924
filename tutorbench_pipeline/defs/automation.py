"""The sensors and the schedule. Each is off until models.yaml, or someone in the UI, turns it on."""

import time

import dagster as dg
from pydantic import ValidationError

from tutorbench_pipeline.automation.daily_cap import cap_reached, daily_budget
from tutorbench_pipeline.automation.watching import watch_providers
from tutorbench_pipeline.defs import names
from tutorbench_pipeline.defs.in_process import materialize_plan
from tutorbench_pipeline.defs.outline import Outline
from tutorbench_pipeline.defs.reconcile import RELOADING, Memory, automated_plan, reconcile
from tutorbench_pipeline.defs.resources import WORK, Work, as_failure, fail_if_incomplete
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse.outputs import is_published
from tutorbench_pipeline.workspace import Workspace

_AUTOMATED = {names.AUTOMATED_TAG: "true"}


def reconcile_sensor(workspace: Workspace, outline: Outline) -> dg.SensorDefinition:
    @dg.sensor(
        name="reconcile",
        description="Launches what is missing after a tutor, judge, question or rubric changes, then "
        "publishes. Turn it on with `automation: {reconcile: true}` in models.yaml.",
        asset_selection=dg.AssetSelection.all(),
        # The daemon looks every 5 s, so an interval of 5 would miss every other look.
        minimum_interval_seconds=3,
        default_status=_status(outline.reconcile),
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        try:
            memory = Memory.model_validate_json(context.cursor or "{}")
        except ValidationError:
            memory = Memory()
        decision = reconcile(workspace, outline, context.instance, memory, time.time())
        requests = [
            dg.RunRequest(asset_selection=it.assets, tags=it.tags | _AUTOMATED) for it in decision.batches
        ]
        return dg.SensorResult(requests, skip_reason=decision.reason or None, cursor=memory.model_dump_json())

    return sensor


def watch_sensor(workspace: Workspace, outline: Outline) -> dg.SensorDefinition:
    @dg.sensor(
        name="watch_models",
        description="Enrols the models that `automation.watch` in models.yaml matches, and notes Ollama tags "
        "that point at new weights. It spends nothing: `reconcile`, `nightly` or your next run asks them.",
        minimum_interval_seconds=30,
        default_status=_status(outline.watch),
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        try:
            with Study(workspace, download=False, writable=True) as study:
                return dg.SkipReason(str(watch_providers(study)))
        except (InputError, StorageError) as error:
            return dg.SkipReason(str(error))

    return sensor


def nightly_schedule(workspace: Workspace, outline: Outline) -> dg.ScheduleDefinition:
    @dg.schedule(
        name="nightly",
        description="Runs whatever is missing, failed calls included. Turn it on with "
        '`automation: {nightly: "0 2 * * *"}` in models.yaml.',
        job=catch_up,
        cron_schedule=outline.nightly or "0 2 * * *",
        execution_timezone=outline.timezone,
        default_status=dg.DefaultScheduleStatus["RUNNING" if outline.nightly else "STOPPED"],
    )
    def schedule() -> dg.RunRequest | dg.SkipReason:
        try:
            reason = _why_not_tonight(workspace, outline)
        except (InputError, StorageError) as error:
            reason = str(error)
        return dg.SkipReason(reason) if reason else dg.RunRequest(tags=_AUTOMATED)

    return schedule


def _why_not_tonight(workspace: Workspace, outline: Outline) -> str | None:
    with Study(workspace, download=False, writable=True) as study:
        if study.config.settings.automation.nightly != outline.nightly:
            return RELOADING
        study.look_for_new_weights()
        plan = automated_plan(study, is_capped=daily_budget(study.config) is not None)
        if not is_published(workspace, study.results_hash()) or plan.benchmarks:
            return None
        return cap_reached(study, plan) if plan.partitions else "Everything is up to date."


@dg.op(required_resource_keys={WORK}, out=dg.Out(dg.Nothing))
def run_what_is_missing(context: dg.OpExecutionContext) -> None:
    work: Work = getattr(context.resources, WORK)
    with as_failure():
        plan = automated_plan(work.study, is_capped=work.limits.budget is not None)
        context.log.info(
            f"{len(plan.partitions):,} partitions to materialize, with up to {plan.calls():,} calls."
        )
        materialize_plan(work.study, plan, work.limits, work.tally, work.on_progress)
    if work.tally.is_interrupted:
        raise dg.DagsterExecutionInterruptedError
    fail_if_incomplete(work.tally)


@dg.job(description="Does what `tutorbench run` does. The assets that it materializes get runs of their own.")
def catch_up() -> None:
    run_what_is_missing()


def _status(is_on: bool) -> dg.DefaultSensorStatus:
    return dg.DefaultSensorStatus.RUNNING if is_on else dg.DefaultSensorStatus.STOPPED
