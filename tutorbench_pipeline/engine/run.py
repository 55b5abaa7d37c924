"""One run from start to finish, for the command line and the Python API."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.engine.plan import Plan, make_plan, setup_problems
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.cache import read_cache, write_cache
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.scoring.rules.own import uses_installed
from tutorbench_pipeline.study.inputs import files_hash, records_hash
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse.outputs import is_published
from tutorbench_pipeline.workspace import code_hash, file_state

Watcher = Callable[[Plan], AbstractContextManager[Callable[[RunStats], None]]]
"""Entered once there is a plan. It gives the function to report progress to."""


def run(
    study: Study,
    max_cost: float | None = None,
    watch: Watcher = lambda _: nullcontext(lambda _: None),
    stats: RunStats | None = None,
    *,
    batch: bool = False,
    wait: bool = True,
) -> RunStats:
    """Materializes what is missing and publishes. Bad input is raised before any call."""
    stats, workspace, options = stats or RunStats(), study.workspace, study.options
    study.look_for_new_weights()
    last_run = _LastRun(study, options)
    is_any_out = bool(study.ledger.calls.batches.open())
    if not is_any_out and last_run.left_nothing_to_do():
        return stats
    plan = make_plan(study, everything=not workspace.dagster_home.exists(), is_rough=True, batch=batch)
    if problems := setup_problems(study, plan, is_capped=max_cost is not None):
        raise InputError(*problems)
    with watch(plan) as on_progress:
        # With nothing to do, Dagster isn't even imported.
        if (
            plan.partitions
            or plan.benchmarks
            or is_any_out
            or not is_published(workspace, study.results_hash())
        ):
            from tutorbench_pipeline.deploy.command_run import materialize_plan

            limits = RunLimits(max_cost, retry_absent=options.retry_absent, batch=batch, wait=wait)
            materialize_plan(study, plan, limits, stats, on_progress)
    stats.rule_failures = study.rule_failures()
    study.save_caches()
    if stats.is_complete and not plan.notes and not study.unavailable and study.options is options:
        last_run.save()
    return stats


class _LastRun:
    """Lets a run that repeats a complete one, with nothing changed since, end without loading a suite."""

    def __init__(self, study: Study, options: RunOptions) -> None:
        self._study = study
        self._file = study.workspace.cache_dir / "last_run.json"
        # Taken before any suite is read, so that an edit made during the run is seen by the next.
        self._key = short_hash(
            [code_hash(), files_hash(study.workspace), study.config.settings.model_dump(mode="json")]
        )
        self._options = options

    def left_nothing_to_do(self) -> bool:
        saved = read_cache(self._file, self._key) if self._is_repeatable() else None
        return bool(
            saved
            and saved["state"] == self._state(saved["files"])
            and is_published(self._study.workspace, saved["results_hash"])
        )

    def save(self) -> None:
        study = self._study
        shown = study.all_participants()
        # An installed package can change with no sign in the workspace.
        if self._is_repeatable() and all(it.tutors and not uses_installed(it.rule_inputs) for it in shown):
            files = [str(path) for it in shown for path in self._other_files(it.name)]
            saved = {"files": files, "state": self._state(files), "results_hash": study.results_hash()}
            write_cache(self._file, self._key, saved)

    def _is_repeatable(self) -> bool:
        options = self._options
        return not (
            options.new_trial
            or options.retry_absent
            or options.questions
            or options.limit
            or options.responses
        )

    def _other_files(self, suite: str) -> list[Path]:
        """What a run writes, and the inputs that may lie outside `data_sources/`."""
        workspace, dataset = self._study.workspace, self._study.participants(suite).suite.settings.dataset
        own_data = (
            [workspace.suites_dir / suite / it.path for it in dataset.files if not it.url] if dataset else []
        )
        reward_prompt = self._study.config.settings.reward.system_prompt
        return [
            workspace.benchmark_file(suite),
            *own_data,
            *([workspace.data_sources / reward_prompt] if reward_prompt else []),
        ]

    def _state(self, files: list[str]) -> str:
        ledger = self._study.ledger
        state: list[Any] = [asdict(self._options), [file_state(path) for path in files]]
        state += [
            ledger.calls.position(),
            records_hash(ledger.records),
            self._study.workspace.dagster_home.exists(),
        ]
        return short_hash(state)
