"""Decides, on each tick of the reconcile sensor, which of the plan's work to launch now."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

import dagster as dg
from pydantic import BaseModel

from tutorbench_pipeline.automation.backoff import Backoff
from tutorbench_pipeline.automation.daily_cap import cap_reached, daily_budget
from tutorbench_pipeline.calls.limits import today
from tutorbench_pipeline.defs import names
from tutorbench_pipeline.defs.outline import Outline, current_outline
from tutorbench_pipeline.defs.run_specs import RunSpec, batches_for, sync_partitions
from tutorbench_pipeline.defs.runs import Unit, active_runs, units_of
from tutorbench_pipeline.deploy.cluster import is_cluster
from tutorbench_pipeline.engine.plan import Plan, StalePartition, make_plan, setup_problems
from tutorbench_pipeline.errors import InputError, StorageError
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import open_ledger
from tutorbench_pipeline.study.inputs import inputs_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.datasets import NotDownloadedError
from tutorbench_pipeline.warehouse.outputs import is_published, read_output
from tutorbench_pipeline.workspace import Workspace

SESSION_ENV = "TUTORBENCH_UI_SESSION"
"""Differs for each start of `tutorbench ui`, which may bring a new key and so ends any back-off."""

RELOADING = "The definitions are out of date. `tutorbench ui` reloads them itself; elsewhere, press Reload."
_PUBLISH: Unit = (names.WAREHOUSE, None)


class Memory(BaseModel):
    """The sensor's cursor."""

    inputs: str = ""
    backoff: Backoff = Backoff()
    situation: str = ""
    """What the last tick saw, if it launched nothing. Until that changes, there is no need to plan."""
    reason: str = ""
    wake_at: float | None = None


@dataclass
class Decision:
    batches: list[RunSpec] = field(default_factory=list)
    reason: str = ""
    """Why nothing is launched."""


def reconcile(
    workspace: Workspace, loaded: Outline, instance: dg.DagsterInstance, memory: Memory, now: float
) -> Decision:
    """Updates the memory. A tick that finds nothing changed reads no input file and replays no call."""
    try:
        with open_ledger(workspace) as ledger:
            inputs = short_hash(
                [inputs_hash(workspace, ledger.records), today(), os.environ.get(SESSION_ENV)]
            )
            active = active_runs(instance, ledger)
            progress = sorted(run.run_id for run in active) or ledger.calls.count()
    except (InputError, StorageError) as error:
        return Decision(reason=str(error))
    outputs = [
        read_output(workspace, "warehouse").results_hash,
        read_output(workspace, "reports").results_hash,
    ]
    benchmarks = [workspace.benchmark_file(suite).exists() for suite in loaded.judges]
    situation = short_hash([inputs, progress, outputs, benchmarks, loaded.model_dump(), os.getpid()])
    if situation == memory.situation and (memory.wake_at is None or now < memory.wake_at):
        return Decision(reason=memory.reason)
    if inputs != memory.inputs:
        memory.inputs, memory.backoff = inputs, Backoff()
    decision = _decide(workspace, loaded, instance, active, memory.backoff, now)
    memory.situation = "" if decision.batches else situation
    memory.reason, memory.wake_at = decision.reason, memory.backoff.next_due_at(now)
    return decision


def automated_plan(study: Study, *, is_capped: bool) -> Plan:
    """What is missing, or InputError if it cannot run. A suite that needs a download lists its benchmark."""
    all_participants = [
        participants
        for participants in study.all_participants()
        if participants.name in study.selected_suites
    ]
    plan = make_plan(study) if all_participants else Plan()
    if problems := setup_problems(study, plan, is_capped=is_capped):
        raise InputError(*problems)
    absent = (name for name, why in study.unavailable.items() if isinstance(why, NotDownloadedError))
    plan.benchmarks += [name for name in absent if name in study.selected_suites]
    return plan


def _decide(
    workspace: Workspace,
    loaded: Outline,
    instance: dg.DagsterInstance,
    active: Sequence[dg.DagsterRun],
    backoff: Backoff,
    now: float,
) -> Decision:
    try:
        with Study(workspace, download=False, writable=True) as study:
            plan = automated_plan(study, is_capped=daily_budget(study.config) is not None)
            # This also holds back a sensor that models.yaml has just turned off.
            if current_outline(workspace) != loaded:
                return Decision(reason=RELOADING)
            for participants in study.all_participants():
                sync_partitions(instance, participants)
            running = {unit for run in active for unit in units_of(instance, run, list(loaded.judges))}
            return _Wave(study, plan, running, backoff, now).decide(instance, n_active=len(active))
    except (InputError, StorageError) as error:
        return Decision(reason=str(error))


@dataclass
class _Wave:
    """The work that waits for nothing. What depends on it is launched by a later tick."""

    study: Study
    plan: Plan
    running: Collection[Unit]
    backoff: Backoff
    now: float

    def decide(self, instance: dg.DagsterInstance, n_active: int) -> Decision:
        plan, capped = self.plan, cap_reached(self.study, self.plan)
        benchmarks = [suite for suite in plan.benchmarks if self._is_due(_benchmark(suite))]
        due = [task for task in plan.partitions if self._is_due(_unit(task), task.content_hash)]
        due = [task for task in due if not (capped and task.n_calls)]
        due = [task for task in due if not (task.judge and _responses_of(task) in self.running)]
        batches, tasks = _first_batches(Plan(benchmarks, due), instance)
        launched = [*map(_benchmark, benchmarks), *map(_unit, tasks)]
        missing = [*map(_benchmark, plan.benchmarks), *map(_unit, plan.partitions)]

        fingerprint = self.study.results_hash()
        if self.study.all_participants() and not is_published(self.study.workspace, fingerprint):
            missing.append(_PUBLISH)
            if not batches and not n_active and self._is_due(_PUBLISH, fingerprint):
                batches, launched = [RunSpec([names.WAREHOUSE, names.REPORTS])], [_PUBLISH]
        # Riding on the only run saves starting another. A worker cannot publish.
        if len(batches) == 1 and len(tasks) == len(due) and any(t.judge for t in tasks) and not is_cluster():
            batches[0].assets += [names.WAREHOUSE, names.REPORTS]

        self.backoff.keep_only({_name(unit) for unit in [*missing, *self.running]})
        for unit in launched:
            self.backoff.note_launch(_name(unit))
        return Decision(batches, "" if batches else self._why_idle(n_active, capped))

    def _is_due(self, unit: Unit, fingerprint: str = "") -> bool:
        return unit not in self.running and self.backoff.is_due(_name(unit), fingerprint, self.now)

    def _why_idle(self, n_active: int, capped: str | None) -> str:
        reasons = [f"Waiting for {n_active} run{'s' * (n_active > 1)} to end." if n_active else "", capped]
        if not capped and (due_at := self.backoff.next_due_at(self.now)):
            failing = [name for name, tries in self.backoff.tries.items() if tries.due_at]
            more = f" and {len(failing) - 1:,} more" if failing[1:] else ""
            reasons.append(
                f"Backing off from {failing[0]}{more}, which the last run left unfinished. The next try is "
                f"at {datetime.fromtimestamp(due_at, UTC):%H:%M:%S} UTC, or as soon as an input changes."
            )
        reasons += [f"{suite} cannot run: {why}" for suite, why in self.study.unavailable.items()]
        return " ".join(filter(None, reasons)) or "Everything is up to date."


def _first_batches(plan: Plan, instance: dg.DagsterInstance) -> tuple[list[RunSpec], list[StalePartition]]:
    """The batches that can run side by side, and their tasks."""
    if is_cluster():
        return _a_batch_each(plan), plan.partitions
    collected = {_unit(task) for task in plan.partitions if task.judge is None}
    riding = {
        (asset, batch.suite, partition)
        for batch in batches_for(plan, instance)
        if batch.suite and names.stage_key(batch.suite, None) in batch.assets
        for asset in batch.assets
        for partition in batch.partitions
    }
    tasks = [
        task
        for task in plan.partitions
        if _responses_of(task) not in collected or (_unit(task)[0], task.suite, task.partition) in riding
    ]
    return batches_for(Plan(plan.benchmarks, tasks), instance), tasks


def _a_batch_each(plan: Plan) -> list[RunSpec]:
    """A run for each partition, so that workers share them. Benchmark files are the publisher's to write."""
    batches: dict[object, RunSpec] = {it: RunSpec([names.benchmark_key(it)], it) for it in plan.benchmarks}
    for task in plan.partitions:
        batch = RunSpec([], task.suite, (task.partition,))
        batches.setdefault((task.suite, task.partition), batch).assets.append(_unit(task)[0])
    return list(batches.values())


def _unit(task: StalePartition) -> Unit:
    return names.stage_key(task.suite, task.judge), str(names.partition_key(task.partition))


def _responses_of(task: StalePartition) -> Unit:
    return names.stage_key(task.suite, None), _unit(task)[1]


def _benchmark(suite: str) -> Unit:
    return names.benchmark_key(suite), None


def _name(unit: Unit) -> str:
    asset, partition = unit
    return f"{asset.to_user_string()} [{partition}]" if partition else asset.to_user_string()
