"""A suite's headline figures, and what a reader needs in order to weigh them."""

from collections.abc import Iterator, Sequence
from functools import partial

from tutorbench_pipeline.reports.blocks import Bars, Block, Field, Figure, Row, Series, Text, table_of
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts, judged_by
from tutorbench_pipeline.reports.sections.figures import (
    ABSENT,
    INTERVAL,
    SCORED,
    TUTOR,
    UNSCORED,
    figure_of,
    heat_map,
    in_words,
)
from tutorbench_pipeline.warehouse.beside import LEAK_KEY, SOUND_KEY, Beside, beside_headline, shown
from tutorbench_pipeline.warehouse.directions import LOWER_IS_BETTER
from tutorbench_pipeline.warehouse.partial import PARTIAL, PARTIAL_KEY, has_score, so_far

YARDSTICKS = ("control", "floor")
_JUDGE_KINDS = {
    "model": "a model",
    "pairwise": "a model comparing pairs",
    "external": "imported verdicts",
    "panel": "the median of a panel",
    "human": "ratings by people",
    "hybrid": "with corrections",
}
_KEY = (
    "The 95% interval shows how far a figure could move with other questions like these; "
    "a figure from one question has none. "
    "Tutors that share a tie letter can't be told apart. A rank needs 90% of replies scored.",
    "Absent replies were empty, blocked or errors. Judge failed means no usable verdict. Pending replies "
    "have not been asked for or scored yet. None of these counts as a bad answer, and a blank is not a zero.",
)


def introduction(suite: SuiteFacts) -> Iterator[Block]:
    yield Text("title", suite.about["title"])
    if suite.about["description"]:
        yield Text("body", suite.about["description"])
    yield from notices(suite.notices)


def notices(rows: Sequence[Row]) -> Iterator[Block]:
    return (Text("notice", message) for message in dict.fromkeys(row["message"] for row in rows))


def scored_by(facts: Facts, judge: str) -> str:
    kind = _JUDGE_KINDS.get(facts.judges[judge]["kind"])
    return f"scored by {judge} ({kind})" if kind else f"scored by {judge}"


def leaderboard(facts: Facts, suite: SuiteFacts, judge: str) -> Iterator[Block]:
    board = suite.board(judge)
    metric = f"{in_words(board[0]['metric'])} (%)"
    yield Text("heading", f"Leaderboard, {scored_by(facts, judge)}")
    yield table_of(
        board,
        _fields(metric, beside_headline(board), has_gates=any(row["is_gate"] for row in suite.criteria)),
    )
    if scored := [row for row in board if has_score(row)]:
        yield Bars(
            f"{metric} with 95% intervals",
            [row["tutor"] for row in scored],
            [Series(metric, [figure_of(row) for row in scored])],
            [row["tutor"] for row in scored if row["kind"] in YARDSTICKS],
        )


def _fields(metric: str, beside: Sequence[Beside], has_gates: bool) -> list[Field]:
    gates = [
        Field("Gates passed", "count", "n_gate_passed"),
        Field("Gates failed", "failures", "n_gate_failed"),
    ]
    return [
        TUTOR,
        Field("Kind", "word", lambda row: None if row["kind"] == "model" else row["kind"], is_optional=True),
        Field("Rank", "count", "rank"),
        Field(metric, "headline", lambda row: PARTIAL if row["is_partial"] else row["percent"]),
        Field("So far (%)", "percent", so_far, is_optional=True),
        *INTERVAL,
        Field("Tie letter", "word", "tie_group"),
        *(field for it in beside for field in _beside_fields(it)),
        Field("Trial SD", "percent", "trial_sd", is_optional=True),
        *SCORED,
        *(gates if has_gates else []),
        ABSENT,
        *UNSCORED,
        Field("Met pass mark", "count", "n_passed", is_optional=True),
        Field("Unparsed", "count", "n_unparsed", is_optional=True),
        Field("Cut off", "count", "n_truncated", is_optional=True),
    ]


def _beside_fields(beside: Beside) -> Iterator[Field]:
    for ending, column in zip(("(%)", "95% low", "95% high"), beside[1:], strict=True):
        yield Field(f"{beside.title} {ending}", "percent", partial(shown, column=column))


def other_metrics(suite: SuiteFacts, judge: str) -> Iterator[Block]:
    rows = judged_by(judge, suite.metrics)
    if all(row["is_headline"] or row["value"] is None for row in rows):
        return
    board = {row["tutor"]: row for row in suite.board(judge)}
    figures = {(row["tutor"], row["metric"]): _metric_figure(row, board[row["tutor"]]) for row in rows}
    yield Text("heading", f"Every metric (%), scored by {judge}")
    titles = {
        row["metric"]: in_words(row["metric"])
        + ("\nlower is better" if row["kind"] in LOWER_IS_BETTER else "")
        for row in rows
    }
    yield heat_map(list(board), titles, figures)


def _metric_figure(metric: Row, headline: Row) -> Figure:
    # The headline's reasons for unscored replies fit only a metric that covers the same replies.
    reasons = (
        ("n_judge_failed", "n_pending", "n_not_applicable")
        if metric["n_scored"] == headline["n_scored"]
        else ()
    )
    counts = {name: headline[name] for name in ("n_expected", "n_absent", "is_partial", *reasons)}
    # Another metric may cover replies on which the headline has no value.
    counts["is_partial"] &= metric["n_scored"] <= headline["n_scored"]
    figure = figure_of({**metric, **counts, "percent": metric["value"]})
    if (
        figure.value is not None
        and metric["criterion"] is None
        and 0 < metric["n_scored"] < headline["n_scored"]
    ):
        # Only some questions have this category, and "18 of 48" would read as 30 replies missing.
        return figure._replace(coverage=f"{figure_of(headline).coverage}\napplies to {metric['n_scored']:,}")
    return figure


def judges_side_by_side(suite: SuiteFacts) -> Iterator[Block]:
    if len(suite.judges) < 2:
        return
    yield Text("heading", "Judges side by side")
    yield heat_map(
        [row["tutor"] for row in suite.board(suite.judges[0])],
        {judge: f"{judge}: {in_words(suite.board(judge)[0]['metric'])} (%)" for judge in suite.judges},
        {(row["tutor"], row["judge"]): figure_of(row) for row in suite.leaderboard},
    )


def reading_notes(facts: Facts, suite: SuiteFacts) -> Iterator[Block]:
    if suite.about["reference_points"]:
        yield Text("heading", "Published figures")
        yield Text("body", suite.about["reference_points"].strip())
    yield Text("heading", "How to read this")
    yield from (Text("note", sentence) for sentence in _KEY)
    if essential := [in_words(row["criterion"]).lower() for row in suite.criteria if row["is_essential"]]:
        yield Text("note", f"{SOUND_KEY} that applies: {', '.join(essential)}.")
    if any(row["metric"] == "clean_gain" for row in suite.leaderboard):
        yield Text("note", f"{LEAK_KEY}. It can be negative, and it does not show what a person would learn.")
    if any(row["is_partial"] for row in suite.leaderboard):
        yield Text("note", PARTIAL_KEY)
    if any(row["trial_sd"] is not None for row in suite.leaderboard):
        yield Text("note", "Trial SD is the standard deviation of a tutor's figure from trial to trial.")
    if any(row["n_unparsed"] for row in suite.leaderboard):
        yield Text(
            "note", "An unparsed reply held no answer that a rule could read, or two. It counts as wrong."
        )
    if any(row["n_truncated"] for row in suite.leaderboard):
        yield Text("note", "A reply that was cut off at the token limit is scored as it stands.")
    for name in sorted({row["tutor"] for row in suite.leaderboard if row["kind"] in YARDSTICKS}):
        yield Text("note", f"{name}. {facts.tutors[name]['note']}")
    if suite.about["credit"]:
        yield Text("note", suite.about["credit"])
