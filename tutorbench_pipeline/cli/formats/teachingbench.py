"""`import teachingbench`."""

from pathlib import Path

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import counted, display_path
from tutorbench_pipeline.exchange.teachingbench import import_tasks, task_files
from tutorbench_pipeline.workspace import Workspace


@click.command("teachingbench")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--suite", "name", default="teachingbench", metavar="NAME", show_default=True, help="The new suite."
)
@workspace_option
def teachingbench_command(workspace: Workspace, folder: Path, name: str) -> None:
    """teachingbench task folders, as a new suite."""
    imported = import_tasks(workspace, folder, name)
    for warning in imported.warnings:
        say(str(warning), "yellow")
    cases, path = imported.suite.cases, display_path(workspace.suites_dir / name)
    say(f"{path}: {counted(len(cases), 'task')} {'imported' if imported.is_new else 'already there'}.")
    if any(case.dialogue.needs_student_model for case in cases):
        say("It needs a simulated student in models.yaml, such as `student: {model: ollama/gemma3:4b}`.")
    say(f"Run it with `tutorbench run --suite {name}`.")


def recognise(path: Path) -> str | None:
    return "teachingbench" if task_files(path) else None


import_commands = [teachingbench_command]
