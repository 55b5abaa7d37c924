"""Materializes a plan in this process, on the instance that the UI shows."""

import warnings
from collections.abc import Callable

import dagster as dg

from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.defs import names
from tutorbench_pipeline.defs.assets import build_assets
from tutorbench_pipeline.defs.outline import judges_by_suite
from tutorbench_pipeline.defs.resources import WORK, Work
from tutorbench_pipeline.defs.run_specs import RunSpec, batches_for, sync_partitions
from tutorbench_pipeline.deploy.dagster_compat import event_log_kept_open
from tutorbench_pipeline.deploy.instance import open_instance
from tutorbench_pipeline.engine.plan import Plan
from tutorbench_pipeline.study.inputs import inputs_hash
from tutorbench_pipeline.study.study import Study

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def materialize_plan(
    study: Study, plan: Plan, limits: RunLimits, tally: RunStats, on_progress: Callable[[RunStats], None]
) -> None:
    """Runs the plan's batches, then publishes. After Ctrl-C it publishes what has arrived."""
    work = Work(
        study, limits, tally, inputs_hash(study.workspace, study.ledger.records), on_progress=on_progress
    )
    with warnings.catch_warnings(), open_instance(study.workspace) as instance, event_log_kept_open(instance):
        warnings.simplefilter("ignore", dg.BetaWarning)
        assets = build_assets(judges_by_suite(study))
        resources = {WORK: dg.ResourceDefinition.hardcoded_resource(work)}

        def run(batch: RunSpec) -> None:
            dg.materialize(
                assets,
                selection=batch.assets,
                instance=instance,
                resources=resources,
                tags=batch.tags | {names.OWNER_TAG: study.ledger.database.owner()},
                run_config=_QUIET,
            )

        for participants in study.all_participants():
            sync_partitions(instance, participants)
        batches = batches_for(plan, instance) or [RunSpec([])]
        # Only evaluations put the warehouse after responses.
        if batches[-1].assets[-1:] == [names.stage_key(batches[-1].suite or "", None)]:
            batches.append(RunSpec([]))
        # Riding on the last run saves starting another.
        batches[-1].assets += [names.WAREHOUSE, names.REPORTS]
        try:
            for batch in batches:
                run(batch)
        except (dg.DagsterExecutionInterruptedError, KeyboardInterrupt):
            tally.is_interrupted = True
            run(RunSpec([names.WAREHOUSE, names.REPORTS]))
