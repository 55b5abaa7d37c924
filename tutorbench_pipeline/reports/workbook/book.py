"""Which sheets a suite's workbook has, and in what order."""

from base64 import b64decode
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

import xlsxwriter

from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.image_sheet import add_image_tab
from tutorbench_pipeline.reports.blocks import Block, Column, Scatter, Table, Text
from tutorbench_pipeline.reports.case_texts import CaseTexts
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts
from tutorbench_pipeline.reports.sections import breakdowns, leaderboard, method
from tutorbench_pipeline.reports.sections.agreement import agreement
from tutorbench_pipeline.reports.sections.skills import skills
from tutorbench_pipeline.reports.sections.tradeoffs import tradeoffs
from tutorbench_pipeline.reports.workbook.block_sheet import write_blocks
from tutorbench_pipeline.reports.workbook.charts import ChartData
from tutorbench_pipeline.reports.workbook.listings import common_task, long_sheets
from tutorbench_pipeline.reports.workbook.long_sheets import save_with_rows, set_up
from tutorbench_pipeline.reports.workbook.styles import Styles

_IMAGES = """
    SELECT case_id, name, data_url FROM (
        SELECT suite, case_id, position, unnest(images->>'$[*].name') AS name,
            unnest(images->>'$[*].hash') AS hash
        FROM cases WHERE suite = {}
    ) JOIN images USING (suite, hash) ORDER BY position, name"""


def write_workbook(facts: Facts, texts: CaseTexts, path: Path) -> None:
    suite, outline = texts.suite, BytesIO()
    with xlsxwriter.Workbook(outline, {"in_memory": True}) as book:
        book.set_properties({"title": suite.name, "comments": f"Published {method.published(facts)}"})
        styles, charts = Styles(book), ChartData(book)
        for title, blocks in _summary_sheets(facts, suite).items():
            write_blocks(book, styles, charts, title, blocks)
        by_part = {set_up(book, styles, sheet): sheet for sheet in long_sheets(texts.reader, suite)}
        add_image_tab(book, _images(texts))
        write_blocks(book, styles, charts, "Rubric", method.rubric(suite))
        write_blocks(book, styles, charts, "Prompts", _prompts(texts))
        write_blocks(book, styles, charts, "Settings", method.settings(facts, suite))
        charts.write()
    with replacing(path) as draft:
        save_with_rows(outline, by_part, texts, draft)


def _prompts(texts: CaseTexts) -> Iterator[Block]:
    yield from method.prompts(texts.suite)
    if task := common_task(texts.reader, texts.suite):
        yield Table([Column("The task of every question", "prose")], [[task]])


def _images(texts: CaseTexts) -> Iterator[tuple[str, bytes]]:
    for case_id, name, url in texts.reader.table(_IMAGES, texts.suite.name)[1]:
        yield f"{case_id}: {name}", b64decode(url.partition(",")[2])


def _summary_sheets(facts: Facts, suite: SuiteFacts) -> dict[str, Iterable[Block | Scatter]]:
    judges = suite.judges
    return {
        "Leaderboard": _front_sheet(facts, suite),
        "Skills": skills(facts) if suite.about["skill"] else (),
        "Gates": (block for judge in judges for block in breakdowns.gates(suite, judge)),
        "By criterion": (block for judge in judges for block in breakdowns.by_criterion(suite, judge)),
        "By question type": (it for judge in judges for it in breakdowns.by_case_field(suite, judge, "type")),
        "By category": (it for judge in judges for it in breakdowns.by_case_field(suite, judge, "category")),
        "By tag": (block for judge in judges for block in breakdowns.by_tag(suite, judge)),
        "Trade-offs": (block for judge in judges for block in _tradeoffs(suite, judge)),
        "Judge agreement": agreement(suite),
    }


def _tradeoffs(suite: SuiteFacts, judge: str) -> Iterator[Block | Scatter]:
    """The page shows one judge at a time, so its headings name none."""
    for block in tradeoffs(suite, judge):
        if isinstance(block, Text) and block.style == "heading":
            block = Text("heading", f"{block.text}, scored by {judge}")
        yield block


def _front_sheet(facts: Facts, suite: SuiteFacts) -> Iterator[Block]:
    yield from leaderboard.introduction(suite)
    for judge in suite.judges:
        yield from leaderboard.leaderboard(facts, suite, judge)
        yield from leaderboard.other_metrics(suite, judge)
    yield from leaderboard.judges_side_by_side(suite)
    yield from leaderboard.reading_notes(facts, suite)
