"""Builds every report from the published warehouse."""

from pathlib import Path

import xlsxwriter

from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.warehouse.reader import Reader, read_warehouse
from tutorbench_pipeline.warehouse.stamps import publishing, write_stamp
from tutorbench_pipeline.workspace import Workspace


def build_reports(workspace: Workspace) -> list[Path]:
    with publishing(workspace), read_warehouse(workspace) as reader:
        [publication] = reader.rows("SELECT fingerprint FROM publication")
        files: list[Path] = []
        for row in reader.rows("SELECT suite FROM suites"):
            files.append(workspace.workbook_file(row["suite"]))
            _write_workbook(reader, row["suite"], files[-1])
        write_stamp(workspace, "reports", publication["fingerprint"], files)
    return files


def _write_workbook(reader: Reader, suite: str, path: Path) -> None:
    options = {"strings_to_formulas": False, "strings_to_urls": False}
    with replacing(path) as draft, xlsxwriter.Workbook(draft, options) as book:
        for title, table in (("Leaderboard", "leaderboard"), ("Replies", "responses")):
            sheet = book.add_worksheet(title)
            names, rows = reader.table(f"FROM {table} WHERE suite = {{}}", suite)
            for number, row in enumerate([names, *rows]):
                sheet.write_row(number, 0, row)
