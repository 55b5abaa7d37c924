"""`export packets` and `import verdicts`."""

from pathlib import Path

import click

from tutorbench_pipeline.cli.formats.common import (
    narrowing_options,
    note_option,
    out_option,
    path_argument,
    run_import,
)
from tutorbench_pipeline.cli.options import SelectingCommand, workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import counted, display_path
from tutorbench_pipeline.exchange.packets import export_packets
from tutorbench_pipeline.exchange.recording import recording_name
from tutorbench_pipeline.exchange.verdicts import packet_folder, read_verdicts
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


@click.command("packets", cls=SelectingCommand)
@click.option("--judge", required=True, metavar="NAME", help="The name to file the verdicts under.")
@out_option("DIR", "exports/packets-<judge>")
@click.option("--all", "include_judged", is_flag=True, help="Also the replies that have a current verdict.")
@narrowing_options
@workspace_option
def packets_command(
    workspace: Workspace, run_options: RunOptions, judge: str, out: Path | None, include_judged: bool
) -> None:
    """Replies and instructions for an external judge, such as a coding agent."""
    folder = out or workspace.root / "exports" / f"packets-{recording_name(judge)}"
    with Study(workspace, run_options) as study:
        exported = export_packets(study, judge, folder, include_judged=include_judged)
    if exported.n_judged_before:
        judged = counted(exported.n_judged_before, "reply", "replies")
        say(f"Left out {judged} that {judge} has judged. --all adds them.")
    if exported.n_packets:
        place, replies = display_path(folder), counted(exported.n_replies, "reply", "replies")
        say(f"Wrote {counted(exported.n_packets, 'packet')} for {replies}.")
        say(f"Have the judge follow {place}/README.md, then run `tutorbench import verdicts {place}`.")


@click.command("verdicts")
@path_argument
@click.option("--judge", metavar="NAME", help="Default: the one that the packets were made for.")
@note_option
@workspace_option
def verdicts_command(workspace: Workspace, path: Path, judge: str | None, note: str) -> None:
    """An external judge's verdicts, from a folder of packets."""
    run_import(workspace, lambda study: read_verdicts(study, path, judge, note))


def recognise(path: Path) -> str | None:
    is_possible = path.is_dir() or path.suffix.lower() in (".json", ".jsonl")
    return "verdicts" if is_possible and packet_folder(path) else None


export_commands = [packets_command]
import_commands = [verdicts_command]
