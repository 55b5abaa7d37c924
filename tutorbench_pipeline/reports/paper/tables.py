"""A leaderboard that is narrow enough for a page: each figure shares a cell with its interval."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.reports.blocks import Field, Figure, Row, Table, table_of
from tutorbench_pipeline.reports.facts import YARDSTICKS, Facts, SuiteFacts
from tutorbench_pipeline.reports.sections.figures import ABSENT, UNSCORED, in_words
from tutorbench_pipeline.reports.sections.leaderboard import is_lower_better, scored_by
from tutorbench_pipeline.warehouse.beside import (
    LEAK_COLUMNS,
    LEAK_KEY,
    SOUND_KEY,
    Beside,
    beside_headline,
    shown,
)
from tutorbench_pipeline.warehouse.partial import PARTIAL, so_far

BLANK = "–"


@dataclass(frozen=True)
class PaperTable:
    name: str
    """For a label or a file."""
    caption: str
    table: Table
    """Every cell is text."""
    notes: Sequence[str]


def figure_text(figure: Figure) -> str:
    """Such as `82.4 [57.0, 96.0]`. A dash between the ends would be misread beside a minus sign."""
    if figure.value is None:
        return BLANK
    interval = "" if figure.low is None else f" [{figure.low:z.1f}, {figure.high:z.1f}]"
    return f"{figure.value:z.1f}{interval}".replace("-", "\N{MINUS SIGN}")


def leaderboard_table(facts: Facts, suite: SuiteFacts, judge: str) -> PaperTable:
    board = suite.board(judge)
    has_gates = any(row["is_gate"] for row in suite.criteria)
    fields = [
        Field("Tutor", "name", _tutor),
        Field("Rank", "word", _rank),
        Field(f"{in_words(board[0]['metric'])} (%)", "figure", _headline),
        *(Field(f"{it.title} (%)", "figure", partial(_beside, it)) for it in beside_headline(board)),
        *([Field("Gates failed", "count", "n_gate_failed")] if has_gates else []),
        Field("Scored", "word", lambda row: f"{row['n_scored']:,} of {row['n_expected']:,}"),
        *(it._replace(is_optional=True) for it in (ABSENT, *UNSCORED)),
    ]
    table = table_of(board, fields)
    rows = [[f"{it:,}" if isinstance(it, int) else it or BLANK for it in row] for row in table.rows]
    notes = list(_notes(suite, judge))
    return PaperTable(
        f"{suite.name}-{judge}", caption(facts, suite, judge), Table(table.columns, rows), notes
    )


def caption(facts: Facts, suite: SuiteFacts, judge: str) -> str:
    size = counted(suite.about["n_cases"], "question")
    return f"{suite.about['title']} ({size}), {scored_by(facts, judge)}"


def caveats(suite: SuiteFacts, judge: str, *, in_chart: bool = False) -> list[str]:
    """The notices that concern this judge, without the marks around commands."""
    # A chart has no corrected figure.
    rows = (row for row in suite.notices if not (in_chart and row["kind"] in ("corrected", "uncorrected")))
    own = (row["message"] for row in rows if row["judge"] in (None, judge))
    return [message.replace("`", "") for message in dict.fromkeys(own)]


def _tutor(row: Row) -> str:
    return f"{row['tutor']} ({row['kind']})" if row["kind"] in YARDSTICKS else str(row["tutor"])


def _rank(row: Row) -> str | None:
    return row["rank"] and f"{row['rank']} {row['tie_group'] or ''}".strip()


def _headline(row: Row) -> str:
    if not row["is_partial"]:
        return figure_text(Figure(row["percent"], row["ci_low"], row["ci_high"], ""))
    figure = Figure(so_far(row), row["ci_low"], row["ci_high"], "")
    return PARTIAL if figure.value is None else f"{PARTIAL}: {figure_text(figure)}"


def _beside(beside: Beside, row: Row) -> str:
    value, low, high = (shown(row, column) for column in beside[1:])
    return figure_text(Figure(value, low, high, ""))


def _notes(suite: SuiteFacts, judge: str) -> Iterator[str]:
    board = suite.board(judge)
    beside = beside_headline(board)
    yield "Brackets hold 95% intervals."
    if is_lower_better(suite, board[0]["metric"]):
        yield "Lower is better."
    if any(row["tie_group"] for row in board):
        yield "Tutors that share a letter can't be told apart."
    if any(row["rank"] is None and row["kind"] != "floor" for row in board):
        yield "A rank needs 90% of replies scored."
    if any(row["is_partial"] for row in board):
        yield "A partial figure rests on under half of the replies, and is no score for the suite."
    if any(row["n_scored"] < row["n_expected"] for row in board):
        yield "Replies that were not scored are left out, and do not count as bad ones."
    if essential := [in_words(row["criterion"]).lower() for row in suite.criteria if row["is_essential"]]:
        yield f"{SOUND_KEY} that applies: {', '.join(essential)}."
    if LEAK_COLUMNS in beside:
        yield f"{LEAK_KEY}. It does not show what a person would learn."
    if any(row["corrected_by"] for row in board):
        yield "A corrected figure adjusts the judge's by that rater's scores for a random sample."
    yield from caveats(suite, judge)
    if suite.about["credit"]:
        yield suite.about["credit"]
