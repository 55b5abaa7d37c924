"""`export leaderboard` and `export charts`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from tutorbench_pipeline.cli.formats.common import out_option, published_suites, suite_option
from tutorbench_pipeline.cli.options import workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import InputError, counted, display_path, unknown
from tutorbench_pipeline.exchange.recording import recording_name
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts, read_facts
from tutorbench_pipeline.reports.paper.charts import charts
from tutorbench_pipeline.reports.paper.markup import latex, markdown
from tutorbench_pipeline.reports.paper.tables import leaderboard_table
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

_SUFFIXES = {"markdown": ".md", "latex": ".tex"}
_judge_option = click.option("--judge", "judges", multiple=True, metavar="NAME", help="Only this judge's.")


@click.command("leaderboard")
@out_option("FILE", "exports/leaderboard.md and exports/leaderboard.tex")
@click.option("--format", "form", type=click.Choice(list(_SUFFIXES)), help="Default: as --out says, or both.")
@suite_option
@_judge_option
@workspace_option
def export_leaderboard_command(
    workspace: Workspace, out: Path | None, form: str | None, suites: tuple[str, ...], judges: tuple[str, ...]
) -> None:
    """A Markdown or LaTeX table for each suite and judge."""
    forms = [form] if form else [it for it, end in _SUFFIXES.items() if not out or out.suffix.lower() == end]
    if not forms:
        raise InputError.at("--out: the name must end in .md or .tex, unless --format is given.", out)
    facts, boards = _boards(workspace, suites, judges)
    tables = [leaderboard_table(facts, suite, judge) for suite, judge in boards]
    for it in forms:
        path = out or workspace.root / "exports" / f"leaderboard{_SUFFIXES[it]}"
        write_text(path, latex(tables) if it == "latex" else markdown(tables))
        say(f"Wrote {display_path(path)}: {counted(len(tables), 'table')}.")


@click.command("charts")
@out_option("DIR", "exports/charts")
@suite_option
@_judge_option
@workspace_option
def export_charts_command(
    workspace: Workspace, out: Path | None, suites: tuple[str, ...], judges: tuple[str, ...]
) -> None:
    """The report's charts as SVG, with their intervals."""
    folder, taken = out or workspace.root / "exports" / "charts", Counter[str]()
    for name, svg in charts(*_boards(workspace, suites, judges)):
        stem = recording_name(name)
        # Two judges' names can make one file name, more so where case is ignored.
        taken[stem.casefold()] += 1
        path = folder / (f"{stem}-{count}.svg" if (count := taken[stem.casefold()]) > 1 else f"{stem}.svg")
        write_text(path, svg)
        say(f"Wrote {display_path(path)}.")
    if not taken:
        raise InputError.at("no tutor has half of its replies scored, so there is no chart. Finish the run.")


def _boards(
    workspace: Workspace, patterns: Sequence[str], judges: Sequence[str]
) -> tuple[Facts, list[tuple[SuiteFacts, str]]]:
    names = published_suites(workspace, patterns)
    with read_warehouse(workspace, threads=1) as reader:
        facts = read_facts(reader)
    boards = [(suite, judge) for suite in facts.suites if suite.name in names for judge in suite.judges]
    known = {judge for _, judge in boards}
    if strangers := set(judges) - known:
        raise InputError.at(f"--judge: {unknown('judge', min(strangers), known)}")
    return facts, [(suite, judge) for suite, judge in boards if judge in (judges or known)]


export_commands = [export_leaderboard_command, export_charts_command]
