"""`batches`."""

import click

from tutorbench_pipeline.automation.batches import cancel, current_states, drop, find_open
from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import dollars, print_table, say
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


@click.group("batches", invoke_without_command=True)
@click.option("--all", "is_all", is_flag=True, help="List those that have been collected too.")
@workspace_option
def batches_command(workspace: Workspace, is_all: bool) -> None:
    """List the batches that are out, or cancel them. `run` collects them."""
    context = click.get_current_context()
    if context.invoked_subcommand:
        context.obj = workspace
        return
    with Study(workspace, writable=workspace.ledger_file.exists()) as study:
        states = current_states(study)
        batches = [it for it in study.ledger.calls.batches.all() if is_all or not it.ending]
    if not batches:
        say("No batch is out.")
        return
    rows = (
        [
            *(it.id, f"{it.provider}/{it.model}", f"{it.n_calls:,}", it.created_at[:16].replace("T", " ")),
            "" if it.ending else dollars(it.reserved_usd or None),
            it.remote_id,
            f"collected: {it.detail}" if it.ending else _in_words(*states.get(it.id, (False, "just sent"))),
        ]
        for it in batches
    )
    print_table(
        ["Batch", "Model", "Calls", "Sent (UTC)", "At most", "Provider's id", "State"], rows, right=["Calls"]
    )


@batches_command.command("cancel")
@click.argument("names", nargs=-1, metavar="[BATCH]...")
@click.option("--all", "is_all", is_flag=True, help="Every batch that is out.")
@click.pass_obj
def cancel_command(workspace: Workspace, names: tuple[str, ...], is_all: bool) -> None:
    """Stop batches. What has finished is billed, and the next run keeps it."""
    if bool(names) == is_all:
        raise click.UsageError("Name the batches to cancel, or give --all.")
    with Study(workspace, writable=True) as study:
        batches = study.ledger.calls.batches.open() if is_all else [find_open(study, name) for name in names]
        for line in cancel(study, batches) or ["No batch is out."]:
            say(line)


@batches_command.command("drop")
@click.argument("name", metavar="BATCH")
@click.pass_obj
def drop_command(workspace: Workspace, name: str) -> None:
    """Give up on a batch that cannot be collected. Its calls count as billed, and are asked again."""
    with Study(workspace, writable=True) as study:
        batch = find_open(study, name)
        drop(study, batch)
    say(f"Dropped {batch.id}. The next run asks its calls again.")


def _in_words(has_ended: bool, detail: str) -> str:
    return f"{detail}; the next run collects it" if has_ended else detail
