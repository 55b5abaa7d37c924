"""The Python API, for notebooks and scripts. docs/reference/python-api.md describes it."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack

from tutorbench_pipeline.calls.limits import RunStats, checked_cap
from tutorbench_pipeline.config.code import Function
from tutorbench_pipeline.config.function_hash import function_hash
from tutorbench_pipeline.config.providers import PYTHON
from tutorbench_pipeline.engine.plan import make_plan
from tutorbench_pipeline.engine.plan_data import plan_as_data
from tutorbench_pipeline.engine.run import run as run_study
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.ledger.loss import set_warehouse_aside
from tutorbench_pipeline.providers.base import ListedModel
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
    model: str | Function | Sequence[str | Function] | Mapping[str, Function] | None
    """A function is the tutor `python/NAME`, by its own name or by its key."""
    revision: str | None
    """Change it to ask the functions in `model` again."""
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
    batch: bool = False,
    wait: bool = True,
    **options: Unpack[Options],
) -> RunResult:
    """Makes the missing calls and publishes. Bad input raises InputError before any call."""
    request, stats = _Request.of(options), RunStats()
    checked_cap(max_cost)
    if start_afresh:
        set_warehouse_aside(Workspace.find(workspace))

    def work() -> RunResult:
        with request.study(workspace, writable=True) as study:
            run_study(study, max_cost, stats=stats, batch=batch, wait=wait)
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


def plan(workspace: Folder = None, *, batch: bool = False, **options: Unpack[Options]) -> dict[str, Any]:
    """What `tutorbench plan --json` prints. It spends nothing."""
    request = _Request.of(options)

    def work() -> dict[str, Any]:
        with request.study(workspace, writable=False) as study:
            study.look_for_new_weights()
            return plan_as_data(study, make_plan(study, batch=batch))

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


@dataclass(frozen=True)
class _Request:
    options: RunOptions
    functions: dict[str, Function]
    revision: str | None

    @classmethod
    def of(cls, options: Options) -> "_Request":
        for name in options:
            if name not in Options.__annotations__:
                raise TypeError(unknown("option", name, Options.__annotations__))
        models, functions = _models(options.get("model"))
        if options.get("revision") is not None and not functions:
            raise InputError.at("revision is for a function in `model`. Set a tutor's own in models.yaml.")
        return cls(_run_options(options, models), functions, options.get("revision"))

    @contextmanager
    def study(self, workspace: Folder, *, writable: bool) -> Iterator[Study]:
        with Study(
            Workspace.find(workspace), self.options, writable=writable, functions=self.functions
        ) as it:
            start = "" if self.revision is None else f"{self.revision}+"
            hashes = [ListedModel(name, start + function_hash(f)) for name, f in self.functions.items()]
            if hashes:
                it.weights.note(PYTHON, hashes)
            yield it


def _models(given: Any) -> tuple[list[str] | None, dict[str, Function]]:
    """The names of the tutors, and those that are functions by their model ids."""
    if given is None:
        return None, {}
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    named = given.items() if isinstance(given, Mapping) else [(_function_name(it), it) for it in listed]
    names: list[str] = []
    functions: dict[str, Function] = {}
    for name, model in named:
        if callable(model) and functions.setdefault(name, model) != model:
            raise InputError.at(f'Two functions are named "{name}". Pass them as `model={{"a": f, "b": g}}`.')
        names.append(f"{PYTHON}/{name}" if callable(model) else str(model))
    return names, functions


def _function_name(function: Any) -> str:
    inner = getattr(function, "func", function)
    return str(getattr(inner, "__name__", type(inner).__name__)).strip("<>")


def _run_options(options: Options, models: list[str] | None) -> RunOptions:
    questions = options.get("questions")
    return RunOptions(
        suites=_names("suite", options.get("suite")),
        models=_names("model", models),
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
