"""The suites that name a skill, side by side, and their averages."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import fmean

from tutorbench_pipeline.reports.blocks import Bars, Block, Figure, Link, Row, Series, Text
from tutorbench_pipeline.reports.facts import Facts, grouped
from tutorbench_pipeline.reports.sections.figures import figure_of, heat_map, listed
from tutorbench_pipeline.reports.sections.leaderboard import headline_figure, is_lower_better
from tutorbench_pipeline.warehouse.partial import has_score

_BEST_FLOOR = "Best trivial answer"
_NOTHING = Figure(None, None, None, "")


def skills(facts: Facts) -> Iterator[Block]:
    names = list(grouped(facts.skill_suites, "skill"))
    by_tutor = grouped(facts.skill_summary, "tutor")
    tutors = sorted(by_tutor, key=lambda tutor: (*_standing(by_tutor[tutor]), tutor))
    averages = {(row["tutor"], row["skill"]): _average(row) for row in facts.skill_summary}
    yield Text("title", "Skills")
    yield Text("body", "Only the suites that name a skill are here.")
    speakers = {(row["suite"], judge) for row in facts.skill_suites for judge in (None, row["judge"])}
    spoken = [
        {"message": row["message"], "title": suite.title}
        for suite in facts.suites
        for row in suite.notices
        if (suite.name, row["judge"]) in speakers
    ]
    for message, rows in grouped(spoken, "message").items():
        yield Text("notice", f"{listed(row['title'] for row in rows)}: {message}")
    metrics = {row["suite"]: row["metric"] for row in facts.skill_suites}
    if turned := [it.title for it in facts.suites if is_lower_better(it, metrics.get(it.name, ""))]:
        words = f"Lower is better on {listed(turned)}, but a skill's average takes each figure as it stands."
        yield Text("notice", words)
    yield Text("heading", "Every task (%)")
    yield Text(
        "note",
        "Each cell gives the task's headline metric, then its 95% interval, then how many replies were "
        "scored. Metrics differ from task to task, so compare down a column, not along a row.",
    )
    yield _tasks(facts, tutors)
    yield Text("heading", "Skill averages (%)")
    yield Text(
        "note",
        "A skill is the mean of its tasks, and is blank until the tutor has a figure in all of them. Tasks "
        "can share problems, so its interval is the mean of theirs, which errs on the wide side.",
    )
    yield heat_map(tutors, {name: name for name in names}, averages, {})
    charted = [tutor for tutor in tutors if any(map(has_score, by_tutor[tutor]))]
    if charted:
        series = [
            Series(name, [averages.get((tutor, name), _NOTHING) for tutor in charted]) for name in names
        ]
        yield Bars("Skill averages (%) with 95% intervals", charted, series)


def _standing(rows: list[Row]) -> tuple[int, float]:
    values = [row["percent"] for row in rows if has_score(row)]
    return -len(values), -fmean(values or [0])


def _average(row: Row) -> Figure:
    figure = figure_of(row)
    return figure._replace(
        coverage=f"{row['n_suites']} of {row['n_suites_expected']} tasks\n{figure.coverage}"
    )


def _tasks(facts: Facts, tutors: list[str]) -> Block:
    judges = {row["suite"]: row["judge"] for row in facts.skill_suites}
    figures: dict[tuple[str, str], Figure] = {}
    for suite in facts.suites:
        board = suite.board(judges.get(suite.name, ""))
        figures |= {(row["tutor"], suite.name): headline_figure(suite, row) for row in board}
        if floors := [row for row in board if row["kind"] == "floor" and row["percent"] is not None]:
            pick = min if is_lower_better(suite, floors[0]["metric"]) else max
            best = pick(floors, key=lambda row: row["percent"])
            figures[_BEST_FLOOR, suite.name] = headline_figure(suite, best)._replace(coverage=best["tutor"])
    has_floors = any(tutor == _BEST_FLOOR for tutor, _ in figures)
    titles = {row["suite"]: _task_title(row) for row in facts.skill_suites}
    links: dict[str, Link] = {
        row["suite"]: {name: row[name] for name in ("suite", "judge", "metric")}
        for row in facts.skill_suites
        if row["judge"]
    }
    table = heat_map([*tutors, _BEST_FLOOR] if has_floors else tutors, titles, figures, links)
    return replace(table, row_links=table.row_links[: len(tutors)])


def _task_title(member: Mapping[str, str | None]) -> str:
    measure = (member["metric"] or "not run").replace("_", " ")
    if member["judge"] not in (None, "rules"):
        measure += f" by {member['judge']}"
    return f"{member['title']}\n{member['skill']}\n{measure}"
