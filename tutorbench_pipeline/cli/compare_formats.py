"""Comparisons for a pull request: a Markdown summary, and a JUnit file."""

import re
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from tutorbench_pipeline.cli.compare_output import conclusion, signed, span, unpaired_notes, verdict_lines
from tutorbench_pipeline.cli.printing import interval, percent, printable
from tutorbench_pipeline.warehouse.comparisons.figures import Gap
from tutorbench_pipeline.warehouse.comparisons.regression import Verdict, check_regression
from tutorbench_pipeline.warehouse.comparisons.scorers import ScorerComparison
from tutorbench_pipeline.warehouse.comparisons.tutors import Side, TutorComparison


def tutors_markdown(comparisons: Sequence[TutorComparison], verdict: Verdict | None, top: int) -> str:
    parts = [f"**{_text(line)}**" for line, _ in verdict_lines(verdict, len(comparisons))] if verdict else []
    for it in comparisons:
        parts += [
            f"### {_text(f'{it.suite}: {it.metric} by {it.judge}, {it.b.name} against {it.a.name}')}",
            _table(
                ["", "% on shared cases", "95% interval", "Scored", "Absent", "Gates failed"],
                map(_side, (it.a, it.b)),
            ),
            _text(_finding(it)),
        ]
        if moved := [case for case in it.cases[:top] if case.points * it.cases[0].points > 0]:
            rows = ([c.case_id, percent(c.a), percent(c.b), signed(c.points)] for c in moved)
            parts.append(_table(["Case", it.a.name, it.b.name, "Difference"], rows))
        parts += [f"> {_text(note)}" for note in [*unpaired_notes(it), *it.notes]]
    return "\n\n".join(parts)


def scorers_markdown(comparisons: Sequence[ScorerComparison]) -> str:
    parts = []
    for it in comparisons:
        distances = [*it.scores.by_criterion, it.scores.overall] if it.scores.overall else []
        rows = (
            [
                d.name,
                f"{d.n_unequal:,}/{d.n_scores:,}",
                percent(d.a_percent),
                percent(d.b_percent),
                _gap(d.difference),
            ]
            for d in distances
        )
        parts += [
            f"### {_text(f'{it.suite}: {it.b} against {it.a}')}",
            _table(["Criterion", "Unequal", it.a, it.b, "Difference"], rows),
            *(f"> {_text(note)}" for note in it.notes),
        ]
    return "\n\n".join(parts)


def junit(comparisons: Sequence[TutorComparison], margin: float) -> str:
    """A test for each comparison. A regression is a failure, and one that can't be told is an error."""
    is_untold = check_regression(comparisons, margin).outcome == "inconclusive"
    suite = ElementTree.Element("testsuite", name="tutorbench compare", tests=str(len(comparisons)))
    for it in comparisons:
        name = printable(f"{it.b.name} against {it.a.name}: {it.metric} by {it.judge}")
        case = ElementTree.SubElement(suite, "testcase", classname=it.suite, name=name)
        verdict = check_regression([it], margin)
        if verdict.outcome != "pass":
            # Where another judge could tell, this one holds nothing up.
            tag = "failure" if verdict.outcome == "regression" else "error" if is_untold else "skipped"
            ElementTree.SubElement(case, tag, message=printable(" ".join(verdict.reasons)))
        said = [_finding(it), *unpaired_notes(it), *it.notes]
        ElementTree.SubElement(case, "system-out").text = printable("\n".join(said))
    for tag, count in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    # In ASCII with character references, so that no console's encoding can spoil it.
    return ElementTree.tostring(root, xml_declaration=True).decode()


def _finding(it: TutorComparison) -> str:
    if it.difference is None:
        return "No case is scored on both sides, so there is nothing to compare."
    beside = f" On {it.beside.metric}: {_gap(it.beside.difference)}." if it.beside else ""
    difference = f"Difference on {it.n_cases:,} shared cases: {_gap(it.difference)}."
    return f"{conclusion(it, it.difference)} {difference}{beside}"


def _gap(gap: Gap) -> str:
    return f"{signed(gap.points)} points" + (f" (95% interval {span(gap)})" if span(gap) else "")


def _side(side: Side) -> list[str]:
    figure = side.figure
    return [
        *(side.name, percent(figure.percent if figure else None)),
        interval(figure.ci_low, figure.ci_high) if figure else "",
        *(f"{side.n_scored:,}/{side.n_expected:,}", f"{side.n_absent:,}", f"{side.n_gate_failed:,}"),
    ]


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(map(_text, cells))} |" for cells in [headers, *rows]]
    return "\n".join([lines[0], "|---|" + "--:|" * (len(headers) - 1), *lines[1:]])


def _text(text: str) -> str:
    """Names and notes stay text."""
    return re.sub(r"([\\`*\[\]<>|~&]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(printable(text).split()))
