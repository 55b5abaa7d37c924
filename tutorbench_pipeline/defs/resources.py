"""What the assets of one run share."""

from collections.abc import Iterator
from dataclasses import dataclass

import dagster as dg

from tutorbench_pipeline.calls.tally import Tally
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.pipeline.study import Study
from tutorbench_pipeline.workspace import Workspace

WORK = "work"


@dataclass(frozen=True)
class Work:
    """The command line passes its own, so that what it loaded to plan is not loaded again."""

    study: Study
    tally: Tally


def work_resource(workspace: Workspace) -> dg.ResourceDefinition:
    @dg.resource(description="The workspace as it stands when the run starts.")
    def work(context: dg.InitResourceContext) -> Iterator[Work]:
        try:
            study = Study(workspace)
        except InputError as error:
            raise dg.Failure(str(error)) from None
        with study:
            study.look_for_new_weights()
            yield Work(study, Tally())

    return work
