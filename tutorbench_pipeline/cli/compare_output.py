"""Comparisons as text."""

from collections.abc import Iterator, Sequence

from tutorbench_pipeline.cli.printing import interval, percent, print_table, say
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.warehouse.comparisons.disagreement import Dispute, Distance
from tutorbench_pipeline.warehouse.comparisons.figures import Gap
from tutorbench_pipeline.warehouse.comparisons.regression import Verdict
from tutorbench_pipeline.warehouse.comparisons.scorers import ScorerComparison
from tutorbench_pipeline.warehouse.comparisons.tutors import Side, TutorComparison

_MOST_IDS = 8


def print_tutors(comparison: TutorComparison, kind: str, top: int) -> None:
    a, b = comparison.a, comparison.b
    say(f"{comparison.suite}: {comparison.metric} by {comparison.judge}, {b.name} against {a.name}", "bold")
    _print_sides(kind, [a, b])
    say()
    if comparison.difference is None:
        say("No case is scored on both sides, so there is nothing to compare.", "yellow")
    else:
        _print_difference(comparison, comparison.difference)
        _print_beside(comparison)
        _print_models(comparison)
        _print_cases(comparison, top)
    _print_notes([*unpaired_notes(comparison), *comparison.notes])


def unpaired_notes(comparison: TutorComparison) -> list[str]:
    return [
        f"Left out, being scored only for {side.name}: {_few(side.unpaired_cases)}."
        for side in (comparison.a, comparison.b)
        if side.unpaired_cases
    ]


def verdict_lines(verdict: Verdict, n_comparisons: int) -> Iterator[tuple[str, str]]:
    """Each with its style."""
    beyond = f" beyond the margin of {verdict.margin:g} points" if verdict.margin else ""
    if verdict.outcome == "pass":
        yield f"Passed: no regression{beyond} was shown.", "green"
        yield from ((f"But in {reason}", "yellow") for reason in verdict.reasons)
        return
    title = f"Regression{beyond}" if verdict.outcome == "regression" else "Cannot tell"
    yield from ((f"{title} in {reason}", "red") for reason in verdict.reasons)
    if verdict.outcome == "regression" and n_comparisons > 1:
        yield f"Each of these {n_comparisons} comparisons had its own chance of a false alarm.", "dim"


def print_scorers(comparison: ScorerComparison, top: int) -> None:
    scores, a, b = comparison.scores, comparison.a, comparison.b
    what = f"rubric versions under {comparison.judge}" if comparison.judge else "judges"
    say(f"{comparison.suite}: {what}. A is {a} and B is {b}", "bold")
    if scores.overall is None:
        say("No reply is scored on both sides, so there is nothing to compare.", "yellow")
    else:
        _print_distances("Criterion", [*scores.by_criterion, scores.overall], with_intervals=True)
        say(
            "Apart is the mean absolute difference, as a percentage of the scale and in rubric points.", "dim"
        )
    if scores.largest:
        say(f"\nQuestions furthest apart, of {len(scores.by_question):,}", "bold")
        furthest = [it for it in scores.by_question[:top] if it.n_unequal]
        _print_distances("Question", furthest, with_intervals=False)
        say("\nLargest disagreements", "bold")
    for dispute in scores.largest:
        _print_dispute(dispute, a, b)
    unpaired = [
        f"Left out: {counted(count, 'score')} that only {name} has."
        for name, count in ((a, scores.n_only_a), (b, scores.n_only_b))
        if count
    ]
    _print_notes([*unpaired, *comparison.notes])


def _print_sides(kind: str, sides: Sequence[Side]) -> None:
    counts = {"Absent": "n_absent", "Judge failed": "n_judge_failed", "Pending": "n_pending"}
    if any(side.n_gate_failed for side in sides):
        counts["Gates failed"] = "n_gate_failed"
    headers = [kind.title(), "% on shared cases", "95% interval", "Scored", *counts]
    rows = (
        [
            side.name,
            percent(side.figure.percent if side.figure else None),
            side.figure and interval(side.figure.ci_low, side.figure.ci_high),
            f"{side.n_scored:,}/{side.n_expected:,}",
            *(f"{getattr(side, name):,}" for name in counts.values()),
        ]
        for side in sides
    )
    print_table(headers, rows, right=headers[1:])


def _print_difference(comparison: TutorComparison, gap: Gap) -> None:
    a, b, n_cases = comparison.a.name, comparison.b.name, comparison.n_cases
    basis = counted(n_cases, "shared case")
    basis += f" in {counted(gap.n_units, 'independent group')}" if gap.n_units < n_cases else ""
    p_value = "p < 0.001" if gap.p_value < 0.001 else f"p = {gap.p_value:.3f}"
    sureness = "too few for an interval" if gap.ci_low is None else f"95% interval {span(gap)}, {p_value}"
    say(f"{b} minus {a}: {signed(gap.points)} points on {basis} ({sureness}).")
    say(conclusion(comparison, gap), "bold")


def conclusion(comparison: TutorComparison, gap: Gap) -> str:
    if gap.is_different:
        is_better = (gap.points > 0) != comparison.is_lower_better
        return f"{comparison.b.name} is {'better' if is_better else 'worse'} than {comparison.a.name}."
    if not gap.cases_needed:
        return "They can't be told apart."
    needed = max(int(float(f"{gap.cases_needed:.2g}")), comparison.n_cases + 1)
    return f"They can't be told apart. About {needed:,} cases in all would settle a gap of this size."


def _print_beside(comparison: TutorComparison) -> None:
    if beside := comparison.beside:
        gap = beside.difference
        sureness = "too few cases for an interval" if gap.ci_low is None else f"95% interval {span(gap)}"
        say(
            f"On {beside.metric}, {comparison.b.name} has {percent(beside.b.percent)} and "
            f"{comparison.a.name} {percent(beside.a.percent)}: {signed(gap.points)} points ({sureness})."
        )


def _print_models(comparison: TutorComparison) -> None:
    if not comparison.models:
        return
    headers = ["Tutors", comparison.a.name, comparison.b.name, "Difference", "95% interval", "Cases"]
    rows = (
        [
            *(f"{it.a}, {it.b}", percent(it.a_percent), percent(it.b_percent)),
            *((signed(it.difference.points), span(it.difference)) if it.difference else ("", "")),
            f"{it.n_cases:,}",
        ]
        for it in comparison.models
    )
    say()
    print_table(headers, rows, right=headers[1:])


def _print_cases(comparison: TutorComparison, top: int) -> None:
    cases = comparison.cases
    higher, lower = sum(it.points > 0 for it in cases), sum(it.points < 0 for it in cases)
    driving = [it for it in cases[:top] if it.points * cases[0].points > 0]
    say(
        f"\nCases where {comparison.b.name} is higher: {higher:,}; lower: {lower:,}; "
        f"level: {len(cases) - higher - lower:,}.{' These do most for the difference:' if driving else ''}"
    )
    if driving:
        headers = ["Case", "Category", comparison.a.name, comparison.b.name, "Difference"]
        rows = ([it.case_id, it.category, percent(it.a), percent(it.b), signed(it.points)] for it in driving)
        print_table(headers, rows, right=headers[2:])


def _print_distances(title: str, distances: Sequence[Distance], *, with_intervals: bool) -> None:
    def difference(gap: Gap) -> str:
        return signed(gap.points) + (f" ({span(gap)})" if with_intervals and span(gap) else "")

    def apart(it: Distance) -> str:
        bounds = interval(it.absolute.ci_low, it.absolute.ci_high)
        return percent(it.absolute.percent) + (f" ({bounds})" if with_intervals and bounds else "")

    suffix = " (95%)" if with_intervals else ""
    headers = [title, "Unequal", "A %", "B %", f"B − A{suffix}", f"Apart %{suffix}", "Points"]
    rows = (
        [
            *(it.name, f"{it.n_unequal:,}/{it.n_scores:,}", percent(it.a_percent), percent(it.b_percent)),
            *(difference(it.difference), apart(it)),
            "–" if it.absolute_points is None else f"{it.absolute_points:.2f}",
        ]
        for it in distances
    )
    print_table(headers, rows, right=headers[1:])


def _print_dispute(dispute: Dispute, a: str, b: str) -> None:
    say(f"{dispute.case_id}, {dispute.tutor}, trial {dispute.trial}: {dispute.criterion}")
    for name, given in ((a, dispute.a), (b, dispute.b)):
        explanation = " ".join((given.explanation or "No explanation was given.").split())
        say(f"  {given.points:g}/{given.max_points:g}  {name}: {explanation}")


def _print_notes(notes: Sequence[str]) -> None:
    for note in notes:
        say(note, "yellow")
    say()


def signed(points: float) -> str:
    return f"{points:+.1f}" if points else "0.0"


def span(gap: Gap) -> str:
    if gap.ci_low is None or gap.ci_high is None:
        return ""
    return f"{signed(gap.ci_low)} to {signed(gap.ci_high)}"


def _few(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _MOST_IDS:,} more" if len(ids) > _MOST_IDS else ""
    return ", ".join(ids[:_MOST_IDS]) + more
