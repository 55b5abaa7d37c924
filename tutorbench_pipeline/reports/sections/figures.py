"""The ways in which a figure is shown, always with its interval and what is missing from it."""

from collections.abc import Iterable, Mapping, Sequence

from tutorbench_pipeline.reports.blocks import Column, Field, Figure, Link, Row, Table
from tutorbench_pipeline.warehouse.partial import PARTIAL, so_far

TUTOR = Field("Tutor", "name", "tutor")
INTERVAL = (Field("95% low", "percent", "ci_low"), Field("95% high", "percent", "ci_high"))
SCORED = (Field("Scored", "count", "n_scored"), Field("Expected", "count", "n_expected"))
ABSENT = Field("Absent", "count", "n_absent", link={"outcome": "absent"})
UNSCORED = (
    Field("Judge failed", "count", "n_judge_failed", link={"outcome": "judge_failed"}),
    Field("Pending", "count", "n_pending", link={"outcome": "pending"}),
    Field(
        "Not applicable", "count", "n_not_applicable", is_optional=True, link={"outcome": "not_applicable"}
    ),
)
COUNTS = (*SCORED, ABSENT, *UNSCORED)

_MISSING = {
    "n_absent": "absent",
    "n_judge_failed": "judge failed",
    "n_pending": "pending",
    "n_not_applicable": "not applicable",
}


def figure_of(row: Row) -> Figure:
    missing = [f"{row[column]:,} {words}" for column, words in _MISSING.items() if row.get(column)]
    # Alone in a cell, "0 of 12" would read as a score.
    scored = f"{row['n_scored']:,} of {row['n_expected']:,}" if row["n_scored"] else "not scored"
    coverage = "\n".join([scored, *missing])
    if row.get("is_partial") and row["percent"] is not None:
        lines = [PARTIAL, so_far_text(row), coverage]
        return Figure(None, None, None, "\n".join(filter(None, lines)))
    return Figure(row["percent"], row["ci_low"], row["ci_high"], coverage)


def so_far_text(row: Row) -> str:
    """A partial figure and, on a second line, its interval. Empty where it has none."""
    value = so_far(row)
    return "" if value is None else f"{value:.1f} so far\n({row['ci_low']:.0f} to {row['ci_high']:.0f})"


def heat_map(
    tutors: Sequence[str],
    titles: Mapping[str, str],
    figures: Mapping[tuple[str, str], Figure],
    links: Mapping[str, Link],
) -> Table:
    """A row for each tutor and a column for each key of `titles` and `links`. `figures` is by both."""
    return Table(
        [Column("Tutor", "name"), *(Column(title, "figure") for title in titles.values())],
        [[tutor, *(figures.get((tutor, key)) for key in titles)] for tutor in tutors],
        row_links=[{"tutor": tutor} for tutor in tutors],
        column_links=[None, *map(links.get, titles)],
    )


def headline_link(row: Row) -> Link:
    """To the replies behind a row of the leaderboard."""
    return {"tutor": row["tutor"], "metric": row["metric"]}


def figure_text(row: Row) -> str:
    """Such as `82.4 (57 to 96)`, for a sentence."""
    interval = "" if row["ci_low"] is None else f" ({row['ci_low']:.0f} to {row['ci_high']:.0f})"
    return f"{row['percent']:.1f}{interval}"


def dollars(amount: float) -> str:
    return (
        f"${amount:,.2f}"
        if amount >= 0.1 or not amount
        else f"${amount:.3f}"
        if amount >= 0.001
        else "under $0.001"
    )


def listed(items: Iterable[str], most: int = 6) -> str:
    """Such as `a, b and c`. Items that hold commas are parted by semicolons."""
    words = list(dict.fromkeys(items))
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    comma = "; " if any(", " in it for it in words) else ", "
    return " and ".join(filter(None, [comma.join(words[:-1]), *words[-1:]]))


def in_words(identifier: str) -> str:
    """`hint_not_solution` as `Hint not solution`, which can wrap in a narrow column."""
    words = identifier.replace("_", " ")
    return words[:1].upper() + words[1:]
