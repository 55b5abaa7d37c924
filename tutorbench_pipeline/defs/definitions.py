"""What `workspace.yaml` loads. Loading calls no model and downloads nothing."""

import dagster as dg

from tutorbench_pipeline.defs.assets import Outline, build_assets
from tutorbench_pipeline.defs.resources import WORK, work_resource
from tutorbench_pipeline.pipeline.study import Study
from tutorbench_pipeline.workspace import Workspace


def outline_of(study: Study) -> Outline:
    return {lineup.name: list(lineup.judges) for lineup in study.lineups()}


@dg.definitions
def defs() -> dg.Definitions:
    workspace = Workspace.find()
    with Study(workspace, download=False, create_ledger=False) as study:
        outline = outline_of(study)
    return dg.Definitions(
        assets=build_assets(outline),
        resources={WORK: work_resource(workspace)},
        executor=dg.in_process_executor,
    )
