"""Decides what the reconcile sensor launches on a tick, and whether the nightly schedule has work."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pydantic import BaseModel

from tutorbench_pipeline.automation import names
from tutorbench_pipeline.automation.backoff import Backoff
from tutorbench_pipeline.automation.daily_cap import automated_limits, cap_reached
from tutorbench_pipeline.automation.definition_inputs import (
    RELOADING,
    DefinitionInputs,
    read_definition_inputs,
)
from tutorbench_pipeline.automation.history import RunSummary
from tutorbench_pipeline.automation.materialize import require_setup
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.automation.states import needs_publishing, whole_plan
from tutorbench_pipeline.calls.limits import today
from tutorbench_pipeline.config.load import load_config
from tutorbench_pipeline.engine.plan import Plan
from tutorbench_pipeline.errors import InputError, StorageError, counted
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace

SESSION_ENV = "TUTORBENCH_UI_SESSION"
"""Differs for each start of `tutorbench ui`, which may bring a new key and so ends any back-off."""

UP_TO_DATE = "Everything is up to date."
PUBLISHING = AssetPartition(names.WAREHOUSE)


@dataclass(frozen=True)
class Situation:
    """What can be seen of a workspace without loading it."""

    inputs_hash: str
    state_hash: str
    """Changes with the inputs, the outputs and the runs. Until it does, there is no need to plan again."""
    runs: Sequence[RunSummary]
    """Oldest first: those under way, and those since the first to be cancelled with these inputs."""

    @property
    def n_active(self) -> int:
        return sum(run.is_active for run in self.runs)

    def is_running(self, part: AssetPartition) -> bool:
        return any(run.is_active and run.covers(part) for run in self.runs)

    def is_cancelled(self, part: AssetPartition) -> bool:
        """Whether the last run to take it up was."""
        return next((run.is_cancelled for run in reversed(self.runs) if run.covers(part)), False)


class Cursor(BaseModel):
    """What the sensor keeps between ticks."""

    inputs: str = ""
    backoff: Backoff = Backoff()
    idle_at: str = ""
    """What the last tick saw, if it launched nothing."""
    reason: str = ""
    wake_at: float | None = None


@dataclass
class Decision:
    launch: list[AssetPartition] = field(default_factory=list)
    is_whole_plan: bool = False
    reason: str = ""
    """Why nothing is launched."""


def reconcile(
    workspace: Workspace, loaded: DefinitionInputs, situation: Situation, cursor: Cursor, now: float
) -> Decision:
    """Updates the cursor. A tick that finds nothing changed reads no input file and replays no call."""
    inputs = short_hash([situation.inputs_hash, today(), os.environ.get(SESSION_ENV)])
    seen = short_hash([inputs, situation.state_hash, vars(loaded), os.getpid()])
    if seen == cursor.idle_at and (cursor.wake_at is None or now < cursor.wake_at):
        return Decision(reason=cursor.reason)
    if inputs != cursor.inputs:
        cursor.inputs, cursor.backoff = inputs, Backoff()
    try:
        with Study(workspace, download=False) as study:
            plan = _runnable_plan(study)
            # This also holds back a sensor that models.yaml has just turned off.
            if read_definition_inputs(workspace) != loaded:
                return Decision(reason=RELOADING)
            decision = _decide(study, plan, situation, cursor.backoff, now)
    except (InputError, StorageError) as error:
        decision = Decision(reason=str(error))
    cursor.idle_at = "" if decision.launch else seen
    cursor.reason, cursor.wake_at = decision.reason, cursor.backoff.next_due_at(now)
    return decision


def why_not_tonight(workspace: Workspace, loaded: DefinitionInputs) -> str | None:
    try:
        options = RunOptions(new_trial=load_config(workspace).settings.automation.nightly_new_trial)
        with Study(workspace, options, download=False) as study:
            if study.config.settings.automation.nightly != loaded.nightly:
                return RELOADING
            study.look_for_new_weights()
            plan = _runnable_plan(study)
            if plan.benchmarks or needs_publishing(study):
                return None
            return cap_reached(study, plan) if plan.partitions else UP_TO_DATE
    except (InputError, StorageError) as error:
        return str(error)


def _runnable_plan(study: Study) -> Plan:
    plan = whole_plan(study)
    require_setup(study, plan, automated_limits(study.config))
    return plan


def _decide(study: Study, plan: Plan, situation: Situation, backoff: Backoff, now: float) -> Decision:
    capped, cancelled = cap_reached(study, plan), []

    def is_due(part: AssetPartition, content_hash: str = "", after: AssetPartition | None = None) -> bool:
        parts = [part, after] if after else [part]
        if any(map(situation.is_running, parts)):
            return False
        if any(map(situation.is_cancelled, parts)):
            cancelled.append(str(part))
            return False
        return backoff.is_due(str(part), content_hash, now)

    missing = [AssetPartition(names.benchmark(suite)) for suite in plan.benchmarks]
    launch = list(filter(is_due, missing))
    for stale in plan.partitions:
        responses = AssetPartition.of(stale.target._replace(judge=None))
        after = responses if responses in missing else None
        missing.append(part := AssetPartition.of(stale.target))
        needs_calls = stale.n_calls or (after and after not in launch)
        if is_due(part, stale.content_hash, after) and not (capped and needs_calls):
            launch.append(part)
    is_whole_plan = launch == missing
    if needs_publishing(study):
        missing.append(PUBLISHING)
        if not launch and not situation.n_active and is_due(PUBLISHING, study.results_hash()):
            launch = [PUBLISHING]

    backoff.keep_only(set(map(str, missing)))
    for part in launch:
        backoff.note_launch(str(part))
    if launch:
        return Decision(launch, is_whole_plan)

    reasons = [f"Waiting for {counted(situation.n_active, 'run')} to end." if situation.n_active else capped]
    if cancelled:
        reasons.append(f"Cancelled, until an input changes or you launch it: {_few(cancelled)}.")
    if not capped and (due_at := backoff.next_due_at(now)):
        failing = [name for name, tries in backoff.tries.items() if tries.due_at]
        reasons.append(
            f"Backing off from {_few(failing)}, which the last run left unfinished. The next try is "
            f"at {datetime.fromtimestamp(due_at, UTC):%H:%M:%S} UTC, or as soon as an input changes."
        )
    reasons += [f"{suite} cannot run: {why}" for suite, why in study.unavailable.items()]
    return Decision(reason=" ".join(filter(None, reasons)) or UP_TO_DATE)


def _few(parts: Sequence[str]) -> str:
    return parts[0] + (f" and {len(parts) - 1:,} more" if parts[1:] else "")
