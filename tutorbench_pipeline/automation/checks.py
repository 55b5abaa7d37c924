"""Checks on the warehouse. None of them stops the reports: a partial result is published as partial."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tutorbench_pipeline.config.providers import CONTROL
from tutorbench_pipeline.engine.plan import Plan, make_plan
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.warehouse.beside import with_corrected
from tutorbench_pipeline.warehouse.outputs import read_output
from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.workspace import Workspace


@dataclass(frozen=True)
class Published:
    leaderboard: Sequence[dict[str, Any]] = ()
    notices: Sequence[dict[str, Any]] = ()


@dataclass(frozen=True)
class Check:
    description: str
    find: Callable[[Study, Published], Iterator[str]]
    is_error: bool = False

    def findings(self, study: Study, published: Published) -> list[str]:
        """None if it passes."""
        absent = [] if study.workspace.duckdb_file.exists() else ["Nothing is published yet."]
        return [*self.find(study, published), *absent]


def read_published(workspace: Workspace) -> Published:
    if not workspace.duckdb_file.exists():
        return Published()
    order = "suite, judge, rank NULLS LAST, percent DESC NULLS LAST, tutor"
    with read_warehouse(workspace) as reader:
        board = reader.rows(f"FROM leaderboard ORDER BY {order}")
        return Published(
            with_corrected(board, reader.rows("FROM corrected_leaderboard")), reader.rows("FROM notices")
        )


def plan_summary(plan: Plan) -> str:
    cost = "an unknown price" if plan.cost_usd is None else f"about ${plan.cost_usd:,.4f}"
    calls = f"up to {counted(plan.calls(), 'call')}, at {cost}" if plan.calls() else "no call"
    return f"{counted(len(plan.partitions), 'partition')} to materialize, with {calls}."


def _thin_coverage(study: Study, published: Published) -> Iterator[str]:
    judges = {it.name: it.judges for it in study.all_participants()}
    for row in published.leaderboard:
        # People rate samples, which is no gap in the pipeline's work.
        if row["judge"] in judges.get(row["suite"], ()) and 10 * row["n_scored"] < 9 * row["n_expected"]:
            yield (
                f"{_name(row)}: {row['n_scored']:,} of {row['n_expected']:,} scored, {row['n_absent']:,} "
                f"absent, {row['n_judge_failed']:,} judge failed, {row['n_pending']:,} pending."
            )


def _failed_verdicts(_: Study, published: Published) -> Iterator[str]:
    for row in published.leaderboard:
        if count := row["n_judge_failed"]:
            yield f"{_name(row)}: {count:,} replies got no usable verdict. The next run asks again."


def _out_of_date(study: Study, _: Published) -> Iterator[str]:
    plan = make_plan(study)
    if plan.partitions:
        yield plan_summary(plan)
    for it in plan.partitions:
        what = f"scores by {it.judge}" if it.judge else "responses"
        tutor, trial = it.partition
        yield f"{it.suite}, {tutor}, trial {trial}, {what}: {'; '.join(it.reasons)}."
    if read_output(study.workspace, "warehouse").results_hash not in (None, study.results_hash()):
        yield "The inputs or the ledger have changed since the warehouse was published."


def _untrusted_judges(study: Study, published: Published) -> Iterator[str]:
    yield from _notices("controls", published)
    yield from _notices("outcome", published)
    for participants in study.all_participants():
        controls = {it.model.id for it in participants.tutors.values() if it.kind == CONTROL}
        judges = [name for name, judge in participants.judges.items() if judge.kind != "rules"]
        if judges and not controls > {"reference"} and not participants.suite.settings.outcome:
            yield (
                f"{participants.name}: nothing tests {', '.join(judges)}. That takes the tutors "
                "control/reference and control/generic in models.yaml, and questions with a reference_reply."
            )


def _notices(kind: str, published: Published) -> Iterator[str]:
    return (f"{it['suite']}: {it['message']}" for it in published.notices if it["kind"] == kind)


def _name(row: dict[str, Any]) -> str:
    return f"{row['suite']}, {row['tutor']} under {row['judge']}"


CHECKS = {
    "coverage": Check("Each tutor has at least 90% of its responses scored.", _thin_coverage, is_error=True),
    "verdicts": Check("Every reply that a judge was asked about got a verdict.", _failed_verdicts, True),
    "up_to_date": Check("A run would have nothing to do.", _out_of_date),
    "controls": Check(
        "Each judge puts the reference reply above the generic and answer-giving ones.", _untrusted_judges
    ),
    "probes": Check("No judge that was probed fails a probe.", lambda _, it: _notices("probes", it)),
    "own_model": Check("No judge scores its own model.", lambda _, it: _notices("own_model", it)),
}
