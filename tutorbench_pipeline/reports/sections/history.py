"""How a suite's headline figures have moved."""

from collections.abc import Iterator

from tutorbench_pipeline.reports.blocks import Block, Row, Text
from tutorbench_pipeline.reports.facts import SuiteFacts, judged_by
from tutorbench_pipeline.reports.sections.figures import heat_map, in_words
from tutorbench_pipeline.reports.sections.leaderboard import headline_figure

_MAX_PUBLICATIONS = 8


def history(suite: SuiteFacts, judge: str) -> Iterator[Block]:
    tutors = [row["tutor"] for row in suite.board(judge) if row["kind"] != "floor"]
    boards: dict[str, list[Row]] = {}
    for row in judged_by(judge, suite.history):
        if row["tutor"] in tutors:
            boards.setdefault(str(row["published_at"]), []).append(row)
    # The suite is also published when only another judge's figures change.
    changes: dict[str, list[Row]] = {}
    before = None
    for moment, board in boards.items():
        figures = {(row["tutor"], row["metric"], row["percent"], row["n_scored"]) for row in board}
        if figures != before:
            changes[moment], before = board, figures
    if len(changes) < 2:
        return
    shown = dict(list(changes.items())[-_MAX_PUBLICATIONS:])
    yield Text("heading", f"History, scored by {judge}")
    yield Text(
        "note",
        f"The headline figure the last {len(shown)} times that it changed, oldest first. "
        "Figures under different rubrics, or on different questions, are not comparable.",
    )
    yield heat_map(
        tutors,
        {moment: _title(board[0]) for moment, board in shown.items()},
        {(row["tutor"], moment): headline_figure(suite, row) for moment in shown for row in shown[moment]},
        {},
    )


def _title(row: Row) -> str:
    measure = f"{in_words(row['metric'])}, rubric {row['rubric_version']}"
    return f"{row['published_at']:%Y-%m-%d %H:%M} UTC\n{measure}"
