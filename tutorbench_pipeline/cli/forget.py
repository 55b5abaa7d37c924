"""`forget`."""

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.cli.run import publish
from tutorbench_pipeline.engine.forget import Forgetting, forget
from tutorbench_pipeline.study.scope import split_names
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


@click.command("forget")
@click.option("--model", "models", multiple=True, metavar="NAME", help="A tutor that a command added.")
@click.option("--judge", "judges", multiple=True, metavar="NAME", help="A judge that a command added.")
@click.option("--suite", "suites", multiple=True, metavar="NAME", help="Alone, all that was added to it.")
@click.option("--trials-above", type=click.IntRange(min=1), metavar="N", help="Only added trials after N.")
@workspace_option
def forget_command(
    workspace: Workspace,
    models: tuple[str, ...],
    judges: tuple[str, ...],
    suites: tuple[str, ...],
    trials_above: int | None,
) -> None:
    """Take out of the results what a command line added.

    Paid calls stay in the ledger, so naming it again costs nothing. Options narrow each other.
    """
    if not (models or judges or suites or trials_above):
        raise click.UsageError("Say what to forget: --model, --judge, --suite or --trials-above.")
    asked = Forgetting(
        split_names("suite", suites), split_names("model", models), split_names("judge", judges), trials_above
    )
    with Study(workspace, writable=True) as study:
        for line in forget(study.config, study.ledger.records, asked):
            say(line)
    publish(workspace)
