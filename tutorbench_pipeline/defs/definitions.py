"""What `workspace.yaml` loads. Loading calls no model and downloads nothing."""

import dagster as dg

from tutorbench_pipeline.automation.definition_inputs import read_definition_inputs
from tutorbench_pipeline.defs.assets import build_assets, problems_asset
from tutorbench_pipeline.defs.sensors import (
    batches_sensor,
    catch_up,
    nightly_schedule,
    reconcile_sensor,
    watch_sensor,
)
from tutorbench_pipeline.workspace import Workspace


def definitions_for(workspace: Workspace) -> dg.Definitions:
    loaded = read_definition_inputs(workspace)
    problems = [problems_asset(loaded.problems)] if loaded.problems else []
    return dg.Definitions(
        assets=[*build_assets(workspace, loaded.judges), *problems],
        jobs=[catch_up],
        sensors=[
            reconcile_sensor(workspace, loaded),
            watch_sensor(workspace, loaded),
            batches_sensor(workspace),
        ],
        schedules=[nightly_schedule(workspace, loaded)],
        executor=dg.in_process_executor,
    )


@dg.definitions
def defs() -> dg.Definitions:
    return definitions_for(Workspace.find())
