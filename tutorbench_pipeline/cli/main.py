"""The entry point. A command's module is imported only when it runs, so that `--help` is instant."""

import atexit
import gc
import importlib
import os
import sys
from pathlib import Path
from typing import Any

import click

from tutorbench_pipeline import __version__, plugins
from tutorbench_pipeline.errors import InputError, storage_cause

EXIT_INCOMPLETE, EXIT_BAD_INPUT, EXIT_INTERRUPTED = 1, 2, 130

COMMANDS = {
    "init": ("setup", "Create a workspace with the shipped suites."),
    "new-suite": ("new_suite", "Create a suite to edit, from a spreadsheet if you have one."),
    "check": ("setup", "Validate every input, and report all problems at once."),
    "plan": ("run", "Say what a run would do, why, and at what cost."),
    "run": ("run", "Make the missing calls, publish, and print the leaderboard."),
    "report": ("run", "Rebuild the warehouse and reports, with no call."),
    "batches": ("batches", "List or cancel the half-price batches that are out."),
    "forget": ("forget", "Take out of the results what a command line added."),
    "erase": ("erase", "Remove cases, and all text made from them, for good."),
    "ui": ("ui", "Start Dagster's web server and daemon on this workspace."),
    "worker": ("worker", "Make calls for a `tutorbench ui` on another machine."),
    "query": ("query", "Run SQL on the warehouse."),
    "show": ("show", "Show one response with its scores, or the rule findings for any text."),
    "compare": ("compare", "Compare two tutors, prompts, judges or rubric versions."),
    "baseline": ("baseline", "Save case scores, to compare later ones with."),
    "calibrate": ("calibrate", "Measure a judge against human labels."),
    "export": ("exchange", "Write judge packets, grading sheets, corpora or plain files."),
    "import": ("exchange", "Read verdicts, grades, corpora, task folders or plain files."),
    "builder": ("builder", "Write questions in the browser."),
    "ledger": ("ledger", "Back up the ledger, or copy it into Postgres."),
}
"""Each command's module and summary. The module defines it as `<name>_command`."""


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *plugins.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            module = importlib.import_module(f"{__package__}.{COMMANDS[cmd_name][0]}")
        elif cmd_name in plugins.commands:
            module = importlib.import_module(plugins.commands[cmd_name][0])
        else:
            return None
        command: click.Command = getattr(module, f"{cmd_name.replace('-', '_')}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, summary) for name, (_, summary) in {**COMMANDS, **plugins.commands}.items()]
            )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            count = len(error.problems)
            click.echo(f"{error}\n{count} problems." if count > 1 else str(error), err=True)
            sys.exit(EXIT_BAD_INPUT)
        except Exception as error:
            # A full disk also breaks Dagster's own storage, whose errors then bury ours.
            if cause := storage_cause(error):
                click.echo(str(cause), err=True)
                sys.exit(EXIT_INCOMPLETE)
            raise
        except KeyboardInterrupt:
            sys.exit(EXIT_INTERRUPTED)


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--workspace", type=click.Path(path_type=Path), metavar="DIR", help="Default: the current folder."
)
@click.version_option(__version__, prog_name="tutorbench")
def main(workspace: Path | None) -> None:
    """Measure how well LLMs tutor."""
    # A run builds many long-lived objects and few cycles, so frequent collections find nothing.
    gc.set_threshold(100_000, 20, 100)
    # Nor is there anything to gain from collecting them on the way out.
    atexit.register(gc.freeze)
    for switch in ("DAGSTER_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
        os.environ.setdefault(switch, "1")
