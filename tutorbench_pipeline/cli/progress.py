"""The progress bar of a run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tutorbench_pipeline.calls.drivers.interrupts import GRACE_S
from tutorbench_pipeline.calls.limits import RunStats
from tutorbench_pipeline.cli.printing import console
from tutorbench_pipeline.engine.plan import Plan


@contextmanager
def progress_bar(plan: Plan) -> Iterator[Callable[[RunStats], None]]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    screen = console(stderr=True)
    with Progress(*columns, console=screen, auto_refresh=False, disable=not plan.calls()) as bar:
        roles = dict.fromkeys(demand.role for demand in plan.demands)
        tasks = {role: bar.add_task(f"{role.title()} calls", total=plan.calls(role)) for role in roles}
        latest, has_warned, n_out, noted = RunStats(), False, 0, set[str]()

        def show(stats: RunStats) -> None:
            nonlocal latest, has_warned, n_out
            latest = stats
            for role, task in tasks.items():
                bar.update(task, completed=stats.settled[role])
            if stats.is_interrupted and not has_warned:
                has_warned = True
                screen.print(
                    f"Stopping. Calls in flight have {GRACE_S} s to finish; Ctrl-C again abandons them."
                )
            if stats.n_out and stats.n_out != n_out:
                screen.print(
                    f"Calls out in batches: {stats.n_out:,}. Ctrl-C is safe: the next run collects them."
                )
            n_out = stats.n_out
            for note in set(stats.batch_notes.values()) - noted:
                screen.print(note)
                noted.add(note)
            if screen.is_terminal:
                bar.refresh()

        yield show
        if latest.is_complete:
            # The plan's counts are upper bounds.
            for task in bar.tasks:
                bar.update(task.id, total=task.completed)
