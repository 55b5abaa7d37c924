"""What `workspace.yaml` loads. Loading calls no model and downloads nothing."""

import dagster as dg

from tutorbench_pipeline.defs.assets import build_assets, problems_asset
from tutorbench_pipeline.defs.automation import nightly_schedule, reconcile_sensor, watch_sensor
from tutorbench_pipeline.defs.outline import current_outline
from tutorbench_pipeline.defs.resources import WORK, work_resource
from tutorbench_pipeline.workspace import Workspace


def definitions_for(workspace: Workspace) -> dg.Definitions:
    outline = current_outline(workspace)
    problems = [problems_asset(outline.problems)] if outline.problems else []
    return dg.Definitions(
        assets=[*build_assets(outline.judges), *problems],
        sensors=[reconcile_sensor(workspace, outline), watch_sensor(workspace, outline)],
        schedules=[nightly_schedule(workspace, outline)],
        resources={WORK: work_resource(workspace)},
        executor=dg.in_process_executor,
    )


@dg.definitions
def defs() -> dg.Definitions:
    return definitions_for(Workspace.find())
