"""`baseline save`."""

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import display_path
from tutorbench_pipeline.study.scope import split_names
from tutorbench_pipeline.warehouse.comparisons.baselines import baseline_file, save_baseline
from tutorbench_pipeline.warehouse.comparisons.subjects import Scope
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace


@click.group("baseline")
def baseline_command() -> None:
    """Save case scores, to compare later ones with."""


@baseline_command.command("save")
@click.argument("name")
@click.option("--suite", "suites", multiple=True, metavar="NAME", help="A suite or a pattern. Default: all.")
@click.option("--model", "models", multiple=True, metavar="NAME", help="A tutor. Default: all.")
@click.option("--judge", "judges", multiple=True, metavar="NAME", help="Whose scores. Default: each judge's.")
@workspace_option
def save_command(
    workspace: Workspace, name: str, suites: tuple[str, ...], models: tuple[str, ...], judges: tuple[str, ...]
) -> None:
    """Save the published case scores as data_sources/baselines/NAME.jsonl, in place of any of that name."""
    path, scope = (
        baseline_file(workspace, name),
        Scope(split_names("suite", suites), split_names("judge", judges)),
    )
    was_there = path.exists()
    with read_warehouse(workspace) as reader:
        entries = save_baseline(reader, path, scope, split_names("model", models))
    for it in entries:
        scored, expected = it.counts["n_scored"], it.counts["n_expected"]
        style = "yellow" if scored < expected else None
        say(f"{it.suite}: {it.tutor} by {it.judge}, {scored:,} of {expected:,} scored", style)
    verb = "Replaced" if was_there else "Saved"
    say(f"{verb} {display_path(path)}. Next: `tutorbench compare --baseline {name}`.")
