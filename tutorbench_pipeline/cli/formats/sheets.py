"""`export sheet`, `export corrections`, and the imports that read them back."""

from pathlib import Path

import click

from tutorbench_pipeline.cli.formats.common import (
    narrowing_options,
    note_option,
    out_option,
    path_argument,
    run_import,
)
from tutorbench_pipeline.cli.options import Handler, SelectingCommand, workspace_option
from tutorbench_pipeline.cli.printing import say
from tutorbench_pipeline.errors import InputError, counted, display_path
from tutorbench_pipeline.exchange.recording import recording_name
from tutorbench_pipeline.exchange.replies import judged_suites, only_suite
from tutorbench_pipeline.exchange.sheets.content import Sheet, blank_sheet, corrections_sheet, grading_sheet
from tutorbench_pipeline.exchange.sheets.grades import Grader, read_sheet
from tutorbench_pipeline.exchange.sheets.read import has_work, is_sheet
from tutorbench_pipeline.exchange.sheets.row_id import Kind
from tutorbench_pipeline.exchange.sheets.write import write_sheet
from tutorbench_pipeline.study.scope import RunOptions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.workspace import Workspace


def _sample_options(handler: Handler) -> Handler:
    sample = click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Only N, at random.")
    seed = click.option("--seed", default=0, show_default=True, help="One seed gives one order and sample.")
    return sample(seed(handler))


@click.command("sheet", cls=SelectingCommand)
@out_option("FILE", "exports/<suite>-grading.xlsx; a name may also end in .csv")
@click.option("--blank", is_flag=True, help="The questions alone, with room to paste replies in.")
@_sample_options
@narrowing_options
@workspace_option
def export_sheet_command(
    workspace: Workspace,
    run_options: RunOptions,
    out: Path | None,
    blank: bool,
    sample: int | None,
    seed: int,
) -> None:
    """A workbook for a person to grade in, with the tutors hidden."""
    with Study(workspace, run_options) as study:
        participants = only_suite(judged_suites(study))
        sheet = (
            blank_sheet(participants, sample, seed)
            if blank
            else grading_sheet(study, participants, sample, seed)
        )
    path = out or workspace.root / "exports" / f"{participants.name}-{'blank' if blank else 'grading'}.xlsx"
    _save(sheet, path, "--rater NAME" + (" --tutor NAME" if blank else ""))


@click.command("corrections", cls=SelectingCommand)
@click.option("--judge", required=True, metavar="NAME", help="The judge whose scores to show.")
@out_option("FILE", "exports/<suite>-corrections-<judge>.xlsx")
@_sample_options
@narrowing_options
@workspace_option
def export_corrections_command(
    workspace: Workspace, run_options: RunOptions, judge: str, out: Path | None, sample: int | None, seed: int
) -> None:
    """A workbook of a judge's scores, for a person to correct."""
    with Study(workspace, run_options) as study:
        participants = only_suite(judged_suites(study))
        sheet = corrections_sheet(study, participants, judge, sample, seed)
    path = out or workspace.root / "exports" / f"{participants.name}-corrections-{recording_name(judge)}.xlsx"
    _save(sheet, path, "--rater NAME")


@click.command("sheet")
@path_argument
@click.option("--rater", metavar="NAME", help="Who filled it in. Optional for corrections.")
@click.option("--tutor", "--model", metavar="NAME", help="For a blank sheet: whose replies it grades.")
@click.option(
    "--trial", type=click.IntRange(1, 1000), default=1, metavar="N", help="With --tutor. Default: 1."
)
@note_option
@workspace_option
def import_sheet_command(
    workspace: Workspace, path: Path, rater: str | None, tutor: str | None, trial: int, note: str
) -> None:
    """A grading sheet or a sheet of corrections, as .xlsx or CSV."""
    _import(workspace, path, Grader(rater, note, tutor, trial))


@click.command("corrections")
@path_argument
@click.option("--rater", metavar="NAME", help="Who made the corrections.")
@note_option
@workspace_option
def import_corrections_command(workspace: Workspace, path: Path, rater: str | None, note: str) -> None:
    """A sheet of corrections, which become the judge hybrid-<judge>."""
    _import(workspace, path, Grader(rater, note))


def recognise(path: Path) -> str | None:
    return "sheet" if is_sheet(path) else None


def _import(workspace: Workspace, path: Path, grader: Grader) -> None:
    run_import(workspace, lambda study: read_sheet(study, path, grader))


def _save(sheet: Sheet, path: Path, options: str) -> None:
    if has_work(path):
        raise InputError.at(
            "someone has worked in this sheet. Move it, or give another name with --out.", path
        )
    write_sheet(sheet, path)
    n_scores = sum(len(block.lines) for block in sheet.blocks)
    unit = ("question", "questions") if sheet.kind == Kind.BLANK else ("reply", "replies")
    say(f"Wrote {display_path(path)}: {counted(len(sheet.blocks), *unit)}, {counted(n_scores, 'score')}.")
    say(f"When it is filled in, run `tutorbench import sheet {display_path(path)} {options}`.")


export_commands = [export_sheet_command, export_corrections_command]
import_commands = [import_sheet_command, import_corrections_command]
