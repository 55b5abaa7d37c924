"""`import conversations`."""

from pathlib import Path

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.cli.run import publish
from tutorbench_pipeline.errors import counted, display_path
from tutorbench_pipeline.exchange.conversations.importing import import_conversations
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.stored import import_lock
from tutorbench_pipeline.workspace import Workspace


@click.command("conversations")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--suite", required=True, metavar="NAME", help="A suite to add them to, or a new one.")
@click.option("--tutor", required=True, metavar="NAME", help="What to call the tutor that was logged.")
@workspace_option
def conversations_command(workspace: Workspace, file: Path, suite: str, tutor: str) -> None:
    """OpenAI-style message logs, as a suite's cases and one tutor's responses."""
    with import_lock(workspace):
        with Study(workspace, writable=True) as study:
            done = import_conversations(study, file, suite, tutor)
        longer = f", {done.n_extended:,} longer than before" if done.n_extended else ""
        say(
            f"{suite}: {counted(done.n_read, 'conversation')} read, {done.n_new:,} new{longer}. "
            f"Added {counted(done.n_turns, 'turn')} by {done.tutor}."
        )
        publish(workspace, [])
    for warning in [*(f"Left out: {n:,} × {what}." for what, n in done.left_out.items()), *done.warnings]:
        say(warning, "yellow")
    if done.is_new_suite:
        say(f"It has a starter rubric to edit: {display_path(workspace.suites_dir / suite / 'rubric.yaml')}.")
    say(f"`tutorbench run --suite {suite}` sends them to your judges; `plan` gives the cost first.")


import_commands = [conversations_command]
