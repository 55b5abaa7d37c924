"""The headline figure against what it costs: leaks, money and time."""

from collections.abc import Callable, Iterator
from functools import partial

from tutorbench_pipeline.reports.blocks import Point, Row, Scatter, Text
from tutorbench_pipeline.reports.facts import YARDSTICKS, SuiteFacts, judged_by
from tutorbench_pipeline.reports.sections.figures import figure_of, headline_link, in_words, listed
from tutorbench_pipeline.reports.sections.leaderboard import cost_per_hundred, is_lower_better
from tutorbench_pipeline.reports.sections.method import latency_s
from tutorbench_pipeline.warehouse.partial import has_score


def tradeoffs(suite: SuiteFacts, judge: str) -> Iterator[Text | Scatter]:
    scored = [row for row in suite.board(judge) if has_score(row)]
    # Not the clean gain, which is already net of leaks.
    gains = {
        row["tutor"]: {**row, "percent": row["value"]}
        for row in judged_by(judge, suite.metrics)
        if row["kind"] == "gain" and row["value"] is not None
    }
    leaking: list[Row] = [
        {**row, **gains[row["tutor"]]}
        for row in scored
        if row["tutor"] in gains and row["leak_rate"] is not None
    ]
    if leaking:
        yield Text("heading", "Gain against leak rate")
        yield Text("note", "The top left is best: the student gains without being told the answer.")
        yield from _chart(
            suite, leaking, "Dialogues that leaked the answer (%)", lambda row: row["leak_rate"], ""
        )
    tutors = [row for row in scored if row["kind"] not in YARDSTICKS]
    cost = partial(cost_per_hundred, suite)
    if len(tutors) > 1 and any(cost(row) or latency_s(row) for row in tutors):
        yield Text("heading", "Score against cost and latency")
        yield from _chart(suite, tutors, "US dollars per 100 replies", cost, "The price is unknown")
        yield from _chart(suite, tutors, "Median seconds per reply", latency_s, "No latency was recorded")


def _chart(
    suite: SuiteFacts, rows: list[Row], title: str, x_of: Callable[[Row], float | None], unknown: str
) -> Iterator[Text | Scatter]:
    points = [
        Point(row["tutor"], x, figure_of(row), headline_link(row))
        for row in rows
        if (x := x_of(row)) is not None
    ]
    if points:
        direction = "; lower is better" if is_lower_better(suite, rows[0]["metric"]) else ""
        yield Scatter(title, f"{in_words(rows[0]['metric'])} (%{direction})", points)
    if others := [row["tutor"] for row in rows if x_of(row) is None]:
        yield Text("note", f"{unknown} for {listed(others)}.")
