"""Materializes a plan in this process, on the instance that the UI shows."""

import warnings

import dagster as dg

from tutorbench_pipeline.calls.tally import Tally
from tutorbench_pipeline.defs import names
from tutorbench_pipeline.defs.assets import build_assets
from tutorbench_pipeline.defs.batches import Batch, batches_for, sync_partitions
from tutorbench_pipeline.defs.connections import event_log_kept_open
from tutorbench_pipeline.defs.instance import open_instance
from tutorbench_pipeline.defs.outline import judges_by_suite
from tutorbench_pipeline.defs.resources import WORK, Work
from tutorbench_pipeline.pipeline.inputs import inputs_stamp
from tutorbench_pipeline.pipeline.plan import Plan
from tutorbench_pipeline.pipeline.study import Study

_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def materialize_plan(study: Study, plan: Plan, tally: Tally) -> None:
    """Runs the plan's batches, then publishes. After Ctrl-C it publishes what has arrived."""
    work = Work(study, tally, inputs_stamp(study.workspace, study.ledger.records))
    with warnings.catch_warnings(), open_instance(study.workspace) as instance, event_log_kept_open(instance):
        warnings.simplefilter("ignore", dg.BetaWarning)
        assets = build_assets(judges_by_suite(study))
        resources = {WORK: dg.ResourceDefinition.hardcoded_resource(work)}

        def run(batch: Batch) -> None:
            dg.materialize(
                assets,
                selection=batch.assets,
                instance=instance,
                resources=resources,
                tags=batch.tags | {names.OWNER_TAG: study.ledger.database.owner()},
                run_config=_QUIET,
            )

        for lineup in study.lineups():
            sync_partitions(instance, lineup)
        batches = batches_for(plan, instance) or [Batch([])]
        # Only evaluations put the warehouse after responses.
        if batches[-1].assets[-1:] == [names.stage_key(batches[-1].suite or "", None)]:
            batches.append(Batch([]))
        # Riding on the last run saves starting another.
        batches[-1].assets += [names.WAREHOUSE, names.REPORTS]
        try:
            for batch in batches:
                run(batch)
        except (dg.DagsterExecutionInterruptedError, KeyboardInterrupt):
            tally.is_interrupted = True
            run(Batch([names.WAREHOUSE, names.REPORTS]))
