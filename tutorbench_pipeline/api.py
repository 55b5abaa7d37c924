"""The Python API, for notebooks and scripts. docs/reference/python-api.md describes it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack

from tutorbench_pipeline.calls.limits import RunStats, checked_cap
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.engine.plan_data import plan_as_data
from tutorbench_pipeline.engine.run import run as run_study
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.ledger.loss import set_warehouse_aside
from tutorbench_pipeline.study.scope import RunOptions, split_names
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.warehouse.schema import tables
from tutorbench_pipeline.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
Folder = Path | str | None


class Options(TypedDict, total=False):
    """The options of `tutorbench run`."""

    suite: str | Sequence[str] | None
    model: str | Sequence[str] | None
    judge: str | Sequence[str] | None
    trials: int | None
    new_trial: bool
    questions: str | int | Sequence[str | int] | None
    limit: int | None
    retry_absent: bool


@dataclass(frozen=True)
class RunResult:
    is_complete: bool
    """False where `tutorbench run` would exit 1: another run could mend something."""
    calls: dict[str, int]
    """Replies received, by role."""
    cost_usd: float | None
    """None if any price is unknown."""
    messages: list[str]
    estimated_cost_usd: float = 0.0
    """The part of `cost_usd` that is an estimate: tries with no reply, or with no believable usage."""


def run(
    workspace: Folder = None,
    *,
    max_cost: float | None = None,
    start_afresh: bool = False,
    **options: Unpack[Options],
) -> RunResult:
    """Makes the missing calls and publishes. Bad input raises InputError before any call."""
    run_options, stats = _run_options(options), RunStats()
    checked_cap(max_cost)
    if start_afresh:
        set_warehouse_aside(Workspace.find(workspace))

    def work() -> RunResult:
        with Study(Workspace.find(workspace), run_options, writable=True) as study:
            run_study(study, max_cost, stats=stats)
            left_out = study.left_out()
        cost_usd = None if stats.n_unpriced else stats.cost_usd
        return RunResult(
            stats.is_complete and not left_out,
            dict(stats.made),
            cost_usd,
            stats.messages() + left_out,
            stats.estimated_usd,
        )

    return _outside_event_loop(work, stats)


def plan(workspace: Folder = None, **options: Unpack[Options]) -> dict[str, Any]:
    """What `tutorbench plan --json` prints. It spends nothing."""
    run_options = _run_options(options)

    def work() -> dict[str, Any]:
        with Study(Workspace.find(workspace), run_options) as study:
            study.look_for_new_weights()
            return plan_as_data(study, make_plan(study))

    return _outside_event_loop(work, RunStats())


def results(relation: str = "leaderboard", workspace: Folder = None) -> "pd.DataFrame":
    """One of the warehouse's relations."""
    if relation not in tables():
        raise InputError.at(unknown("relation", relation, tables()))
    return query(f"FROM {relation}", workspace)


def query(sql: str, workspace: Folder = None) -> "pd.DataFrame":
    """The result of SQL on the warehouse, which is opened read-only."""
    with read_warehouse(Workspace.find(workspace)) as reader:
        return reader.connection.execute(sql).df()


def _run_options(options: Options) -> RunOptions:
    for name in options:
        if name not in Options.__annotations__:
            raise TypeError(unknown("option", name, Options.__annotations__))
    questions = options.get("questions")
    return RunOptions(
        suites=_names("suite", options.get("suite")),
        models=_names("model", options.get("model")),
        judges=_names("judge", options.get("judge")),
        trials=options.get("trials"),
        new_trial=bool(options.get("new_trial")),
        questions=None if questions is None else ",".join(_texts(questions)),
        limit=options.get("limit"),
        retry_absent=bool(options.get("retry_absent")),
    )


def _names(option: str, given: str | Sequence[str] | None) -> tuple[str, ...]:
    return () if given is None else split_names(option, _texts(given) or [""])


def _texts(given: str | int | Sequence[str | int]) -> list[str]:
    return (
        [str(it) for it in given]
        if isinstance(given, Iterable) and not isinstance(given, str)
        else [str(given)]
    )


def _outside_event_loop(work: Callable[[], T], stats: RunStats) -> T:
    """A notebook's thread already runs an event loop, and the pipeline starts loops of its own."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return work()
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(work).result()
        except KeyboardInterrupt:
            stats.is_interrupted = True
            raise
