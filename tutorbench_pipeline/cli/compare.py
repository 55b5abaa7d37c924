"""`compare`."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from typing import get_args

import click

from tutorbench_pipeline.cli.compare_formats import junit, scorers_markdown, tutors_markdown
from tutorbench_pipeline.cli.compare_output import print_scorers, print_tutors, verdict_lines
from tutorbench_pipeline.cli.main import EXIT_BAD_INPUT, EXIT_INCOMPLETE
from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.warehouse.comparisons.regression import check_regression
from tutorbench_pipeline.warehouse.comparisons.scorers import compare_judges, compare_rubrics
from tutorbench_pipeline.warehouse.comparisons.subjects import Kind, Scope, kind_of
from tutorbench_pipeline.warehouse.comparisons.tutors import compare_prompts, compare_tutors
from tutorbench_pipeline.warehouse.reader import Reader, read_warehouse
from tutorbench_pipeline.workspace import Workspace

_EXIT = {"pass": 0, "regression": EXIT_INCOMPLETE, "inconclusive": EXIT_BAD_INPUT}


@click.command("compare")
@click.argument("names", nargs=-1, metavar="[A B]")
@click.option("--by", type=click.Choice(get_args(Kind)), help="What A and B are, if their names don't tell.")
@click.option("--suite", "suites", multiple=True, metavar="NAME", help="A suite or a pattern. Default: all.")
@click.option("--judge", "judges", multiple=True, metavar="NAME", help="Whose scores. Default: each judge's.")
@click.option("--metric", metavar="NAME", help="For tutors and prompts. Default: the suite's headline.")
@click.option(
    "--top",
    type=click.IntRange(min=0),
    default=5,
    show_default=True,
    metavar="N",
    help="How many cases and disagreements to list.",
)
@click.option(
    "--fail-on-regression", is_flag=True, help="Exit 1 if B is worse than A, and 2 if it can't tell."
)
@click.option("--margin", type=click.FloatRange(0, 100), metavar="POINTS", help="A loss that is tolerated.")
@click.option("--baseline", metavar="NAME", help="Each tutor, or those named, against its saved self.")
@click.option("--format", "form", type=click.Choice(["text", "json", "markdown", "junit"]), default="text")
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@workspace_option
def compare_command(
    workspace: Workspace,
    names: tuple[str, ...],
    by: Kind | None,
    suites: tuple[str, ...],
    judges: tuple[str, ...],
    metric: str | None,
    top: int,
    fail_on_regression: bool,
    margin: float | None,
    baseline: str | None,
    form: str,
    as_json: bool,
) -> None:
    """Compare two tutors, prompts, judges or rubric versions. It reads the warehouse and makes no call.

    A is the baseline, so differences are B minus A. A rubric version is a label or a hash. Without names,
    `--by prompt` compares each prompt with the default, and `--by rubric` the last two versions.
    """
    if baseline and by not in (None, "tutor"):
        raise click.UsageError("--baseline compares tutors. Leave out --by.")
    if baseline is None and (len(names) > 2 or (len(names) < 2 and by not in ("prompt", "rubric"))):
        raise click.UsageError(
            "Give two names, as in `compare old new`, or --baseline NAME, --by prompt or --by rubric."
        )
    if margin is not None and not fail_on_regression and form != "junit":
        raise click.UsageError("--margin goes with --fail-on-regression.")
    form, scope = "json" if as_json else form, Scope(_split(suites), _split(judges), metric)
    with read_warehouse(workspace) as reader:
        kind: Kind = "tutor" if baseline is not None else kind_of(reader, names, by)
        if kind != "rubric" and len(set(names)) < len(names):
            raise click.UsageError(f"Give two different {kind}s.")
        if kind in ("judge", "rubric"):
            if fail_on_regression or metric or form == "junit":
                raise click.UsageError(
                    "--fail-on-regression and --metric are for tutors and prompts, as is JUnit."
                )
            _scorers(reader, kind, names, scope, top, form)
            return
        if baseline is not None:
            from tutorbench_pipeline.warehouse.comparisons.baselines import baseline_file, compare_baseline

            found = compare_baseline(reader, baseline_file(workspace, baseline), scope, names)
        elif kind == "tutor":
            found = compare_tutors(reader, scope, *names)
        else:
            found = compare_prompts(reader, scope, names)
    verdict = check_regression(found, margin or 0) if fail_on_regression else None
    if form == "json":
        _print_json(kind, comparisons=[asdict(it) for it in found], verdict=verdict and asdict(verdict))
    elif form == "text":
        for comparison in found:
            print_tutors(comparison, kind, top)
        for line, style in verdict_lines(verdict, len(found)) if verdict else ():
            say(line, style)
    else:
        click.echo(junit(found, margin or 0) if form == "junit" else tutors_markdown(found, verdict, top))
    if verdict:
        sys.exit(_EXIT[verdict.outcome])


def _scorers(reader: Reader, kind: Kind, names: Sequence[str], scope: Scope, top: int, form: str) -> None:
    if kind == "rubric":
        found = compare_rubrics(reader, scope, names, top)
    elif scope.judges:
        raise click.UsageError("Leave out --judge when comparing two judges.")
    else:
        found = compare_judges(reader, scope, names[0], names[1], top)
    if form == "json":
        _print_json(kind, comparisons=[asdict(it) for it in found])
    elif form == "markdown":
        click.echo(scorers_markdown(found))
    else:
        for comparison in found:
            print_scorers(comparison, top)


def _print_json(kind: Kind, **fields: object) -> None:
    click.echo(json.dumps({"by": kind, **fields}, indent=2))


def _split(values: Sequence[str]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",") if part.strip()]
