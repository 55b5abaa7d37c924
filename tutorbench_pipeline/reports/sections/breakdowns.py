"""One judge's results by criterion, question type, category, tag and gate."""

from collections.abc import Iterable, Iterator, Sequence

from tutorbench_pipeline.files.text import natural_order
from tutorbench_pipeline.reports.blocks import Block, Field, Link, Row, Text, table_of
from tutorbench_pipeline.reports.facts import MAX_COLUMNS, SuiteFacts, grouped, judged_by
from tutorbench_pipeline.reports.sections.figures import (
    ABSENT,
    COUNTS,
    INTERVAL,
    TUTOR,
    UNSCORED,
    figure_of,
    heat_map,
    in_words,
)

_MAX_TAG_VALUES = 100
_CELL_KEY = "then its 95% interval, then how many replies were scored. Darker is higher."


def by_criterion(suite: SuiteFacts, judge: str) -> Iterator[Block]:
    rows = [row for row in judged_by(judge, suite.by_criterion) if not row["is_gate"]]
    if not rows:
        return
    present = {row["criterion"] for row in rows}
    columns = [row["criterion"] for row in suite.main_criteria if row["criterion"] in present]
    is_top = suite.about["total_method"] == "top_label"
    share = "replies that got the top score" if is_top else "possible points earned"
    yield Text("heading", f"By criterion, scored by {judge}")
    if columns:
        yield Text("note", f"Each cell gives the percentage of {share}, {_CELL_KEY}")
    if unshown := len(present) - len(columns):
        yield Text(
            "note", f"Criteria that belong to particular questions ({unshown:,}) are listed one by one."
        )
    order = [row["criterion"] for row in suite.criteria]
    yield from _breakdown(suite.board(judge), rows, "criterion", order, columns, {})


def by_case_field(suite: SuiteFacts, judge: str, field: str) -> Iterator[Block]:
    """`field` is `type` or `category`."""
    rows = judged_by(judge, suite.by_type if field == "type" else suite.by_category)
    if rows:
        yield Text("heading", f"By question {field}, scored by {judge}")
        yield from _totals(suite.board(judge), rows, field, list(grouped(rows, field)), {})


def by_tag(suite: SuiteFacts, judge: str) -> Iterator[Block]:
    for tag, rows in sorted(grouped(judged_by(judge, suite.by_tag), "tag").items()):
        values = sorted(grouped(rows, "value"), key=natural_order)
        yield Text("heading", f"By {in_words(tag).lower()}, scored by {judge}")
        if len(values) > _MAX_TAG_VALUES:
            yield Text("note", f"This tag has {len(values):,} values. The table tag_summary lists them.")
        else:
            yield from _totals(suite.board(judge), rows, "value", values, {"tag": tag})


def _totals(
    board: Sequence[Row], rows: Sequence[Row], field: str, values: Sequence[str], within: Link
) -> Iterator[Block]:
    columns = values if len(values) <= MAX_COLUMNS else []
    if columns:
        yield Text("note", f"Each cell gives the replies' mean total as a percentage, {_CELL_KEY}")
    else:
        yield Text("note", f"There are {len(values):,}, too many for a heat map, so they are listed.")
    yield from _breakdown(board, rows, field, values, columns, within)


def _breakdown(
    board: Sequence[Row],
    rows: Sequence[Row],
    field: str,
    order: Sequence[str],
    columns: Sequence[str],
    within: Link,
) -> Iterator[Block]:
    tutors = [row["tutor"] for row in board]
    if columns:
        figures = {(row["tutor"], row[field]): figure_of(row) for row in rows}
        links = {name: {**within, field: name} for name in columns}
        yield heat_map(tutors, {name: in_words(name) for name in columns}, figures, links)
    fields = [
        TUTOR,
        Field(in_words(field), "name", field),
        Field("Score (%)", "headline", "percent", link={}),
    ]
    yield table_of(
        _in_order(rows, field, order, tutors),
        [*fields, *INTERVAL, *COUNTS],
        folded=f"List every {field}",
        link=lambda row: {**within, "tutor": row["tutor"], field: row[field]},
    )


def gates(suite: SuiteFacts, judge: str) -> Iterator[Block]:
    rows = [row for row in judged_by(judge, suite.by_criterion) if row["is_gate"]]
    if not rows:
        return
    board = suite.board(judge)
    expected = Field("Expected", "count", "n_expected")
    yield Text("heading", f"Gates, checked by {judge}")
    yield Text(
        "note",
        "A gate passes or fails, and is never averaged into a score. An absent reply is not a failure, "
        "but a dialogue that failed a gate before it broke off counts as both failed and absent.",
    )
    overall = [
        Field("Passed all", "count", "n_gate_passed", link={"outcome": "passed"}),
        Field("Failed any", "failures", "n_gate_failed", link={"outcome": "gate"}),
    ]
    yield table_of(board, [TUTOR, *overall, ABSENT, expected], link=lambda row: {"tutor": row["tutor"]})
    outcomes = {(row["tutor"], row["criterion"]): row for row in judged_by(judge, suite.gates)}
    unasked = {"n_passed": 0, "n_minor": 0, "n_failed": 0}
    counted = [{**row, **outcomes.get((row["tutor"], row["criterion"]), unasked)} for row in rows]
    order = [row["criterion"] for row in suite.criteria]
    each = [
        Field("Passed", "count", "n_passed", link={"outcome": "passed"}),
        Field("Of those, lost points", "count", "n_minor", is_optional=True, link={"outcome": "minor"}),
        Field("Failed", "failures", "n_failed", link={"outcome": "gate"}),
        ABSENT,
    ]
    yield table_of(
        _in_order(counted, "criterion", order, [row["tutor"] for row in board]),
        [TUTOR, Field("Gate", "name", "criterion"), *each, *UNSCORED, expected],
        folded="List every gate" if len(rows) > MAX_COLUMNS else "",
        link=lambda row: {"tutor": row["tutor"], "criterion": row["criterion"]},
    )


def _in_order(rows: Iterable[Row], field: str, values: Sequence[str], tutors: Sequence[str]) -> list[Row]:
    value_places = {value: place for place, value in enumerate(values)}
    tutor_places = {tutor: place for place, tutor in enumerate(tutors)}
    return sorted(rows, key=lambda row: (value_places[row[field]], tutor_places[row["tutor"]]))
