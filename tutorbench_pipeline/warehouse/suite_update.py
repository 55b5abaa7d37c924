"""Brings one suite's rows up to date. Whatever has the hash that it had last time is left alone."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, get_args

from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.engine.execute import remember
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.study.results import Results
from tutorbench_pipeline.study.rubric_versions import RubricVersions
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.warehouse import rows
from tutorbench_pipeline.warehouse.agreement import agreement_tables
from tutorbench_pipeline.warehouse.corrected import corrected_tables
from tutorbench_pipeline.warehouse.notices import notice_rows
from tutorbench_pipeline.warehouse.prompts import prompt_rows
from tutorbench_pipeline.warehouse.shown import ShownResults
from tutorbench_pipeline.warehouse.summaries import Summary, case_metric_rows
from tutorbench_pipeline.warehouse.writer import KEY_SEPARATOR, NEW_EVALUATIONS, Draft, Row, Subject, as_json

Tables = dict[str, list[Row]]

_SCORE_VALUES = attrgetter(
    *(it.name for it in fields(Score) if it.name != "criterion"), "criterion.content_hash"
)
_HISTORY_AT_ONCE = 1000


@dataclass
class PublishedSuite:
    """What the DuckDB file holds of one suite."""

    inputs_hash: str = ""
    is_final: bool = False
    """Whether no later call can change it."""
    hashes: dict[Subject, dict[str, str]] = field(
        default_factory=lambda: {it: {} for it in get_args(Subject)}
    )
    """For the long tables, the hash of each key's rows."""
    summaries: dict[str, Tables] = field(default_factory=dict)
    """For the short tables, groups of rows by the hash of what they were worked out from."""

    def short_tables(self) -> Tables:
        found: Tables = {}
        for group in self.summaries.values():
            for table, its_rows in group.items():
                found.setdefault(table, []).extend(its_rows)
        return found


class CallsSince:
    """What has become of the ledger's calls since the last publication."""

    def __init__(self, log: CallLog, then: Sequence[Any] | None) -> None:
        self._log = log
        self._then = then
        self.position = list(log.position())
        self.are_same = self.position == then

    @cached_property
    def were_only_added(self) -> bool:
        return self._then is not None and list(self._log.position(until=self._then[1])) == self._then


def update_suite(
    study: Study, name: str, results: Results | None, draft: Draft, before: PublishedSuite, calls: CallsSince
) -> PublishedSuite:
    """Without `results`, all that is left of the suite is its history."""
    update = _Update(study, name, draft, before)
    inputs = [results.participants.content_hash, results.factory.content_hash] if results else None
    is_unedited = before.inputs_hash == hash_of([inputs, update.times])
    if is_unedited and (calls.are_same or (before.is_final and calls.were_only_added)):
        return before
    shown = results and ShownResults(results)
    if shown:
        update.add_results(shown)
    update.add_history()
    update.remove_stale()
    after = update.after
    after.inputs_hash = hash_of([inputs, update.times])
    after.is_final = not shown or shown.is_final
    return after


def hash_of(value: object) -> str:
    """Quicker than `short_hash`, and for caches alone: it depends on the order of keys."""
    return hashlib.sha256(as_json(value)).hexdigest()[:16]


class _Update:
    def __init__(self, study: Study, name: str, draft: Draft, before: PublishedSuite) -> None:
        self._study = study
        self._name = name
        self._draft = draft
        self._before = before
        self._current: set[str] = set()
        self._versions = RubricVersions(study.ledger.records, name)
        self.after = PublishedSuite()

    @cached_property
    def times(self) -> dict[str, str]:
        """When each of the suite's stored evaluations was first seen, in UTC, by id."""
        stored = self._study.ledger.records.evaluation_times(self._name)
        return {name: moment.removesuffix("+00:00") for name, moment in stored.items()}

    def add_results(self, shown: ShownResults) -> None:
        participants, suite = shown.participants, shown.participants.suite
        self._add_rows("cases", "case", ["suite", "case_id"], rows.case_rows(suite))
        pictures = {it.hash: it for case in suite.cases for it in case.tutor_view.pictures}
        new = (
            it for key, it in pictures.items() if self._is_new("image", suite.name + KEY_SEPARATOR + key, key)
        )
        self._draft.add("images", (rows.image_row(suite, it) for it in new))
        responses = (row for found in shown.responses.values() for row in rows.response_rows(suite, found))
        self._add_rows("responses", "response", ["suite", "tutor", "trial", "case_id"], responses)
        self._remember(
            [it for by_tutor in shown.evaluations.values() for found in by_tutor.values() for it in found]
        )

        tutors = {name: rows.tutor_row(participants, participants.tutors[name]) for name in shown.tutors}
        judges = {
            name: rows.judge_row(participants, participants.scorers[name]) for name in shown.evaluations
        }
        judge_hashes = self._add_scores(shown, tutors, judges)

        self._versions.remember(suite)
        labels = list(rows.rubric_version_rows(suite, self._versions.labels()))
        self._summarize(labels, lambda: {"rubric_versions": labels})

        about = rows.suite_row(suite, shown.student)
        described = {
            "criteria": list(rows.criterion_rows(suite)),
            "tutors": list(tutors.values()),
            "judges": list(judges.values()),
            "prompts": list(
                prompt_rows(
                    suite,
                    map(participants.tutors.__getitem__, tutors),
                    map(participants.scorers.__getitem__, judges),
                )
            ),
        }
        row_hashes = [list(self.after.hashes[subject].values()) for subject in ("case", "response")]
        content_hash = hash_of([about, described, row_hashes, judge_hashes])
        described["suites"] = [{**about, "content_hash": content_hash}]
        self._summarize(content_hash, lambda: described)

    def add_history(self) -> None:
        superseded = (it for it in self.times.items() if it[0] not in self._current)
        new = [name for name, moment in superseded if self._is_new("superseded", name, moment)]
        for start in range(0, len(new), _HISTORY_AT_ONCE):
            for name, stored in self._study.ledger.records.evaluations(new[start : start + _HISTORY_AT_ONCE]):
                found = rows.superseded_rows(name, self._versions.upgraded(stored), self.times[name])
                self._draft.add("score_history", found)

    def remove_stale(self) -> None:
        for subject, hashes in self._before.hashes.items():
            now = self.after.hashes[subject]
            self._draft.remove(subject, (key for key, known in hashes.items() if now.get(key) != known))

    def _add_scores(
        self, shown: ShownResults, tutors: Mapping[str, Row], judges: Mapping[str, Row]
    ) -> list[str]:
        """Adds the evaluations and their summaries, and returns a hash for each judge."""
        participants = shown.participants
        summaries, judge_hashes = [], []
        for name, by_tutor in shown.evaluations.items():
            summary = Summary(participants, participants.scorers[name], by_tutor)
            shared = [participants.suite.content_hash, repr(summary.judge), judges[name]]
            tutor_hashes = []
            for tutor, evaluations in by_tutor.items():
                inputs = [shared, tutors[tutor], self._add_evaluations(summary.judge, evaluations)]
                tutor_hashes.append(self._summarize(inputs, partial(_breakdowns, summary, tutor)))
            judge_hashes.append(self._summarize([shared, tutor_hashes], partial(_board, summary)))
            summaries.append(summary)
        self._summarize(judge_hashes, lambda: agreement_tables(summaries))
        rated = [it.content_hash for it in participants.ratings.values()]
        self._summarize([judge_hashes, rated], lambda: corrected_tables(summaries))
        return judge_hashes

    def _remember(self, evaluations: Sequence[Evaluation]) -> None:
        self._current = {evaluation.id for evaluation in evaluations}
        if unknown := [evaluation for evaluation in evaluations if evaluation.id not in self.times]:
            remember(self._study, self._name, unknown)
            del self.times

    def _add_rows(self, table: str, subject: Subject, key: Sequence[str], found: Iterable[Row]) -> None:
        keyed = ((KEY_SEPARATOR.join([str(row[column]) for column in key]), row) for row in found)
        self._draft.add(table, (row for it, row in keyed if self._is_new(subject, it, hash_of(row))))

    def _add_evaluations(self, judge: Judge, evaluations: Sequence[Evaluation]) -> list[str]:
        """Returns each one's hash. Making their rows in order to hash them would take most of the time."""
        if not evaluations:
            return []
        suite, response_hashes = evaluations[0].suite, self.after.hashes["response"]
        shared = hash_of([suite.settings, suite.rubric.version, suite.rubric_hash, repr(judge)])
        hashes, new = [], {}
        for evaluation in evaluations:
            response_key = self._response_key(evaluation.response)
            response = response_hashes.get(response_key) or [
                evaluation.response.detail,
                evaluation.response.cost_usd,
            ]
            scores = list(map(_SCORE_VALUES, evaluation.scores))
            hashes.append(hash_of([shared, response, evaluation.id, evaluation.usage.cost_usd, scores]))
            key = response_key + KEY_SEPARATOR + judge.name
            has_rows = evaluation.response.status is not None
            if has_rows and self._is_new("evaluation", key, hashes[-1] + self.times.get(evaluation.id, "")):
                new[key] = evaluation
        self._draft.add("scores", rows.score_rows(new.values()))
        self._draft.add("case_scores", rows.case_score_rows(new.values()))
        self._draft.add("case_metrics", case_metric_rows(suite, judge, list(new.values())))
        self._draft.add(
            NEW_EVALUATIONS,
            ({"key": key, "scored_at": self.times.get(it.id)} for key, it in new.items()),
        )
        return hashes

    def _response_key(self, response: Response) -> str:
        return KEY_SEPARATOR.join((self._name, response.tutor, str(response.trial), response.case.id))

    def _is_new(self, subject: Subject, key: str, row_hash: str) -> bool:
        """Notes that the file is to hold these rows, and tells whether it lacks them."""
        self.after.hashes[subject][key] = row_hash
        return self._before.hashes[subject].get(key) != row_hash

    def _summarize(self, inputs: object, work_out: Callable[[], Mapping[str, Iterable[Row]]]) -> str:
        """Adds rows to the short tables, and returns the hash of their inputs."""
        inputs_hash = hash_of(inputs)
        known = self._before.summaries.get(inputs_hash)
        self.after.summaries[inputs_hash] = known or {table: list(it) for table, it in work_out().items()}
        return inputs_hash


def _breakdowns(summary: Summary, tutor: str) -> dict[str, Iterable[Row]]:
    return {
        "metrics": summary.metrics(tutor),
        "criterion_summary": summary.by_criterion(tutor),
        "type_summary": summary.by_case_field(tutor, "type"),
        "category_summary": summary.by_case_field(tutor, "category"),
        "tag_summary": summary.by_tag(tutor),
    }


def _board(summary: Summary) -> dict[str, Iterable[Row]]:
    return {"leaderboard": summary.leaderboard(), "notices": notice_rows(summary)}
