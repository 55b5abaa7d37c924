"""The small tables of the warehouse, read once for all the reports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.reports.blocks import Row
from tutorbench_pipeline.warehouse.beside import with_corrected
from tutorbench_pipeline.warehouse.reader import Reader

MAX_COLUMNS = 12
"""The most criteria or question types that are set side by side."""
YARDSTICKS = ("control", "floor")
"""The kinds of tutor that are there only for comparison."""

_BY_SUITE = {
    "leaderboard": """
        SELECT * FROM leaderboard JOIN (SELECT tutor, kind FROM tutors) USING (tutor)
        ORDER BY rank NULLS LAST, is_partial OR percent IS NULL, percent DESC NULLS LAST, tutor""",
    "metrics": "FROM metrics",
    "criteria": "FROM criteria ORDER BY position",
    "by_criterion": "FROM criterion_summary",
    "by_type": "FROM type_summary",
    "by_category": "FROM category_summary",
    "by_tag": "FROM tag_summary",
    "agreement": "FROM judge_agreement",
    "between_judges": "FROM inter_judge_agreement",
    "history": "FROM leaderboard_history ORDER BY published_at",
    "notices": "FROM notices",
    "prompts": "FROM prompts",
    "probes": "FROM judge_probes WHERE criterion IS NULL",
    "gates": """
        SELECT suite, judge, tutor, criterion,
            count(*) FILTER (status = 'scored' AND NOT is_gate_failed) AS n_passed,
            count(*) FILTER (NOT is_gate_failed AND points < max_points) AS n_minor,
            count(*) FILTER (is_gate_failed) AS n_failed,
            count(*) FILTER (status IN ('pending', 'judge_failed')) AS n_unchecked
        FROM scores WHERE is_gate GROUP BY ALL""",
    "usage": """
        SELECT suite, tutor, count(*) AS n_responses, max(trial) AS n_trials,
            count(DISTINCT case_id) AS n_asked,
            coalesce(sum(1 + json_array_length(transcript)), 0) AS n_turns,
            count(*) FILTER (status <> 'error') AS n_answered,
            sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens,
            array_to_string(list_sort(list(DISTINCT server_version)), ', ') AS server_version,
            array_to_string(list_sort(list(DISTINCT adjustments)), '; ') AS adjustments
        FROM responses GROUP BY ALL""",
}
_SPENDING = """
    SELECT role, round(sum(cost_usd), 8) AS cost_usd, sum(n_replies) AS n_calls, sum(n_unpriced) AS n_unpriced
    FROM spending GROUP BY role ORDER BY role"""


@dataclass(frozen=True)
class SuiteFacts:
    about: Row
    leaderboard: Sequence[Row]
    metrics: Sequence[Row]
    criteria: Sequence[Row]
    by_criterion: Sequence[Row]
    by_type: Sequence[Row]
    by_category: Sequence[Row]
    by_tag: Sequence[Row]
    agreement: Sequence[Row]
    probes: Sequence[Row]
    between_judges: Sequence[Row]
    history: Sequence[Row]
    notices: Sequence[Row]
    prompts: Sequence[Row]
    gates: Sequence[Row]
    usage: Sequence[Row]

    @property
    def name(self) -> str:
        return str(self.about["suite"])

    @property
    def title(self) -> str:
        return str(self.about["title"])

    @property
    def n_responses(self) -> int:
        return sum(row["n_responses"] for row in self.usage)

    @property
    def judges(self) -> list[str]:
        """Those that have scored the most come first."""
        scored: dict[str, int] = {}
        for row in self.leaderboard:
            scored[row["judge"]] = scored.get(row["judge"], 0) + row["n_scored"]
        return sorted(scored, key=lambda judge: (-scored[judge], judge))

    @property
    def main_criteria(self) -> list[Row]:
        """Those that get a column each. Where cases bring their own, there can be hundreds of others."""
        scored = [row for row in self.criteria if not row["is_gate"]]
        if len(scored) <= MAX_COLUMNS:
            return scored
        return [row for row in scored if row["is_shared"]][: 2 * MAX_COLUMNS]

    def board(self, judge: str) -> list[Row]:
        return judged_by(judge, self.leaderboard)

    def used(self, tutor: str, column: str) -> int:
        """A count from `usage`, which has no row for a tutor that was never asked."""
        return sum(row[column] for row in self.usage if row["tutor"] == tutor)


@dataclass(frozen=True)
class Facts:
    publication: Row
    suites: Sequence[SuiteFacts]
    tutors: dict[str, Row]
    judges: dict[str, Row]
    skill_suites: Sequence[Row]
    skill_summary: Sequence[Row]
    spending: Sequence[Row]
    """By role."""
    unavailable: Sequence[Row]
    """Notices about suites that have no results because their data could not be had."""


def read_facts(reader: Reader) -> Facts:
    if "drawings" not in reader.table("FROM cases LIMIT 0")[0]:
        raise InputError.at("an earlier release built the warehouse. Rebuild it with `tutorbench report`.")
    rows = {name: reader.rows(sql) for name, sql in _BY_SUITE.items()}
    rows["leaderboard"] = with_corrected(rows["leaderboard"], reader.rows("FROM corrected_leaderboard"))
    parts = {name: grouped(found, "suite") for name, found in rows.items()}
    suites = [
        SuiteFacts(about, **{name: rows.get(about["suite"], []) for name, rows in parts.items()})
        for about in reader.rows("FROM suites ORDER BY skill NULLS FIRST, title, suite")
    ]
    return Facts(
        publication=reader.rows("FROM publication")[0],
        suites=suites,
        tutors={row["tutor"]: row for row in reader.rows("FROM tutors")},
        judges={row["judge"]: row for row in reader.rows("FROM judges")},
        skill_suites=reader.rows("FROM skill_suites ORDER BY position"),
        skill_summary=reader.rows("FROM skill_summary"),
        spending=reader.rows(_SPENDING),
        unavailable=reader.rows("FROM notices WHERE kind = 'unavailable'"),
    )


def grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def judged_by(judge: str, rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row["judge"] == judge]
