"""`new-suite`."""

from pathlib import Path

import click

from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import print_table, say
from tutorbench_pipeline.errors import counted, display_path
from tutorbench_pipeline.exchange.new_suite import EMBEDDED, NewSuite, create_suite
from tutorbench_pipeline.workspace import Workspace

_SEEN_BY = {
    **dict.fromkeys(
        ("student_message", "conversation", "history", "problem", "code", "images"), "tutors, judges"
    ),
    **dict.fromkeys(("evaluator_notes", "criteria"), "judges"),
    "variables": "templates",
}
_MOST_ROWS_NAMED = 20


@click.command("new-suite")
@click.argument("name")
@click.option(
    "--from",
    "table",
    type=click.Path(path_type=Path),
    metavar="TABLE",
    help="XLSX, CSV or JSON Lines, with a question a row.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=HEADING",
    help="Which column fills a field, in place of the guess.",
)
@workspace_option
def new_suite_command(workspace: Workspace, name: str, table: Path | None, columns: tuple[str, ...]) -> None:
    """Create a suite that runs, with a starter rubric and prompt to edit."""
    if columns and not (table and all("=" in it for it in columns)):
        raise click.UsageError('Give --column with --from, as in --column "student_message=What they asked".')
    given = {field.strip(): heading.strip() for field, _, heading in (it.partition("=") for it in columns)}
    new, folder = create_suite(workspace, name, table, given), workspace.suites_dir / name
    say(f"Created {display_path(folder)}, with {counted(new.n_cases, 'question')}.")
    if table:
        _print_columns(new, table)
    say("\nRead rubric.yaml and prompts/default.txt there, and make them yours. Then try it:")
    say(f"  tutorbench run --suite {name} --model PROVIDER/MODEL --judge PROVIDER/MODEL --limit 2")
    say("To have a plain `tutorbench run` cover it, add it to any list of `suites` in models.yaml.")


def _print_columns(new: NewSuite, table: Path) -> None:
    say(f"It reads its own copy of {table.name}. Confirm these columns, or correct them in its suite.yaml:\n")
    rows = []
    for field, heading in new.columns.items():
        first = next((str(it) for row in new.rows if (it := row.values.get(heading))), "")
        example = " ".join(first.split())
        rows.append(
            [
                heading,
                field,
                _SEEN_BY.get(field.partition(".")[0], ""),
                example[:40] + "…" * (len(example) > 40),
            ]
        )
    print_table(["Column", "Field", "Sent to", "For example"], rows)
    if new.unused:
        say(f"\nNot used: {', '.join(new.unused)}.", "yellow")
    if new.skipped:
        numbers = ", ".join(str(row.number) for row in new.skipped[:_MOST_ROWS_NAMED])
        say(
            f"Left out {counted(len(new.skipped), 'row')} with no message from the student: {numbers}.",
            "yellow",
        )
    if new.n_embedded:
        say(
            f"Pictures embedded in the workbook are not read. Copies are in the suite's {EMBEDDED}/ folder. "
            "To show one, write its file's name in its question's row, in a column that fills `images`.",
            "yellow",
        )
