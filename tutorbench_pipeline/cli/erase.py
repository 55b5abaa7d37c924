"""`erase`."""

import click

from tutorbench_pipeline.cli.options import SelectingCommand, workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.cli.run import publish
from tutorbench_pipeline.erasing.erase import planned
from tutorbench_pipeline.errors import counted, display_path
from tutorbench_pipeline.files.text import natural_order
from tutorbench_pipeline.study.scope import split_names
from tutorbench_pipeline.workspace import Workspace


@click.command("erase", cls=SelectingCommand)
@click.option(
    "--suite", "suites", required=True, multiple=True, metavar="NAME", help="The suite that has them."
)
@click.option("--questions", metavar="IDS", help="Such as EX3,EX7, or a conversation's id.")
@click.option(
    "--tag", "tags", multiple=True, metavar="NAME=VALUE", help="All with this tag, such as student_id=s17."
)
@click.option("--yes", is_flag=True, help="Erase. Without it, only say what would go.")
@workspace_option
def erase_command(
    workspace: Workspace, suites: tuple[str, ...], questions: str | None, tags: tuple[str, ...], yes: bool
) -> None:
    """Remove cases, and all text made from them, from the workspace. This cannot be undone."""
    if len(tags) + (questions is not None) != 1:
        raise click.UsageError("Say which cases, with --questions or with one --tag.")
    if questions is not None:
        split_names("questions", [questions])
    elif not tags[0].strip():
        raise click.UsageError("--tag is empty. Write it as NAME=VALUE.")
    if len(suites) > 1:
        raise click.UsageError("Erase from one suite at a time.")
    with planned(workspace, suites[0], questions or "", tag="".join(tags), is_for_real=yes) as erasure:
        ids = sorted(erasure.subject.ids, key=natural_order)
        verb = "Erasing" if yes else "This would erase"
        cases = f"{counted(len(ids), 'case')} of {suites[0]}: {', '.join(ids)}"
        say(f"{verb} {cases}" if ids else "Those are erased already.")
        for description in filter(None, (step.description for step in erasure.steps if ids)):
            say(f"  {description}")
        if yes:
            erasure.carry_out()
    if yes:
        publish(workspace, [], with_benchmarks=True)
        for path in erasure.files_still_holding():
            say(
                f"{display_path(path)} still holds some of the student's words or images. Edit or delete it.",
                "red",
            )
    for note in erasure.notes:
        say(note, "yellow")
    say("Erased. Spending totals are as they were." if yes else "Nothing was changed. Add --yes to erase.")
