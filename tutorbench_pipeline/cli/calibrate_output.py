"""A judge's agreement with people as data, and as text."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

from tutorbench_pipeline.cli.printing import interval, percent, print_table, say
from tutorbench_pipeline.engine.calibration import HoldOut
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.calibration import CalibrationFile
from tutorbench_pipeline.warehouse.comparisons.calibration import measure_judges
from tutorbench_pipeline.warehouse.comparisons.notes import notes_for
from tutorbench_pipeline.warehouse.reader import read_warehouse

Row = dict[str, Any]

_TITLES = {
    "exact": "Exact agreement",
    "kappa": "Cohen's kappa",
    "weighted_kappa": "Weighted kappa: a near miss is most of an agreement",
    "macro_f1": "Macro-F1",
    "leniency": "Leniency: the judge's mean minus the rater's, as a share of the scale",
}
_FAILED = "SELECT count(*) AS n FROM case_scores WHERE suite = {} AND judge = {} AND status = 'judge_failed'"
_MOST_SHOWN = 300


def calibration_as_data(
    study: Study,
    suite: str,
    published: CalibrationFile,
    held: HoldOut | None,
    judges: Sequence[str],
    n_disagreements: int,
) -> Row:
    results = study.results(suite)
    every = results.participants.suite.by_id
    # One that a command added, and that never answered, is not kept.
    known = [name for name in judges if name in results.participants.scorers]
    found = measure_judges(
        results,
        known,
        measured=set(held.questions) if held else every,
        learnt_from=set(held.learning_questions) if held else every,
        n_disagreements=n_disagreements,
    )
    raters = {row["rater"] for row in found["agreement"]}
    is_waiting = set(judges) != {row["judge"] for row in found["agreement"]}
    with read_warehouse(study.workspace) as reader:
        corrected = reader.rows("FROM corrected_leaderboard WHERE suite = {} ORDER BY percent DESC", suite)
        notes = notes_for(reader, suite, {*judges, *raters}, (), with_pending=is_waiting)
        notes += (
            f"{name} lacks a member's verdict on some replies. There it has a score only where the others "
            "agree, so its agreement with people may be too high."
            for name in known
            if results.participants.scorers[name].members
            and any(row["judge"] == name and row["n_unscored"] for row in found["agreement"])
        )
        return {
            "suite": suite,
            "judge": judges[0],
            "judges": list(judges),
            **found,
            "held_out": held and asdict(held),
            "corrected": [row for row in corrected if row["judge"] in judges],
            "n_judge_failed": sum(reader.rows(_FAILED, suite, judge)[0]["n"] for judge in judges),
            "published": [figure.model_dump() for figure in published.published],
            "notes": [*published.caveats, *notes],
        }


def print_calibration(data: Row) -> None:
    for judge in data["judges"]:
        if not any(row["judge"] == judge for row in data["agreement"]):
            say(f"{judge} has scored none of the rated replies, so there is no agreement yet.", "yellow")
    for (judge, rater), rows in _grouped(data["agreement"], "judge", "rater"):
        say(
            f"\n{judge} against {rater}" + (", on the held-out questions" if data["held_out"] else ""), "bold"
        )
        say(_coverage(rows))
        for measure in _TITLES:
            _print_measure(measure, rows, [*_other_people(data, rater, measure), *data["published"]])
    for (judge, rater), rows in _grouped(data["disagreements"], "judge", "rater"):
        say(f"\nWhere {judge} is furthest from {rater}", "bold")
        for row in rows:
            _print_disagreement(row)
    for (a, b, rater), rows in _grouped(data["differences"], "a", "b", "rater"):
        _print_differences(a, b, rater, rows)
    for (judge, rater), rows in _grouped(data["corrected"], "judge", "rater"):
        say(f"\n{rows[0]['metric']} by {judge}, corrected by {rater}", "bold")
        body = [
            [it["tutor"], percent(it["percent"]), interval(it["ci_low"], it["ci_high"]), f"{it['n_rated']:,}"]
            for it in rows
        ]
        print_table(["Tutor", "%", "95% interval", "Rated"], body, right=["%", "95% interval", "Rated"])
    say()
    if data["n_judge_failed"]:
        say(f"Replies with no usable verdict, and so left out: {data['n_judge_failed']:,}.", "yellow")
    if data["agreement"]:
        say("Majority is what always giving the rater's most common label would get.", "dim")
        for figure in data["published"]:
            say(f"{figure['name']}: {figure['caveat']}", "dim")
    for note in data["notes"]:
        say(note, "dim")


def _grouped(rows: Sequence[Row], *columns: str) -> Iterable[tuple[tuple[str, ...], list[Row]]]:
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[column] for column in columns), []).append(row)
    return groups.items()


def _print_disagreement(row: Row) -> None:
    say(f"\n{row['criterion']}: {row['case_id']}, {row['tutor']}, trial {row['trial']}")
    for label, text in (
        ("Student", row["student_message"]),
        ("Reply", row["reply"]),
        (f"{row['judge']} gave {row['judge_points']:g}", row["judge_explanation"]),
        (f"{row['rater']} gave {row['rater_points']:g}", row["rater_explanation"]),
    ):
        line = " ".join(text.split()) or "(no comment)"
        say(f"  {label}: {line[:_MOST_SHOWN]}{'…' if line[_MOST_SHOWN:] else ''}")


def _print_differences(a: str, b: str, rater: str, rows: Sequence[Row]) -> None:
    say(f"\nKappa with {rater}: {b} minus {a}, on the replies that both scored", "bold")
    body = [
        [
            *(row["criterion"] or "mean", f"{row['n']:,}"),
            *(_number(row[name]) for name in ("a_kappa", "b_kappa", "difference")),
            _interval(row["low"], row["high"]),
        ]
        for row in rows
    ]
    headers = ["Criterion", "Replies", a, b, "Difference", "95% interval"]
    print_table(headers, body, right=headers[1:])
    low, high = rows[-1]["low"] or 0, rows[-1]["high"] or 0
    if low > 0 or high < 0:
        better, worse = (b, a) if low > 0 else (a, b)
        say(f"{better} agrees with {rater} better than {worse} does.")
    else:
        say(f"These ratings can't tell {a} and {b} apart.")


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
            *(
                row["criterion"],
                f"{row['n']:,}",
                _number(row[measure]),
                _interval(row[f"{measure}_low"], row[f"{measure}_high"]),
            ),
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


def _interval(low: float | None, high: float | None) -> str:
    return "" if low is None else f"{_number(low, 3)} to {_number(high, 3)}"


def _number(value: float | None, places: int = 4) -> str:
    return "–" if value is None else f"{round(value, places) + 0.0:.{places}f}"
