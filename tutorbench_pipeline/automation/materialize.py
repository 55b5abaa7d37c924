"""What every run does, wherever it starts: make the calls, publish, check, and say how it went."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

from tutorbench_pipeline.automation import checks, metadata, names, states
from tutorbench_pipeline.automation.history import History, Materialization
from tutorbench_pipeline.automation.names import AssetPartition
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.engine.execute import execute
from tutorbench_pipeline.engine.plan import Plan, setup_problems
from tutorbench_pipeline.engine.staleness import Target
from tutorbench_pipeline.errors import InputError, counted
from tutorbench_pipeline.reports.build import build_reports
from tutorbench_pipeline.study.inputs import inputs_hash
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse.publish import publish_warehouse

_LOG_EVERY_S = 5
_MOST_LISTED = 10


@dataclass
class RunSpec:
    """What one run is asked for."""

    benchmarks: Sequence[str] = ()
    targets: Sequence[Target] = ()
    outputs: Collection[str] = (names.WAREHOUSE, names.REPORTS)
    checks: Collection[str] = tuple(checks.CHECKS)
    suites: Sequence[str] = ()
    """Any more whose inputs it should record."""
    must_complete: bool = False
    """For partitions that were chosen by hand. A plan's may be left waiting, as under `--limit`."""
    collects: bool = False
    """Whether it takes in ended batches even with no partition to fill."""
    n_calls: int | None = None
    problems: list[str] = field(default_factory=list)
    """What it was asked for and cannot do."""

    @classmethod
    def of(cls, study: Study, plan: Plan) -> "RunSpec":
        targets, n_calls = [it.target for it in plan.partitions], sum(it.n_calls for it in plan.partitions)
        return cls(plan.benchmarks, targets, collects=True, n_calls=n_calls, problems=study.left_out())


def require_setup(study: Study, plan: Plan, limits: RunLimits) -> None:
    if problems := setup_problems(study, plan, is_capped=limits.budget is not None):
        raise InputError(*problems)


def materialize(
    study: Study,
    spec: RunSpec,
    limits: RunLimits,
    stats: RunStats,
    history: History,
    on_progress: Callable[[RunStats], None] = lambda _: None,
) -> list[str]:
    """Returns why the run failed: nothing if it did all that it was asked. What arrived is published."""
    inputs = _tag_inputs(study, history)
    problems = [*spec.problems, *_make_calls(study, spec, limits, stats, history, on_progress)]
    is_edited = _tag_inputs(study, history) != inputs
    if spec.outputs or spec.checks:
        with _latest(study, is_edited) as latest:
            _publish(latest, spec, history)
    if stats.is_interrupted:
        return [f"Stopped on request. {_spent(stats)} All of that is saved, and will not be asked again."]
    return problems


def _make_calls(
    study: Study,
    spec: RunSpec,
    limits: RunLimits,
    stats: RunStats,
    history: History,
    on_progress: Callable[[RunStats], None],
) -> list[str]:
    for suite in dict.fromkeys([*spec.suites, *spec.benchmarks, *(it.suite for it in spec.targets)]):
        if suite not in study.unavailable:
            states.record_inputs(study, suite, history, rebuild=suite in spec.benchmarks)
    if not spec.targets:
        # A batch is paid for whether or not anything still needs its results.
        if spec.collects and study.ledger.calls.batches.open():
            execute(study, [], limits, stats, on_progress)
        return []
    deps = {dep for it in spec.targets for dep in names.stage_deps(it.suite, it.judge)}
    history.begin([AssetPartition.of(it) for it in spec.targets], sorted(deps))
    total = "" if spec.n_calls is None else f" of about {spec.n_calls:,}"
    cap = f" The cap is ${limits.budget.cap_usd:g}." if limits.budget else ""
    history.log(f"Working on {counted(len(spec.targets), 'partition')}.{cap}")
    logged_at, logged = time.monotonic(), ""

    def report(stats: RunStats) -> None:
        nonlocal logged_at, logged
        if time.monotonic() > logged_at + _LOG_EVERY_S:
            text = f"{stats.settled.total():,}{total} calls done. {_spent(stats)}"
            if text != logged:
                history.log(text)
            logged_at, logged = time.monotonic(), text
        on_progress(stats)

    results = execute(study, spec.targets, limits, stats, report)
    history.log(f"{'Stopped' if stats.is_interrupted else 'Finished'}. {_spent(stats)}", stats.is_interrupted)
    states.record_results(results, history, only_if_needed=False)
    incomplete = [f"{AssetPartition.of(it.target)}: {it.problem}" for it in results if it.problem]
    if stats.n_out:
        history.log(" ".join(stats.messages()))
    if not stats.has_failed and (stats.n_out or not spec.must_complete):
        return []
    advice = ["Every reply that arrived is saved. Run again to make the missing calls."] if incomplete else []
    more = [f"And {len(incomplete) - _MOST_LISTED:,} more."] if incomplete[_MOST_LISTED:] else []
    return [*stats.messages(), *incomplete[:_MOST_LISTED], *more, *advice]


def _publish(study: Study, spec: RunSpec, history: History) -> None:
    with ExitStack() as stack:
        # A check plans on the same evaluations that the warehouse has just read.
        for participants in study.all_participants() if names.WAREHOUSE in spec.outputs else ():
            stack.enter_context(study.results(participants.name).held())
        _publish_and_check(study, spec, history)
    if names.REPORTS in spec.outputs:
        output = build_reports(study.workspace)
        part, version = AssetPartition(names.REPORTS), str(output.content_hash)
        history.materialize(
            Materialization(part, version, {file.name: file for file in output.files}, [names.WAREHOUSE])
        )


def _publish_and_check(study: Study, spec: RunSpec, history: History) -> None:
    workspace = study.workspace
    output = publish_warehouse(study) if names.WAREHOUSE in spec.outputs else None
    published = checks.read_published(workspace)
    if output:
        deps = names.warehouse_deps({it.name: list(it.judges) for it in study.all_participants()})
        facts = metadata.of_warehouse(published, workspace)
        history.materialize(
            Materialization(AssetPartition(names.WAREHOUSE), str(output.content_hash), facts, deps)
        )
    for name in spec.checks:
        check = checks.CHECKS[name]
        history.check(name, check.is_error, check.findings(study, published))


def _tag_inputs(study: Study, history: History) -> str:
    inputs = inputs_hash(study.workspace, study.ledger.records)
    history.tag({names.INPUTS_TAG: inputs})
    return inputs


@contextmanager
def _latest(study: Study, is_edited: bool) -> Iterator[Study]:
    """A long run must not publish its old inputs over what a later, shorter run has published."""
    with ExitStack() as stack:
        # A file that is half edited must not keep paid results from being published.
        with suppress(InputError):
            if is_edited:
                fresh = stack.enter_context(Study(study.workspace, writable=True))
                fresh.all_participants()
                study = fresh
        yield study


def _spent(stats: RunStats) -> str:
    made = ", ".join(f"{count:,} {role}" for role, count in stats.made.items()) or "none"
    unpriced = f", and {stats.n_unpriced:,} at an unknown price" if stats.n_unpriced else ""
    failed = f" Failed calls: {stats.failures.total():,}." if stats.failures else ""
    return f"New replies: {made}. Spent: ${stats.cost_usd:,.4f}{unpriced}.{failed}"
