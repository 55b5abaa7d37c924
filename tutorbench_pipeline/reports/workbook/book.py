"""Which sheets a suite's workbook has, and in what order."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.reports.blocks import Block
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts
from tutorbench_pipeline.reports.sections import breakdowns, leaderboard, method
from tutorbench_pipeline.reports.sections.agreement import agreement
from tutorbench_pipeline.reports.sections.skills import skills
from tutorbench_pipeline.reports.workbook import listings
from tutorbench_pipeline.reports.workbook.block_sheet import write_blocks
from tutorbench_pipeline.reports.workbook.charts import ChartData
from tutorbench_pipeline.reports.workbook.styles import Styles
from tutorbench_pipeline.warehouse.reader import Reader


def write_workbook(reader: Reader, facts: Facts, suite: SuiteFacts, path: Path) -> None:
    with _new_book(path) as book:
        book.set_properties({"title": suite.name, "comments": f"Published {method.published(facts)}"})
        styles, charts = Styles(book), ChartData(book)
        for title, blocks in _summary_sheets(facts, suite).items():
            write_blocks(book, styles, charts, title, blocks)
        listings.write_replies(book, styles, reader, suite)
        listings.write_transcripts(book, styles, reader, suite)
        listings.write_questions(book, styles, reader, suite)
        write_blocks(book, styles, charts, "Rubric", method.rubric(suite))
        write_blocks(book, styles, charts, "Settings", method.settings(facts, suite))
        charts.write()


def _summary_sheets(facts: Facts, suite: SuiteFacts) -> dict[str, Iterable[Block]]:
    judges = suite.judges
    return {
        "Leaderboard": _front_sheet(facts, suite),
        "Skills": skills(facts) if suite.about["skill"] else (),
        "Gates": (block for judge in judges for block in breakdowns.gates(suite, judge)),
        "By criterion": (block for judge in judges for block in breakdowns.by_criterion(suite, judge)),
        "By question type": (it for judge in judges for it in breakdowns.by_case_field(suite, judge, "type")),
        "By category": (it for judge in judges for it in breakdowns.by_case_field(suite, judge, "category")),
        "Judge agreement": agreement(suite),
    }


def _front_sheet(facts: Facts, suite: SuiteFacts) -> Iterator[Block]:
    yield from leaderboard.introduction(suite)
    yield from leaderboard.judges_side_by_side(suite)
    for judge in suite.judges:
        yield from leaderboard.leaderboard(facts, suite, judge)
        yield from leaderboard.other_metrics(suite, judge)
    yield from leaderboard.reading_notes(facts, suite)


@contextmanager
def _new_book(path: Path) -> Iterator[Any]:
    # XlsxWriter leaves its scratch files behind when it fails, so they get a folder that is always removed.
    with (
        replacing(path) as draft,
        tempfile.TemporaryDirectory(prefix=".sheets-", dir=path.parent) as scratch,
    ):
        book = xlsxwriter.Workbook(draft, {"constant_memory": True, "tmpdir": scratch})
        try:
            yield book
            book.close()
        except FileCreateError as error:
            cause = error.args[0]
            raise cause if isinstance(cause, OSError) else OSError(str(error)) from None
        finally:
            for sheet in book.worksheets():
                with suppress(OSError):
                    sheet.row_data_fh.close()
