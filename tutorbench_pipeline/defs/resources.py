"""What the steps of one run share."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

import dagster as dg

from tutorbench_pipeline.automation.daily_cap import automated_limits
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.defs import names
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.study.inputs import data_sources_hash, inputs_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace

WORK = "work"


@dataclass(frozen=True)
class Work:
    """The command line passes its own, so that what it loaded to plan is not loaded again."""

    study: Study
    limits: RunLimits
    tally: RunStats
    stamp: str
    """Of the inputs when the run started."""
    is_launched_by_dagster: bool = False
    on_progress: Callable[[RunStats], None] = lambda _: None
    steps_done: set[str] = field(default_factory=set)

    @contextmanager
    def latest_study(self) -> Iterator[Study]:
        """A long run must not publish the old participants over what a later, shorter run has published."""
        workspace = self.study.workspace
        with ExitStack() as stack:
            study = self.study
            if self.stamp != inputs_hash(workspace, study.ledger.records):
                # A file that is half edited must not keep paid results from being published.
                with suppress(InputError):
                    fresh = stack.enter_context(Study(workspace, writable=True))
                    fresh.all_participants()
                    study = fresh
            yield study


@contextmanager
def step(context: dg.AssetExecutionContext) -> Iterator[Work]:
    """Wraps a step, results and all.

    Failed calls fail the run only after its last step has reported, so that the rest is still scored and
    published, and the partitions keep their metadata.
    """
    work: Work = getattr(context.resources, WORK)
    if not work.is_launched_by_dagster:
        yield work
        return
    with as_failure():
        yield work
    work.steps_done.add(context.op_execution_context.op.name)
    steps = context.run.step_keys_to_execute or context.job_def.graph.node_names()
    if work.steps_done >= set(steps):
        fail_if_incomplete(work.tally)


def fail_if_incomplete(tally: RunStats) -> None:
    if messages := tally.messages():
        advice = "Every reply that arrived is saved. Run again to make the missing calls."
        raise dg.Failure("\n".join([*messages, advice]), allow_retries=False)


@contextmanager
def as_failure() -> Iterator[None]:
    try:
        yield
    except (InputError, StorageError) as error:
        raise dg.Failure(str(error), allow_retries=False) from None


def work_resource(workspace: Workspace) -> dg.ResourceDefinition:
    @dg.resource(description="The workspace as it stands when the run starts.")
    def work(context: dg.InitResourceContext) -> Iterator[Work]:
        run, instance = context.run, context.instance
        assert run and instance
        with as_failure():
            _require_same_files(workspace, run)
            study = Study(workspace, writable=True)
        with study:
            instance.add_run_tags(run.run_id, {names.OWNER_TAG: study.ledger.database.owner()})
            study.look_for_new_weights()
            limits = automated_limits(study.config) if names.AUTOMATED_TAG in run.tags else RunLimits()
            yield Work(
                study,
                limits,
                RunStats(),
                inputs_hash(workspace, study.ledger.records),
                is_launched_by_dagster=True,
            )

    return work


def _require_same_files(workspace: Workspace, run: dg.DagsterRun) -> None:
    if (expected := run.tags.get(names.FILES_TAG)) and expected != data_sources_hash(workspace):
        raise InputError.at(
            "these files differ from the publisher's, so no call was made. Copy them again.",
            workspace.data_sources,
        )
