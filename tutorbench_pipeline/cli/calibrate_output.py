"""A judge's agreement with people as data, and as text."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import Any

from tutorbench_pipeline.cli.printing import print_table, say
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.suites.calibration import CalibrationFile
from tutorbench_pipeline.warehouse.comparisons.notes import notes_for
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace

Row = dict[str, Any]

_TITLES = {
    "exact": "Exact agreement",
    "kappa": "Cohen's kappa",
    "macro_f1": "Macro-F1",
    "leniency": "Leniency: the judge's mean minus the rater's, as a share of the scale",
}
_AGREEMENT = """
SELECT a.* FROM judge_agreement a JOIN criteria USING (suite, criterion)
WHERE suite = {} AND judge = {} ORDER BY rater, position
"""
_FAILED = "SELECT count(*) AS n FROM case_scores WHERE suite = {} AND judge = {} AND status = 'judge_failed'"
_BETWEEN_PEOPLE = """
SELECT a.* FROM judge_agreement a JOIN judges USING (judge) WHERE suite = {} AND kind = 'human'
"""


def calibration_as_data(workspace: Workspace, suite: str, judge: str, published: CalibrationFile) -> Row:
    with read_warehouse(workspace) as reader:
        rows = reader.rows(_AGREEMENT, suite, judge)
        notes = notes_for(reader, suite, {judge, *(row["rater"] for row in rows)}, (), with_pending=not rows)
        return {
            "suite": suite,
            "judge": judge,
            "agreement": rows,
            "between_people": reader.rows(_BETWEEN_PEOPLE, suite),
            "n_judge_failed": reader.rows(_FAILED, suite, judge)[0]["n"],
            "published": [figure.model_dump() for figure in published.published],
            "notes": [*published.caveats, *notes],
        }


def print_calibration(data: Row) -> None:
    if not data["agreement"]:
        say(f"{data['judge']} has scored none of the rated replies, so there is no agreement yet.", "yellow")
    for rater, group in groupby(data["agreement"], key=lambda row: row["rater"]):
        rows = list(group)
        say(f"\n{data['judge']} against {rater}", "bold")
        say(_coverage(rows))
        for measure in _TITLES:
            _print_measure(measure, rows, [*_other_people(data, rater, measure), *data["published"]])
    say()
    if data["n_judge_failed"]:
        say(f"Replies with no usable verdict, and so left out: {data['n_judge_failed']:,}.", "yellow")
    if data["agreement"]:
        say("Majority is what always giving the rater's most common label would get.", "dim")
        for figure in data["published"]:
            say(f"{figure['name']}: {figure['caveat']}", "dim")
    for note in data["notes"]:
        say(note, "dim")


def _coverage(rows: Sequence[Row]) -> str:
    fullest = max(rows, key=lambda row: row["n"])
    unscored = f" It has not scored {fullest['n_unscored']:,} more." if fullest["n_unscored"] else ""
    return f"Both scored {counted(fullest['n'], 'reply', 'replies')}.{unscored}"


def _other_people(data: Row, rater: str, measure: str) -> list[Row]:
    """A second person's agreement with this rater, in the shape of a published figure."""
    by_person: dict[str, dict[str, float]] = {}
    for row in data["between_people"]:
        people = {row["judge"], row["rater"]}
        # Leniency alone depends on who is taken as the truth.
        if rater in people and measure != "leniency":
            by_person.setdefault((people - {rater}).pop(), {})[row["criterion"]] = row[measure]
    return [
        {"name": name, "measure": measure, "by_criterion": figures, "overall": None}
        for name, figures in by_person.items()
    ]


def _print_measure(measure: str, rows: Sequence[Row], references: Sequence[Row]) -> None:
    references = [figure for figure in references if figure["measure"] == measure]
    columns: dict[str, list[float | None]] = {}
    if measure != "leniency":
        # Always giving one label agrees exactly as often as chance would, so its kappa is 0.
        columns["Majority"] = [row.get(f"majority_{measure}", 0.0) for row in rows]
    means = [_mean(values) for values in columns.values()]
    for figure in references:
        values = columns[figure["name"]] = [figure["by_criterion"].get(row["criterion"]) for row in rows]
        means.append(_mean(values) if figure["overall"] is None else figure["overall"])
    body = [
        [
            *(row["criterion"], f"{row['n']:,}", _number(row[measure]), _interval(row, measure)),
            *(_number(values[index]) for values in columns.values()),
        ]
        for index, row in enumerate(rows)
    ]
    body.append(["mean", "", _number(_mean([row[measure] for row in rows])), "", *map(_number, means)])
    headers = ["Criterion", "Replies", "Judge", "95% interval", *columns]
    say(f"\n{_TITLES[measure]}", "bold")
    print_table(headers, body, right=headers[1:])


def _mean(values: Sequence[float | None]) -> float | None:
    """Only over every criterion, or two means in a row would not be of the same thing."""
    known = [value for value in values if value is not None]
    return fmean(known) if len(known) == len(values) else None


def _interval(row: Row, measure: str) -> str:
    low, high = row[f"{measure}_low"], row[f"{measure}_high"]
    return "" if low is None else f"{_number(low, 3)} to {_number(high, 3)}"


def _number(value: float | None, places: int = 4) -> str:
    return "–" if value is None else f"{round(value, places) + 0.0:.{places}f}"
