"""One run from start to finish, for the command line and the Python API."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from tutorbench_pipeline.calls.call import Call
from tutorbench_pipeline.calls.ledger import Budget
from tutorbench_pipeline.calls.tally import Tally
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.pipeline.plan import Plan, make_plan, setup_problems
from tutorbench_pipeline.pipeline.study import Study
from tutorbench_pipeline.warehouse.stamps import is_published

Watcher = Callable[[Plan, Tally], AbstractContextManager[object]]


def execute(
    study: Study,
    max_cost: float | None = None,
    watch: Watcher = lambda *_: nullcontext(),
    tally: Tally | None = None,
) -> Tally:
    """Materializes what is missing and publishes. Bad input is raised before any call."""
    plan = make_plan(study, everything=not study.workspace.dagster_home.exists(), is_rough=True)
    if problems := setup_problems(study, plan, is_capped=max_cost is not None):
        raise InputError(*problems)
    study.enrol()
    tally = tally or Tally()
    tally.budget = None if max_cost is None else Budget(f"run:{uuid.uuid4().hex}", max_cost)
    tally.retry_absent = study.selection.retry_absent
    # With nothing to do, Dagster isn't even imported.
    if plan.tasks or plan.benchmarks or not is_published(study.workspace, study.fingerprint()):
        with watch(plan, tally):
            from tutorbench_pipeline.defs.in_process import materialize_plan

            materialize_plan(study, plan, tally)
    return tally


@contextmanager
def progress_bar(plan: Plan, tally: Tally) -> Iterator[None]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    from tutorbench_pipeline.cli.printing import console

    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    screen = console(stderr=True)
    with Progress(
        *columns,
        console=screen,
        auto_refresh=screen.is_terminal,
        refresh_per_second=4,
        disable=not plan.calls(),
    ) as bar:
        roles = dict.fromkeys(demand.role for demand in plan.demands)
        tasks = {role: bar.add_task(f"{role.title()} calls", total=plan.calls(role)) for role in roles}
        settled: set[str] = set()

        def advance(call: Call) -> None:
            # Responses that share a call each report it.
            if call.role in tasks and call.key not in settled:
                settled.add(call.key)
                bar.advance(tasks[call.role])

        tally.on_settled = advance
        tally.on_notice = bar.console.print
        yield
        if tally.is_complete:
            # The plan's counts are upper bounds.
            for task in bar.tasks:
                bar.update(task.id, total=task.completed)
