"""Which charts a paper can have: those of the page, each with what is missing from it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tutorbench_pipeline.reports.blocks import Bars, Row, Scatter
from tutorbench_pipeline.reports.facts import YARDSTICKS, Facts, SuiteFacts
from tutorbench_pipeline.reports.paper.svg import bars_svg, scatter_svg
from tutorbench_pipeline.reports.paper.tables import caption, caveats
from tutorbench_pipeline.reports.sections.leaderboard import leaderboard
from tutorbench_pipeline.reports.sections.skills import skills
from tutorbench_pipeline.reports.sections.tradeoffs import tradeoffs
from tutorbench_pipeline.warehouse.partial import has_score

Chart = tuple[str, str]
"""A name, and the SVG."""


def charts(facts: Facts, boards: Sequence[tuple[SuiteFacts, str]]) -> Iterator[Chart]:
    for suite, judge in boards:
        heading, board = caption(facts, suite, judge), suite.board(judge)
        for block in leaderboard(facts, suite, judge):
            if isinstance(block, Bars):
                notes = [*_undrawn(board, block.labels), *caveats(suite, judge, in_chart=True)]
                yield f"{suite.name}-{judge}", bars_svg(block, heading, notes)
        for chart in tradeoffs(suite, judge):
            if isinstance(chart, Scatter):
                tutors = [row for row in board if row["kind"] not in YARDSTICKS]
                notes = [
                    *_undrawn([row for row in tutors if not has_score(row)], []),
                    *_undrawn(filter(has_score, tutors), [it.label for it in chart.points], chart.x_title),
                    *caveats(suite, judge, in_chart=True),
                ]
                against = "-".join(re.findall(r"\w+", chart.x_title.lower()))
                yield f"{suite.name}-{judge}-{against}", scatter_svg(chart, heading, notes)
    if any(suite.about["skill"] for suite, _ in boards):
        for block in skills(facts):
            if isinstance(block, Bars):
                yield "skills", bars_svg(block, "Skills", list(_undrawn(facts.skill_summary, block.labels)))


def _undrawn(rows: Iterable[Row], drawn: Sequence[str], lacking: str = "") -> Iterator[str]:
    if names := dict.fromkeys(row["tutor"] for row in rows if row["tutor"] not in drawn):
        reason = f'"{lacking}" is unknown' if lacking else "too few replies are scored"
        yield f"Not drawn, since {reason}: {', '.join(names)}."
