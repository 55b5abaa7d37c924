"""The figures that the page shows first, as plain data for its scripts."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from tutorbench_pipeline.reports.blocks import Block, Text
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts
from tutorbench_pipeline.reports.sections import breakdowns, leaderboard, method
from tutorbench_pipeline.reports.sections.agreement import agreement
from tutorbench_pipeline.reports.sections.figures import figure_of, in_words
from tutorbench_pipeline.reports.sections.skills import skills
from tutorbench_pipeline.warehouse.partial import has_score

_UNMEASURED = (
    "Nobody has rated these replies blind, so how far the judge agrees with people is unknown. "
    "To find out, export a grading sheet, fill it in and import it."
)


def page_summary(facts: Facts) -> dict[str, Any]:
    return {
        "published": method.published(facts),
        "notices": _plain(Text("notice", f"{row['suite']}: {row['message']}") for row in facts.unavailable),
        "skills": _plain(skills(facts)) if facts.skill_summary else None,
        "suites": [_suite(facts, suite) for suite in facts.suites],
    }


def _suite(facts: Facts, suite: SuiteFacts) -> dict[str, Any]:
    closing = chain(
        leaderboard.judges_side_by_side(suite),
        _agreement(facts, suite),
        leaderboard.reading_notes(facts, suite),
    )
    return {
        "name": suite.name,
        "title": suite.about["title"],
        "skill": suite.about["skill"],
        "introduction": _plain(leaderboard.introduction(suite)),
        "judges": [_under_judge(facts, suite, judge) for judge in suite.judges],
        "closing": _plain(closing),
        "method": _plain(chain(method.rubric(suite), method.settings(facts, suite))),
        "criteria": [[row["criterion"], row["description"], row["is_gate"]] for row in suite.criteria],
    }


def _under_judge(facts: Facts, suite: SuiteFacts, judge: str) -> dict[str, Any]:
    board = suite.board(judge)
    results = [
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
    results.append(breakdowns.by_tag(suite, judge))
    answered = {row["tutor"]: row["n_answered"] for row in suite.usage}
    return {
        "name": judge,
        "metric": f"{in_words(board[0]['metric'])} (%)",
        "tutors": [row["tutor"] for row in board],
        "results": _plain(chain(*results)),
        "tradeoffs": [
            {
                "tutor": row["tutor"],
                "figure": figure_of(row),
                "cost": row["cost_usd"] and 1000 * row["cost_usd"] / answered[row["tutor"]],
                "latency": method.latency_s(row),
            }
            for row in board
            if has_score(row) and row["kind"] not in leaderboard.YARDSTICKS
        ],
    }


def _agreement(facts: Facts, suite: SuiteFacts) -> Iterator[Block]:
    yield from agreement(suite)
    if not suite.agreement and any(facts.judges[it]["kind"] in ("model", "external") for it in suite.judges):
        yield Text("heading", "Judge agreement")
        yield Text("body", _UNMEASURED)


def _plain(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return [{"block": type(block).__name__, **vars(block)} for block in blocks]
