"""The figures that the page shows first, as plain data for its scripts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from tutorbench_pipeline.reports.blocks import Block, Column, Scatter, Table, Text
from tutorbench_pipeline.reports.facts import YARDSTICKS, Facts, SuiteFacts, grouped, judged_by
from tutorbench_pipeline.reports.sections import breakdowns, leaderboard, method
from tutorbench_pipeline.reports.sections.agreement import agreement, between_judges
from tutorbench_pipeline.reports.sections.history import history
from tutorbench_pipeline.reports.sections.overview import n_unasked, overview
from tutorbench_pipeline.reports.sections.skills import skills
from tutorbench_pipeline.reports.sections.tradeoffs import tradeoffs
from tutorbench_pipeline.warehouse.directions import LOWER_IS_BETTER

_UNMEASURED = (
    "Nobody has rated these replies blind, so how far the judge agrees with people is unknown. "
    "To find out, export a grading sheet, fill it in and import it."
)


def page_summary(facts: Facts) -> dict[str, Any]:
    return {
        "published": method.published(facts),
        "overview": _plain(overview(facts)),
        "skills": _plain(skills(facts)) if facts.skill_summary else None,
        "suites": [_suite(facts, suite) for suite in facts.suites],
    }


def _suite(facts: Facts, suite: SuiteFacts) -> dict[str, Any]:
    closing = chain(
        leaderboard.judges_side_by_side(suite),
        between_judges(suite),
        _agreement(facts, suite),
        leaderboard.reading_notes(facts, suite),
    )
    return {
        "name": suite.name,
        "title": suite.title,
        "skill": suite.about["skill"],
        "nCases": suite.about["n_cases"],
        "judges": [_under_judge(facts, suite, judge) for judge in suite.judges],
        "closing": _plain(closing),
        "method": _plain(chain(method.rubric(suite), method.settings(facts, suite), method.prompts(suite))),
        "criteria": [
            # Questions may word a criterion of their own differently, and each shows its wording.
            [row["criterion"], row["description"] if row["is_shared"] else None, row["is_gate"]]
            for row in suite.criteria
        ],
    }


def _under_judge(facts: Facts, suite: SuiteFacts, judge: str) -> dict[str, Any]:
    board = suite.board(judge)
    results: list[Iterable[Block | Scatter]] = [
        leaderboard.leaderboard(facts, suite, judge),
        breakdowns.gates(suite, judge),
        leaderboard.other_metrics(suite, judge),
        breakdowns.by_criterion(suite, judge),
    ]
    if all(row["percent"] is None for row in board):
        # Until someone scores the teaching, the gates are all that there is to see.
        results.insert(0, results.pop(1))
    for field, rows in (("type", suite.by_type), ("category", suite.by_category)):
        if len({row[field] for row in rows}) > 1:
            results.append(breakdowns.by_case_field(suite, judge, field))
    results += [breakdowns.by_tag(suite, judge), tradeoffs(suite, judge), history(suite, judge)]
    return {
        "name": judge,
        "tutors": [
            {
                "name": row["tutor"],
                "isYardstick": row["kind"] in YARDSTICKS,
                "nUnasked": n_unasked(suite, row),
            }
            for row in board
        ],
        "metrics": _metrics(suite, judge),
        # The page has its own title.
        "introduction": _plain(leaderboard.introduction(suite, judge))[1:],
        "results": _plain(chain(*results)),
    }


def _metrics(suite: SuiteFacts, judge: str) -> list[dict[str, Any]]:
    """The headline first."""
    rows = sorted(judged_by(judge, suite.metrics), key=lambda row: not row["is_headline"])
    return [
        {
            "name": name,
            "isLowerBetter": row["kind"] in LOWER_IS_BETTER,
            "isTotal": (name, row["kind"], row["criterion"]) == ("score", "mean", None),
        }
        for name, [row, *_] in grouped(rows, "metric").items()
    ]


def _agreement(facts: Facts, suite: SuiteFacts) -> Iterator[Block]:
    yield from agreement(suite)
    if not suite.agreement and any(facts.judges[it]["kind"] in ("model", "external") for it in suite.judges):
        yield Text("heading", "Judge agreement")
        yield Text("body", _UNMEASURED)


def _plain(blocks: Iterable[Block | Scatter]) -> list[dict[str, Any]]:
    narrowed = (_with_joined_intervals(it) if isinstance(it, Table) else it for it in blocks)
    return [{"block": type(block).__name__, **vars(block)} for block in narrowed]


def _with_joined_intervals(table: Table) -> Table:
    """A spreadsheet wants a number in each cell, but on the page both ends share a column, to save width."""
    lows = [
        index
        for index, it in enumerate(table.columns)
        if it.title.endswith("95% low") and it.kind == "percent"
    ]
    if not lows:
        return table
    columns, links, rows = list(table.columns), list(table.column_links), [list(row) for row in table.rows]
    for index in reversed(lows):
        ends = slice(index, index + 2)
        columns[ends], links[ends] = [Column("95% interval", "word")], [None]
        for row in rows:
            low, high = row[ends]
            row[ends] = [None if low is None else f"{low:.1f}{' to ' if low < 0 else '–'}{high:.1f}"]
    return replace(table, columns=columns, rows=rows, column_links=links)
