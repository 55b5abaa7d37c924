"""Which runs are under way or were cancelled, and what they cover."""

import time
from functools import partial
from itertools import dropwhile

import dagster as dg

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.automation.history import RunSummary
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.automation.reconcile import Situation
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Ledger, open_ledger
from tutorbench_pipeline.study.inputs import inputs_hash
from tutorbench_pipeline.warehouse.outputs import read_output
from tutorbench_pipeline.workspace import Workspace, file_states

_STATUS = dg.DagsterRunStatus
_UNFINISHED = [_STATUS.QUEUED, _STATUS.NOT_STARTED, _STATUS.STARTING, _STATUS.STARTED, _STATUS.CANCELING]
# A run lets go of the ledger a moment before it reports its end.
_LAST_WORDS_S = 10
_LONGEST_START_S = 600


class LocalLauncher(dg.DefaultRunLauncher):
    def terminate(self, run_id: str) -> bool:
        """A command's run has no server to ask. It watches its own status instead."""
        run = self._instance.get_run_by_id(run_id)
        if run and run.job_name == names.COMMAND_JOB and not run.is_finished:
            self._instance.report_run_canceling(run)
            return True
        return bool(super().terminate(run_id))  # type: ignore[no-untyped-call]


def read_situation(workspace: Workspace, instance: dg.DagsterInstance) -> Situation:
    with open_ledger(workspace) as ledger:
        inputs, active = inputs_hash(workspace, ledger.records), _active_runs(instance, ledger)
        # While a run is adding calls, there is nothing to learn from counting them.
        progress = [run.run_id for run in active] or ledger.calls.count()
    ended = []
    if instance.get_runs_count(dg.RunsFilter(statuses=[_STATUS.CANCELED], tags={names.INPUTS_TAG: inputs})):
        since = instance.get_runs(dg.RunsFilter(tags={names.INPUTS_TAG: inputs}), ascending=True)
        ended = [
            it for it in dropwhile(lambda it: it.status is not _STATUS.CANCELED, since) if it.is_finished
        ]
    runs = [
        RunSummary(not it.is_finished, it.status is _STATUS.CANCELED, partial(_work_of, instance, it))
        for it in [*ended, *active]
    ]
    state: list[object] = [inputs, progress, instance.get_run_ids(limit=1)]
    state += [read_output(workspace, name).results_hash for name in ("warehouse", "reports")]
    benchmarks = list(file_states(workspace.warehouse_dir / "benchmark"))
    return Situation(inputs, short_hash([state, benchmarks]), runs)


def has_local_runs(instance: dg.DagsterInstance) -> bool:
    """Whether the UI's own processes are executing a run, as opposed to a command or a worker."""
    runs = instance.get_runs(dg.RunsFilter(statuses=[_STATUS.STARTING, _STATUS.STARTED, _STATUS.CANCELING]))
    return any(run.job_code_origin and names.FILES_TAG not in run.tags for run in runs)


def _active_runs(instance: dg.DagsterInstance, ledger: Ledger) -> list[dg.DagsterRun]:
    """Marks as failed the runs whose process has died, which Dagster would show as running for ever."""
    active = []
    for record in instance.get_run_records(dg.RunsFilter(statuses=_UNFINISHED)):
        run = record.dagster_run
        owner = _owner(instance, run)
        is_waiting_for_worker = run.status is _STATUS.STARTING and names.FILES_TAG in run.tags and not owner
        if (
            run.status is _STATUS.QUEUED
            or is_waiting_for_worker
            or (owner and ledger.database.is_alive(owner))
            or _silent_for_s(instance, record) < (_LAST_WORDS_S if owner else _LONGEST_START_S)
        ):
            active.append(run)
        else:
            instance.report_run_failed(run, "Its process died. Every reply that had arrived is saved.")
    return active


def _work_of(instance: dg.DagsterInstance, run: dg.DagsterRun) -> set[AssetPartition]:
    entries = instance.all_logs(run.run_id, dg.DagsterEventType.ASSET_MATERIALIZATION_PLANNED)
    events = [entry.get_dagster_event() for entry in entries]
    return {AssetPartition(it.asset_key.to_user_string(), it.partition) for it in events if it.asset_key}


def _owner(instance: dg.DagsterInstance, run: dg.DagsterRun) -> str | None:
    """None until it starts. A run that is executed again may begin with the first one's tags."""
    owner = run.tags.get(names.OWNER_TAG)
    parent = instance.get_run_by_id(run.parent_run_id) if run.parent_run_id else None
    return None if parent and parent.tags.get(names.OWNER_TAG) == owner else owner


def _silent_for_s(instance: dg.DagsterInstance, record: dg.RunRecord) -> float:
    events = instance.get_records_for_run(record.dagster_run.run_id, limit=1, ascending=False).records
    return time.time() - (events[0].timestamp if events else record.create_timestamp.timestamp())
