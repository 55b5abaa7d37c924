"""`export bundle` and `import bundle`."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from tutorbench_pipeline.cli.formats.common import out_option, path_argument, published_suites, suite_option
from tutorbench_pipeline.cli.main import EXIT_INCOMPLETE
from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.cli.run import publish
from tutorbench_pipeline.errors import InputError, counted, display_path
from tutorbench_pipeline.exchange.bundle.archive import is_bundle
from tutorbench_pipeline.exchange.bundle.read import import_bundle
from tutorbench_pipeline.exchange.bundle.write import write_bundle
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import WORKSPACE_ENV, Workspace


@click.command("bundle")
@out_option("FILE", "exports/<suite>-bundle.zip, or for several suites exports/bundle.zip")
@click.option("--with-data", is_flag=True, help="Include public data sets. Check their terms first.")
@suite_option
@workspace_option
def export_bundle_command(
    workspace: Workspace, suites: tuple[str, ...], out: Path | None, with_data: bool
) -> None:
    """Suites, settings, replies and verdicts, from which a colleague gets the same figures."""
    names = published_suites(workspace, suites)
    path = out or workspace.root / "exports" / (f"{names[0]}-bundle.zip" if len(names) == 1 else "bundle.zip")
    if path.suffix.lower() != ".zip":
        raise InputError.at("--out: the name must end in .zip.", path)
    with Study(workspace, download=False, writable=True) as study:
        summary = write_bundle(study, names, path, with_data=with_data)
    size = f"{max(path.stat().st_size / 1e6, 0.1):,.1f} MB"
    say(f"Wrote {display_path(path)} ({size}): {', '.join(names)}, {counted(summary.n_calls, 'call')}.")
    say(f"It gives the published figures. A colleague runs `tutorbench import bundle {path.name}`.")
    _say_without_code(summary.without_code)
    for warning in summary.warnings:
        say(warning, "yellow")


@click.command("bundle")
@path_argument
@click.option(
    "--workspace",
    "folder",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="A new or empty folder to fill. Any other gets imports/<name>. Default: the current folder.",
)
@click.option("--download", is_flag=True, help="Fetch the public data that it names but does not hold.")
def import_bundle_command(path: Path, folder: Path | None, download: bool) -> None:
    """A colleague's results, as a workspace of their own. It runs no code."""
    before = click.get_current_context().find_root().params.get("workspace")
    folder = Path(folder or before or os.environ.get(WORKSPACE_ENV) or ".").resolve()
    imported = import_bundle(path, folder, download=download)
    workspace, manifest = imported.workspace, imported.manifest
    is_here = workspace.root == Path.cwd().resolve()
    # At the end of a sentence, "." would read as "..".
    place = "this folder" if is_here else display_path(workspace.root)
    if not imported.is_new:
        say(f"This bundle is already in {place}. Nothing was changed.")
        return
    publish(workspace, manifest.suites)
    if is_here:
        say("This folder is now the bundle's workspace.")
    else:
        option = f"--workspace {shlex.quote(place)}"
        say(f"The bundle is now the workspace {place}. Other commands read it with `{option}`.")
    _say_without_code(manifest.without_code)
    if imported.differences:
        say(f"These figures differ from those that tutorbench {manifest.tutorbench_version} gave:", "red")
        for line in imported.differences:
            say(f"  {line}.", "red")
        sys.exit(EXIT_INCOMPLETE)
    say("Every figure was worked out again with no call, and is the same as its author's.", "green")


def _say_without_code(names: Sequence[str]) -> None:
    if names:
        say(
            f"The bundle has the results of {', '.join(names)}, but no code or request body. Without that, "
            "they can't be checked, or given anything new to answer or score.",
            "yellow",
        )


def recognise(path: Path) -> str | None:
    return "bundle" if is_bundle(path) else None


export_commands = [export_bundle_command]
import_commands = [import_bundle_command]
