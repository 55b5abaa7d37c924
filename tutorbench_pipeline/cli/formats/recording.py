"""`export recording`."""

import click

from tutorbench_pipeline.cli.formats.common import narrowing_options, note_option
from tutorbench_pipeline.cli.options import SelectingCommand, workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import counted, display_path
from tutorbench_pipeline.exchange.recording import export_recording
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.recordings import recording_file
from tutorbench_pipeline.workspace import Workspace


@click.command("recording", cls=SelectingCommand)
@click.option("--name", required=True, metavar="NAME", help="The replies become the model recorded/NAME.")
@note_option
@narrowing_options
@workspace_option
def recording_command(workspace: Workspace, run_options: RunOptions, name: str, note: str) -> None:
    """One tutor's replies, saved under data_sources to be replayed."""
    if len(run_options.models) != 1:
        raise click.UsageError("Name one tutor with --model.")
    with Study(workspace, run_options) as study:
        saved = export_recording(study, name, note)
    for suite, (n_replies, n_new) in saved.items():
        path = display_path(recording_file(workspace, name, suite))
        say(f"{path}: {counted(n_replies, 'reply', 'replies')}, {n_new:,} new.")
    say(f"To replay them, add this under `tutors:` in models.yaml, or pass --model recorded/{name}:")
    say(f"  - {{name: {name}, model: recorded/{name}}}")


export_commands = [recording_command]
