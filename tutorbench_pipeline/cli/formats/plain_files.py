"""`export tree`, `import tree` and `export table`."""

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
from tutorbench_pipeline.errors import InputError, counted, display_path, unknown
from tutorbench_pipeline.exchange.relation import FORMS, export_relation
from tutorbench_pipeline.exchange.replies import no_replies
from tutorbench_pipeline.exchange.tree.read import read_trees, tree_roots
from tutorbench_pipeline.exchange.tree.write import TreeWriter
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


@click.command("tree", cls=SelectingCommand)
@out_option("DIR", "exports/tree, with a folder for each suite if there are several")
@click.option("--judge", "judges", multiple=True, metavar="NAME", help="Only this judge's scores.")
@narrowing_options
@workspace_option
def export_tree_command(
    workspace: Workspace, run_options: RunOptions, out: Path | None, judges: tuple[str, ...]
) -> None:
    """Responses/ and Evaluations/, with a file for each reply and each verdict."""
    root = out or workspace.root / "exports" / "tree"
    with Study(workspace, run_options) as study:
        all_participants = study.selected_participants()
        known = {name for participants in all_participants for name in participants.scorers}
        if strangers := set(judges) - known:
            raise InputError.at(f"--judge: {unknown('judge', min(strangers), known)}")
        trees = {
            root / participants.name if len(all_participants) > 1 else root: TreeWriter(
                study,
                participants,
                [judge for name, judge in participants.scorers.items() if name in (judges or known)],
            )
            for participants in all_participants
        }
    if not any(tree.n_replies for tree in trees.values()):
        raise no_replies()
    for folder, tree in trees.items():
        if tree.n_replies:
            tree.write(folder)
            sizes = (
                f"{counted(tree.n_replies, 'reply', 'replies')}, {counted(tree.n_evaluations, 'evaluation')}"
            )
            say(f"Wrote {display_path(folder)}: {sizes}.")


@click.command("tree")
@path_argument
@click.option("--suite", metavar="NAME", help="Needed only if the files don't make it plain.")
@note_option
@workspace_option
def import_tree_command(workspace: Workspace, path: Path, suite: str | None, note: str) -> None:
    """Responses/ as recorded tutors, and Evaluations/ as their verdicts."""
    run_import(workspace, lambda study: read_trees(study, path, suite, note))


@click.command("table")
@click.argument("relation")
@out_option("FILE", "exports/<relation>.csv")
@click.option(
    "--format", "form", type=click.Choice(FORMS), help="Default: as the name of --out says, or csv."
)
@click.option("--raw", is_flag=True, help="CSV for programs: no byte-order mark, and no ' before = + - or @.")
@workspace_option
def table_command(workspace: Workspace, relation: str, out: Path | None, form: str | None, raw: bool) -> None:
    """One of the warehouse's relations, such as scores, as CSV or Parquet."""
    form = form or (out.suffix.lower().lstrip(".") if out else "csv")
    if form not in FORMS:
        raise InputError.at("--out: the name must end in .csv or .parquet, unless --format is given.", out)
    path = out or workspace.root / "exports" / f"{relation}.{form}"
    count = export_relation(workspace, relation, path, form, is_raw=raw)
    say(f"Wrote {display_path(path)}: {counted(count, 'row')}.")


def recognise(path: Path) -> str | None:
    return "tree" if tree_roots(path) else None


export_commands = [export_tree_command, table_command]
import_commands = [import_tree_command]
