"""What the subcommands of `export` and `import` share."""

from collections.abc import Callable, Iterable
from fnmatch import filter as matching
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tutorbench_pipeline.cli.options import Handler
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.cli.run import publish
from tutorbench_pipeline.errors import InputError, counted, unknown
from tutorbench_pipeline.exchange.importing import ImportResult, store_import
from tutorbench_pipeline.exchange.replies import no_replies
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.stored import import_lock
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

path_argument = click.argument("path", type=click.Path(path_type=Path))
note_option = click.option("--note", default="", metavar="TEXT", help="Shown beside these results.")
suite_option = click.option("--suite", "suites", multiple=True, metavar="NAME", help="A suite, or a pattern.")


def out_option(metavar: str, default: str) -> Callable[[Handler], Handler]:
    path = click.Path(path_type=Path, dir_okay=metavar == "DIR", file_okay=metavar != "DIR")
    return click.option("--out", "-o", type=path, metavar=metavar, help=f"Default: {default}.")


def narrowing_options(handler: Handler) -> Handler:
    """Passes `run_options`: which stored replies to export. Use with `cls=SelectingCommand`."""

    @suite_option
    @click.option("--model", "models", multiple=True, metavar="NAME", help="Only this tutor's replies.")
    @click.option("--trials", type=click.IntRange(1, 1000), metavar="N", help="Trials 1 to N.")
    @click.option("--questions", metavar="IDS", help="Such as 7, 1-5 or 1,3,7.")
    @click.option("--limit", type=click.IntRange(min=1), metavar="N", help="The first N cases of each suite.")
    @wraps(handler)
    def with_selection(suites: tuple[str, ...], models: tuple[str, ...], **options: Any) -> Any:
        given = {name: options.pop(name) for name in ("trials", "questions", "limit")}
        return handler(run_options=RunOptions(_names(suites), _names(models), **given), **options)

    return with_selection


def published_suites(workspace: Workspace, patterns: Iterable[str]) -> list[str]:
    """Those in the warehouse that `--suite` names, or all."""
    with read_warehouse(workspace) as reader:
        names = [row["suite"] for row in reader.rows("SELECT suite FROM suites ORDER BY suite")]
    if not names:
        raise no_replies()
    found = {pattern: matching(names, pattern) for pattern in _names(patterns) or ["*"]}
    if missing := [pattern for pattern, its in found.items() if not its]:
        raise InputError.at(f"--suite: the results have an {unknown('suite', missing[0], names)}")
    return list(dict.fromkeys(name for its in found.values() for name in its))


def run_import(workspace: Workspace, read: Callable[[Study], ImportResult]) -> None:
    """Stores what `read` finds, says what was new, then publishes it."""
    # Held while publishing too, or an earlier import could publish over a later one.
    with import_lock(workspace):
        with Study(workspace, writable=True) as study:
            summary = store_import(study, read(study))
        for rater, (n_read, n_new) in summary.scores.items():
            say(f"{rater}: {counted(n_read, 'score')} read, {n_new:,} new.")
        for name, (n_read, n_new) in summary.replies.items():
            say_recorded(name, n_read, n_new)
        publish(workspace, [name for name in summary.suites if name not in summary.unshown])
    for name in summary.unshown:
        say(f"{name} is not in the results yet. Add it with `tutorbench run --suite {name}`.", "yellow")
    for warning in summary.warnings:
        say(warning, "yellow")
    if entries := [enrolment.entry for enrolment in summary.enrolments if enrolment.entry]:
        say("To have these tutors in a copy of data_sources too, add them under `tutors:` in models.yaml:")
        for line in dict.fromkeys(f'  - {{name: "{it["name"]}", model: {it["model"]}}}' for it in entries):
            say(line)


def say_recorded(name: str, n_read: int, n_new: int) -> None:
    say(f"recorded/{name}: {counted(n_read, 'reply', 'replies')} read, {n_new:,} new.")


def _names(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(part.strip() for value in values for part in value.split(",") if part.strip())
