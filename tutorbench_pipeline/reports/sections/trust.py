"""How far the judges behind the overview can be trusted, in sentences."""

import shlex
from collections.abc import Iterator, Sequence

from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.reports.blocks import Text
from tutorbench_pipeline.reports.facts import Facts, SuiteFacts, grouped, judged_by
from tutorbench_pipeline.reports.sections.figures import figure_text, in_words, listed
from tutorbench_pipeline.reports.sections.leaderboard import notices
from tutorbench_pipeline.reports.sections.leaders import Standings
from tutorbench_pipeline.warehouse.beside import corrected_columns
from tutorbench_pipeline.warehouse.partial import has_score

MACHINE_JUDGES = ("model", "pairwise", "external", "panel")
_PROBED_JUDGES = ("model", "panel")
_WARNINGS = ("controls", "own_model", "outcome")
# Landis and Koch's (1977) upper bounds for "fair" and "moderate".
_WORDS = ((0.4, "weak"), (0.6, "moderate"), (1.0, "strong"))


def trust(facts: Facts, found: Sequence[Standings]) -> Iterator[Text]:
    yield Text("heading", "How far the judge can be trusted")
    judged = [machine for it in found if (machine := _first_machine(facts, it.suite))]
    warnings = [row for it in (*found, *judged) for row in judged_by(it.judge, it.suite.notices)]
    for rows in grouped(warnings, "suite").values():
        yield from notices([row for row in rows if row["kind"] in _WARNINGS])
    for it in judged:
        yield from _agreement(it)
        yield from _corrected(it)
        yield from _other_judges(it)
    # What fools a judge on one suite may fool it on another.
    for judge in dict.fromkeys(it.judge for it in judged):
        for suite in facts.suites:
            yield from _probes(Standings(suite, judge))
    yield from _unmeasured(facts, judged)
    if not judged:
        yield Text("body", "No model has judged these replies, so there is no judge to measure.")


def _first_machine(facts: Facts, suite: SuiteFacts) -> Standings | None:
    """People, or a model with their corrections, may have scored more than the model did."""
    boards = (Standings(suite, judge) for judge in suite.judges)
    return next((it for it in boards if _is_judged_by_machine(facts, it)), None)


def _is_judged_by_machine(facts: Facts, it: Standings) -> bool:
    return (
        facts.judges[it.judge]["kind"] in MACHINE_JUDGES
        and any(row["scored_by"] in ("judge", "pairwise") for row in it.suite.criteria)
        and any(
            row["n_scored"] or row["n_gate_passed"] or row["n_gate_failed"]
            for row in it.suite.board(it.judge)
        )
    )


def _agreement(it: Standings) -> Iterator[Text]:
    for rater, rows in grouped(judged_by(it.judge, it.suite.agreement), "rater").items():
        n_scores = sum(row["n"] for row in rows)
        same = sum(row["n"] * row["exact"] for row in rows) / n_scores
        words = (
            f"On {it.suite.title}, {it.judge} and {rater} gave the same score {same:.0%} of the time, "
            f"over {counted(max(row['n'] for row in rows), 'reply', 'replies')}."
        )
        if measured := [row for row in rows if row["kappa"] is not None]:
            worst = min(measured, key=lambda row: row["kappa"])
            strength = next((word for bound, word in _WORDS if worst["kappa"] <= bound), "strong")
            ends = (worst["kappa_low"], worst["kappa_high"])
            interval = "" if None in ends else ", from {:.2f} to {:.2f}".format(*ends)
            words += (
                f" Allowing for chance, agreement is {strength} at its lowest, on "
                f"{in_words(worst['criterion']).lower()} (kappa {worst['kappa']:.2f}{interval})."
            )
        yield Text("body", words, {**it.link, "view": "compare", "other_judge": rater})


def _corrected(it: Standings) -> Iterator[Text]:
    rows = [row for row in it.tutors if has_score(row)]
    for rater in sorted({rater for row in rows for rater in row["corrected_by"]}):
        columns = dict(zip(("percent", "ci_low", "ci_high"), corrected_columns(rater)[1:], strict=True))
        changes = [
            f"{row['tutor']}'s {row['percent']:.1f} becomes "
            + figure_text({name: row[column] for name, column in columns.items()})
            for row in rows
            if row.get(columns["percent"]) is not None
        ]
        if changes:
            words = f"Corrected by {rater}'s ratings of {it.suite.title}, {listed(changes, 3)}."
            yield Text("body", words, {**it.link, "view": "results"})


def _probes(it: Standings) -> Iterator[Text]:
    if rows := [row for row in judged_by(it.judge, it.suite.probes) if row["shift"] is not None]:
        failed = [in_words(row["probe"]).lower() for row in rows if row["is_failed"]]
        result = f"failed {len(failed)} of" if failed else "failed none of"
        words = f"On {it.suite.title}, {it.judge} {result} {counted(len(rows), 'probe')} with altered replies"
        words += f": {listed(failed)}." if failed else "."
        yield Text("notice" if failed else "body", words, {**it.link, "view": "results"})


def _other_judges(it: Standings) -> Iterator[Text]:
    for judge in (name for name in it.suite.judges if name != it.judge):
        other = Standings(it.suite, judge)
        if len(it.ranked) > 1 and len(other.ranked) > 1:
            first = other.ranked[0]
            if all(
                row["rank"] != it.ranked[0]["rank"] for row in it.ranked if row["tutor"] == first["tutor"]
            ):
                words = f"On {it.suite.title}, {judge} puts {first['tutor']} first, and {it.judge} does not."
                yield Text("body", words, {**it.link, "view": "compare", "other_judge": judge})


def _unmeasured(facts: Facts, judged: Sequence[Standings]) -> Iterator[Text]:
    if unrated := [it for it in judged if not judged_by(it.judge, it.suite.agreement)]:
        titles = listed((it.suite.title for it in unrated), 3)
        command = f"tutorbench export sheet --suite {unrated[0].suite.name} --sample 100"
        words = f"Agreement with people is not measured on {titles}."
        yield Text("body", f"{words} Have a teacher fill in `{command}`, and import it.")
    probed = {row["judge"] for suite in facts.suites for row in suite.probes}
    if unprobed := [
        it for it in judged if facts.judges[it.judge]["kind"] in _PROBED_JUDGES and it.judge not in probed
    ]:
        first = unprobed[0]
        command = (
            f"tutorbench calibrate --judge {shlex.quote(first.judge)} --suite {first.suite.name} --probe"
        )
        names = listed(it.judge for it in unprobed)
        yield Text("body", f"Nobody has tested whether {names} can be fooled. Run `{command}`.")
