"""Who leads each suite, and whether that is certain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.reports.blocks import Link, Row, Text
from tutorbench_pipeline.reports.facts import YARDSTICKS, SuiteFacts
from tutorbench_pipeline.reports.sections.figures import figure_text, listed
from tutorbench_pipeline.reports.sections.leaderboard import is_lower_better
from tutorbench_pipeline.warehouse.partial import has_score


@dataclass(frozen=True)
class Standings:
    """One suite under one judge, without controls and floors."""

    suite: SuiteFacts
    judge: str

    @property
    def tutors(self) -> list[Row]:
        return [row for row in self.suite.board(self.judge) if row["kind"] not in YARDSTICKS]

    @property
    def ranked(self) -> list[Row]:
        """Best first."""
        return [row for row in self.tutors if row["rank"] is not None]

    @property
    def contenders(self) -> list[Row]:
        """The first, and those that can't be told apart from it. Without a letter, nobody can be."""
        letters = [set(row["tie_group"] or "") for row in self.ranked]
        return [
            row
            for row, own in zip(self.ranked, letters, strict=True)
            if not own or not letters[0] or own & letters[0]
        ]

    @property
    def clear_leader(self) -> str | None:
        return self.ranked[0]["tutor"] if len(self.ranked) > 1 and len(self.contenders) == 1 else None

    @property
    def link(self) -> Link:
        return {"suite": self.suite.name, "judge": self.judge}


def standings(suites: Sequence[SuiteFacts]) -> list[Standings]:
    """Each suite under the judge that has scored the most of it."""
    return [Standings(suite, suite.judges[0]) for suite in suites if suite.judges]


def who_leads(found: Sequence[Standings]) -> Iterator[Text]:
    compared = [it for it in found if len(it.ranked) > 1]
    if len(compared) == 1:
        yield _one_suite(compared[0])
    elif compared:
        yield from _many_suites(compared)
    alone: dict[str, list[str]] = {}
    for it in found:
        if len(it.ranked) == 1:
            result = f"{figure_text(it.ranked[0])} on {it.suite.title}"
            alone.setdefault(it.ranked[0]["tutor"], []).append(result)
    for tutor, results in alone.items():
        yield Text("body", f"{tutor} scores {listed(results, 3)}, where no other tutor has a rank.")
    if not any(it.tutors for it in found):
        yield Text("body", "No tutor has been run yet, apart from controls. Add one in models.yaml.")
    elif not compared and not alone:
        yield Text("body", "Nobody leads yet: no tutor has 90% of its replies scored in any suite.")
    if beaten := [it.suite.title for it in found if _is_matched_by_floor(it)]:
        yield Text("notice", f"A trivial answer scores as well as every tutor on {listed(beaten)}.")


def _one_suite(it: Standings) -> Text:
    first, second = it.ranked[:2]
    lead = f"{first['tutor']} leads on {it.suite.title} with {figure_text(first)}"
    others = listed(row["tutor"] for row in it.contenders[1:])
    if it.clear_leader:
        words = f"{lead}, clearly ahead of {second['tutor']} with {figure_text(second)}."
    elif first["rank"] == second["rank"]:
        words = f"Nobody leads on {it.suite.title}: {first['tutor']} can't be told apart from {others}."
    else:
        words = f"{lead}, but that is not certain: these questions can't tell it apart from {others}."
    if unranked := [row["tutor"] for row in it.tutors if row["rank"] is None]:
        words += f" Too few replies of {listed(unranked)} are scored for a rank."
    pair = {"tutor": first["tutor"], "other_tutor": second["tutor"], "metric": first["metric"]}
    return Text("body", words, {**it.link, "view": "compare", **pair})


def _many_suites(compared: Sequence[Standings]) -> Iterator[Text]:
    firsts: dict[str, list[Standings]] = {}
    level = []
    for it in compared:
        if it.ranked[0]["rank"] == it.ranked[1]["rank"]:
            level.append(it.suite.title)
        else:
            firsts.setdefault(it.ranked[0]["tutor"], []).append(it)
    of_all = f"of the {counted(len(compared), 'suite')} that rank two tutors or more"
    for tutor, led in sorted(firsts.items(), key=lambda item: -len(item[1])):
        words = f"{tutor} leads on {len(led)} {of_all}."
        if clear := [it.suite.title for it in led if it.clear_leader]:
            words += f" It is clearly ahead on {listed(clear, 4)}."
        if close := [it.suite.title for it in led if not it.clear_leader]:
            words += f" Its lead could be chance on {listed(close, 4)}."
        yield Text("body", words)
        of_all = "of them"
    if level:
        yield Text("body", f"Nobody leads on {listed(level, 4)}: the best figures are equal.")
    unranked = [(row["tutor"], it.suite.title) for it in compared for row in it.tutors if row["rank"] is None]
    if unranked:
        where = listed((f"{tutor} on {title}" for tutor, title in unranked), 4)
        yield Text("body", f"This leaves out those with too few replies scored for a rank: {where}.")


def _is_matched_by_floor(it: Standings) -> bool:
    if not it.ranked:
        return False
    sign = -1 if is_lower_better(it.suite, it.ranked[0]["metric"]) else 1
    floors = [row for row in it.suite.board(it.judge) if row["kind"] == "floor" and has_score(row)]
    return any(sign * row["percent"] >= sign * it.ranked[0]["percent"] for row in floors)
