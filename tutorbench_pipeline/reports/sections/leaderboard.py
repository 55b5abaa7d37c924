"""A suite's headline figures, and what a reader needs in order to weigh them."""

from collections.abc import Iterator, Sequence
from functools import partial

from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.reports.blocks import Bars, Block, Field, Figure, Link, Row, Series, Text, table_of
from tutorbench_pipeline.reports.facts import YARDSTICKS, Facts, SuiteFacts, judged_by
from tutorbench_pipeline.reports.sections.figures import (
    ABSENT,
    INTERVAL,
    SCORED,
    TUTOR,
    UNSCORED,
    figure_of,
    headline_link,
    heat_map,
    in_words,
    listed,
)
from tutorbench_pipeline.warehouse.beside import (
    LEAK_COLUMNS,
    LEAK_KEY,
    SOUND_COLUMNS,
    SOUND_KEY,
    TOTAL_COLUMNS,
    Beside,
    beside_headline,
    shown,
)
from tutorbench_pipeline.warehouse.directions import LOWER_IS_BETTER
from tutorbench_pipeline.warehouse.partial import PARTIAL, PARTIAL_KEY, has_score, so_far

_JUDGE_KINDS = {
    "model": "a model",
    "pairwise": "a model comparing pairs",
    "external": "imported verdicts",
    "panel": "the median of a panel",
    "human": "ratings by people",
    "hybrid": "with corrections",
}
_RANK_KEY = "Tutors that share a tie letter can't be told apart. A rank needs 90% of replies scored."
_KEY = (
    "The 95% interval shows how far a figure could move with other questions like these; "
    "a figure from one question has none.",
    "Absent replies were empty, blocked or errors. Judge failed means no usable verdict. Pending replies "
    "have not been asked for or scored yet. None of these counts as a bad answer, and a blank is not a zero.",
)


def introduction(suite: SuiteFacts, judge: str | None = None) -> Iterator[Block]:
    """With the notices about one judge, or about all."""
    yield Text("title", suite.title)
    if suite.about["description"]:
        yield Text("body", suite.about["description"])
    for count, tutors in partly_asked(suite).items():
        verb = "has" if len(tutors) == 1 else "have"
        of_all = counted(suite.about["n_cases"], "question")
        yield Text("notice", f"{listed(tutors)} {verb} been asked {count:,} of {of_all}.")
    yield from notices([row for row in suite.notices if not judge or row["judge"] in (None, judge)])


def partly_asked(suite: SuiteFacts) -> dict[int, list[str]]:
    """The tutors that have not been asked every question, by how many they have been asked."""
    found: dict[int, list[str]] = {}
    for tutor in sorted({row["tutor"] for row in suite.leaderboard if row["kind"] not in YARDSTICKS}):
        if (count := suite.used(tutor, "n_asked")) < suite.about["n_cases"]:
            found.setdefault(count, []).append(tutor)
    return found


def cost_per_hundred(suite: SuiteFacts, row: Row) -> float | None:
    answered = suite.used(row["tutor"], "n_answered")
    is_known = answered and row["cost_usd"] is not None and row["kind"] == "model"
    return 100 * row["cost_usd"] / answered if is_known else None


def is_lower_better(suite: SuiteFacts, metric: str) -> bool:
    return any(row["metric"] == metric and row["kind"] in LOWER_IS_BETTER for row in suite.metrics)


def headline_figure(suite: SuiteFacts, row: Row) -> Figure:
    return figure_of(row)._replace(is_lower_better=is_lower_better(suite, row["metric"]))


def notices(rows: Sequence[Row]) -> Iterator[Text]:
    return (Text("notice", message) for message in dict.fromkeys(row["message"] for row in rows))


def scored_by(facts: Facts, judge: str) -> str:
    kind = _JUDGE_KINDS.get(facts.judges[judge]["kind"])
    return f"scored by {judge} ({kind})" if kind else f"scored by {judge}"


def leaderboard(facts: Facts, suite: SuiteFacts, judge: str) -> Iterator[Block]:
    board = suite.board(judge)
    metric = f"{in_words(board[0]['metric'])} (%)"
    yield Text("heading", f"Leaderboard, {scored_by(facts, judge)}")
    yield table_of(board, _fields(suite, metric, beside_headline(board)), link=headline_link)
    yield Text("note", _RANK_KEY)
    if scored := [row for row in board if has_score(row)]:
        direction = "; lower is better" if is_lower_better(suite, board[0]["metric"]) else ""
        yield Bars(
            f"{metric} with 95% intervals{direction}",
            [row["tutor"] for row in scored],
            [Series(metric, [figure_of(row) for row in scored])],
            [row["tutor"] for row in scored if row["kind"] in YARDSTICKS],
            [row["tutor"] for row in scored if row["rank"] is None and row["kind"] != "floor"],
            [headline_link(row) for row in scored],
        )


def _why_unranked(row: Row) -> str | None:
    if row["rank"] is not None or row["kind"] == "floor":
        return None
    return f"{row['n_scored']:,} of {row['n_expected']:,} scored"


def _fields(suite: SuiteFacts, metric: str, beside: Sequence[Beside]) -> list[Field]:
    has_gates = any(row["is_gate"] for row in suite.criteria)
    gates = [
        Field("Gates passed", "count", "n_gate_passed", link={"outcome": "passed"}),
        Field("Gates failed", "failures", "n_gate_failed", link={"outcome": "gate"}),
    ]
    return [
        TUTOR,
        Field("Kind", "word", lambda row: None if row["kind"] == "model" else row["kind"], is_optional=True),
        Field("Rank", "count", "rank"),
        Field("Why no rank", "word", _why_unranked, is_optional=True),
        Field(metric, "headline", lambda row: PARTIAL if row["is_partial"] else row["percent"], link={}),
        Field("So far (%)", "percent", so_far, is_optional=True, link={}),
        *INTERVAL,
        Field("Tie letter", "word", "tie_group"),
        *(field for it in beside for field in _beside_fields(it, _beside_link(suite, it))),
        Field("Cost per 100 replies", "usd", partial(cost_per_hundred, suite), is_optional=True),
        Field("Trial SD", "percent", "trial_sd", is_optional=True),
        *SCORED,
        *(gates if has_gates else []),
        ABSENT,
        *UNSCORED,
        Field("Met pass mark", "count", "n_passed", is_optional=True),
        Field("Unparsed", "count", "n_unparsed", is_optional=True, link={"outcome": "unparsed"}),
        Field("Cut off", "count", "n_truncated", is_optional=True, link={"outcome": "cut_off"}),
    ]


def _beside_fields(beside: Beside, link: Link | None) -> Iterator[Field]:
    yield Field(f"{beside.title} (%)", "percent", partial(shown, column=beside.percent), link=link)
    yield Field(f"{beside.title} 95% low", "percent", partial(shown, column=beside.ci_low))
    yield Field(f"{beside.title} 95% high", "percent", partial(shown, column=beside.ci_high))


def _beside_link(suite: SuiteFacts, beside: Beside) -> Link | None:
    if beside == TOTAL_COLUMNS:
        return {"metric": ""}
    if beside not in (LEAK_COLUMNS, SOUND_COLUMNS):
        return {}
    # These two columns are named after their kind of metric.
    names = (row["metric"] for row in suite.metrics if row["kind"] == beside.percent and not row["criterion"])
    return {"metric": next(names, "")}


def other_metrics(suite: SuiteFacts, judge: str) -> Iterator[Block]:
    rows = judged_by(judge, suite.metrics)
    if all(row["is_headline"] or row["value"] is None for row in rows):
        return
    board = {row["tutor"]: row for row in suite.board(judge)}
    figures = {
        (row["tutor"], row["metric"]): _metric_figure(row, board[row["tutor"]])._replace(
            is_lower_better=row["kind"] in LOWER_IS_BETTER
        )
        for row in rows
    }
    yield Text("heading", f"Every metric (%), scored by {judge}")
    titles = {
        row["metric"]: in_words(row["metric"])
        + ("\nlower is better" if row["kind"] in LOWER_IS_BETTER else "")
        for row in rows
    }
    yield heat_map(list(board), titles, figures, {name: {"metric": name} for name in titles})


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
        {(row["tutor"], row["judge"]): headline_figure(suite, row) for row in suite.leaderboard},
        {judge: {"judge": judge, "metric": suite.board(judge)[0]["metric"]} for judge in suite.judges},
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
