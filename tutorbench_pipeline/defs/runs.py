"""Which runs are under way, and what they cover."""

import time
from collections.abc import Iterator, Sequence

import dagster as dg

from tutorbench_pipeline.defs import names
from tutorbench_pipeline.ledger import Ledger

Unit = tuple[dg.AssetKey, str | None]
"""An asset, and one of its partitions if it has any."""

_STATUS = dg.DagsterRunStatus
_UNFINISHED = [_STATUS.QUEUED, _STATUS.NOT_STARTED, _STATUS.STARTING, _STATUS.STARTED, _STATUS.CANCELING]
# A run lets go of the ledger a moment before it reports its end.
_LAST_WORDS_S = 10
_LONGEST_START_S = 600


def active_runs(instance: dg.DagsterInstance, ledger: Ledger) -> list[dg.DagsterRun]:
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


def has_local_runs(instance: dg.DagsterInstance) -> bool:
    """Whether the UI's own processes are executing a run, as opposed to a command or a worker."""
    runs = instance.get_runs(dg.RunsFilter(statuses=[_STATUS.STARTING, _STATUS.STARTED, _STATUS.CANCELING]))
    return any(run.job_code_origin and names.FILES_TAG not in run.tags for run in runs)


def units_of(instance: dg.DagsterInstance, run: dg.DagsterRun, suites: Sequence[str]) -> Iterator[Unit]:
    by_prefix = {names.safe_name(suite): suite for suite in suites}
    for asset in run.asset_selection or _planned_assets(instance, run):
        suite = by_prefix.get(asset.path[0]) if asset.path[1:] else None
        if suite is None or asset == names.benchmark_key(suite):
            yield asset, None
        else:
            yield from ((asset, key) for key in _partition_keys(instance, run, suite))


def _planned_assets(instance: dg.DagsterInstance, run: dg.DagsterRun) -> set[dg.AssetKey]:
    """The command line's runs don't record a selection."""
    snapshot_id = run.execution_plan_snapshot_id
    plan = instance.get_execution_plan_snapshot(snapshot_id) if snapshot_id else None
    return set(plan.asset_selection) if plan else set()


def _partition_keys(instance: dg.DagsterInstance, run: dg.DagsterRun, suite: str) -> list[str]:
    if key := run.tags.get("dagster/partition"):
        return [key]
    if names.RANGE_TAGS[0] not in run.tags:
        return []
    first, last = (names.partition_from(run.tags[tag]) for tag in names.RANGE_TAGS)
    tutors, trials = map(instance.get_dynamic_partitions, names.dimension_names(suite))
    return [
        f"{trial}|{tutor}"
        for tutor in _between(tutors, first.tutor, last.tutor)
        for trial in _between(trials, str(first.trial), str(last.trial))
    ]


def _between(keys: Sequence[str], first: str, last: str) -> Sequence[str]:
    return keys[keys.index(first) : keys.index(last) + 1] if first in keys and last in keys else []


def _owner(instance: dg.DagsterInstance, run: dg.DagsterRun) -> str | None:
    """None until it starts. A run that is executed again may begin with the first one's tags."""
    owner = run.tags.get(names.OWNER_TAG)
    parent = instance.get_run_by_id(run.parent_run_id) if run.parent_run_id else None
    return None if parent and parent.tags.get(names.OWNER_TAG) == owner else owner


def _silent_for_s(instance: dg.DagsterInstance, record: dg.RunRecord) -> float:
    events = instance.get_records_for_run(record.dagster_run.run_id, limit=1, ascending=False).records
    return time.time() - (events[0].timestamp if events else record.create_timestamp.timestamp())
