"""The progress bar of a run."""

from collections.abc import Iterator
from contextlib import contextmanager

from tutorbench_pipeline.calls.call import Call
from tutorbench_pipeline.calls.limits import Tally
from tutorbench_pipeline.engine.plan import Plan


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
