"""Publishes a study's results. Everything here follows from `data_sources/` and the ledger."""

from collections.abc import Iterator
from datetime import UTC, datetime

from tutorbench_pipeline import __version__
from tutorbench_pipeline.config.providers import FLOOR
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.engine.execute import remember
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.warehouse import rows, skills
from tutorbench_pipeline.warehouse.agreement import agreement_rows
from tutorbench_pipeline.warehouse.notices import notice_rows
from tutorbench_pipeline.warehouse.outputs import Output, publishing, save_output
from tutorbench_pipeline.warehouse.schema import tables
from tutorbench_pipeline.warehouse.summaries import Summary
from tutorbench_pipeline.warehouse.writer import Row, Spool, new_warehouse


def publish_warehouse(study: Study) -> Output:
    workspace = study.workspace
    with publishing(workspace):
        # Taken first: a call that lands while the rows are gathered then leaves the file marked out of date.
        results_hash = study.results_hash()
        with new_warehouse(workspace.duckdb_file) as spool:
            _Publication(study, spool).add_all()
            moment = datetime.now(UTC).replace(tzinfo=None).isoformat(timespec="seconds")
            row = {"published_at": moment, "tutorbench_version": __version__, "fingerprint": results_hash}
            spool.add("publication", [row])
        return save_output(
            workspace, "warehouse", Output(results_hash, results_hash, [workspace.duckdb_file])
        )


class _Publication:
    def __init__(self, study: Study, spool: Spool) -> None:
        self._study = study
        self._spool = spool
        self._tutors: dict[str, Row] = {}
        self._judges: dict[str, Row] = {}
        self._current: set[str] = set()
        self._boards: dict[str, skills.Board] = {}

    def add_all(self) -> None:
        study, spool = self._study, self._spool
        for participants in study.all_participants():
            self._add_suite(study.results(participants.name))
        spool.add("tutors", self._tutors.values())
        spool.add("judges", self._judges.values())
        members = skills.skill_suite_rows(study, self._boards)
        spool.add("skill_suites", members)
        spool.add("skill_summary", skills.skill_summary_rows(members, self._boards))
        missing = study.unavailable.items()
        spool.add(
            "notices", ({"suite": name, "kind": "unavailable", "message": str(why)} for name, why in missing)
        )
        columns = [column.name for column in tables()["spending"].columns]
        spool.add("spending", (dict(zip(columns, row, strict=True)) for row in study.ledger.calls.spending()))
        self._add_history()

    def _add_suite(self, results: Results) -> None:
        participants, suite, spool = results.participants, results.participants.suite, self._spool
        responses = _responses_worth_showing(results)
        spool.add("suites", [rows.suite_row(suite, results.factory.student)])
        spool.add("cases", rows.case_rows(suite))
        spool.add("criteria", rows.criterion_rows(suite))
        for partition, found in responses.items():
            self._tutors.setdefault(
                partition.tutor, rows.tutor_row(participants, participants.tutors[partition.tutor])
            )
            spool.add("responses", rows.response_rows(suite, found))
        summaries = list(_summaries(results, responses))
        boards: dict[str, skills.Board] = {}
        for summary in summaries:
            self._judges.setdefault(summary.judge.name, rows.judge_row(participants, summary.judge))
            evaluations = [evaluation for found in summary.by_tutor.values() for evaluation in found]
            remember(self._study, suite.name, evaluations)
            self._current.update(evaluation.id for evaluation in evaluations)
            spool.add("scores", rows.score_rows(evaluations))
            spool.add("case_scores", rows.case_score_rows(evaluations))
            board = list(summary.leaderboard())
            boards[summary.judge.name] = [
                row for row in board if participants.tutors[row["tutor"]].kind != FLOOR
            ]
            spool.add("leaderboard", board)
            spool.add("metrics", summary.metrics())
            spool.add("case_metrics", summary.case_metrics())
            spool.add("criterion_summary", summary.by_criterion())
            spool.add("type_summary", summary.by_case_field("type", lambda case: case.type))
            spool.add("category_summary", summary.by_case_field("category", lambda case: case.category))
            spool.add("notices", notice_rows(summary))
        spool.add("judge_agreement", agreement_rows(summaries))
        self._boards[suite.name] = skills.board_to_average(boards)

    def _add_history(self) -> None:
        records = self._study.ledger.records
        times = {name: moment.removesuffix("+00:00") for name, moment in records.evaluation_times().items()}
        current = ({"evaluation_id": name, "scored_at": times[name]} for name in self._current & times.keys())
        self._spool.add("evaluation_times", current)
        superseded = [name for name in times if name not in self._current]
        for start in range(0, len(superseded), 1000):
            stored = records.evaluations(superseded[start : start + 1000])
            self._spool.add(
                "score_history",
                (row for name, it in stored for row in rows.superseded_rows(name, it, times[name])),
            )


def _responses_worth_showing(results: Results) -> dict[Partition, list[Response]]:
    """A guest that never answered, such as a misspelt --model, is left out."""
    participants = results.participants
    responses = {partition: results.responses(partition) for partition in participants.partitions}
    answered = {
        part.tutor for part, found in responses.items() if any(r.status not in (None, "error") for r in found)
    }
    return {
        part: found
        for part, found in responses.items()
        if part.tutor in answered or part.tutor not in participants.inactive
    }


def _summaries(results: Results, responses: dict[Partition, list[Response]]) -> Iterator[Summary]:
    participants = results.participants
    for judge in participants.scorers.values():
        by_tutor: dict[str, list[Evaluation]] = {}
        for partition, found in responses.items():
            by_tutor.setdefault(partition.tutor, []).extend(results.evaluations(judge, partition, found))
        if judge.name not in participants.inactive or _has_judged(judge, by_tutor):
            yield Summary(participants, judge, by_tutor)


def _has_judged(judge: Judge, by_tutor: dict[str, list[Evaluation]]) -> bool:
    scores = (score for found in by_tutor.values() for evaluation in found for score in evaluation.scores)
    return judge.model is None or any(score.source not in (None, "rule") for score in scores)
