"""Fills any set of partitions in one event loop. A reply goes to its judges as soon as it arrives."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tutorbench_pipeline.calls.drivers.live import ModelKey, WorkItem, perform
from tutorbench_pipeline.calls.limits import RunLimits, RunStats
from tutorbench_pipeline.config.roles import Judge, ModelChoice
from tutorbench_pipeline.engine import staleness
from tutorbench_pipeline.engine.batches import batched_providers, describe_run
from tutorbench_pipeline.engine.staleness import Target
from tutorbench_pipeline.ledger import Enrolment, PartitionState
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.study.resolve import adds_to
from tutorbench_pipeline.study.rubric_versions import RubricVersions
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.tutoring.response import Response

__all__ = ["PartitionResult", "Target", "execute", "read_partitions", "remember"]


@dataclass(frozen=True)
class PartitionResult:
    """All that a partition holds after a run."""

    target: Target
    items: Sequence[Any]
    """Its responses, or its evaluations."""
    n_made: int
    """Replies that this run got for it."""
    content_hash: str
    problem: str | None
    """Why it is not complete."""


def execute(
    study: Study,
    targets: Iterable[Target],
    limits: RunLimits,
    stats: RunStats,
    on_progress: Callable[[RunStats], None] = lambda _: None,
) -> list[PartitionResult]:
    """Makes the targets' open calls, as far as the study's scope allows. It returns after a stop too.

    A tutor, judge or trial that only the run's options asked for, and that got no reply, is left out.
    """
    by_suite: dict[str, list[Target]] = {}
    for target in dict.fromkeys(targets):
        by_suite.setdefault(target.suite, []).append(target)
    suites = [_SuiteRun(study, suite, found) for suite, found in by_suite.items()]
    items = (item for suite in suites for item in suite.work())
    config, log, batched = study.config, study.ledger.calls, batched_providers(study.config, limits.batch)
    if batched or log.batches.open():
        from tutorbench_pipeline.calls.drivers.batch import perform_in_batches

        run = describe_run(study.options, limits, [it for found in by_suite.values() for it in found])
        asyncio.run(perform_in_batches(items, config, log, limits, stats, on_progress, batched, run))
    else:
        asyncio.run(perform(items, config, log, limits, stats, on_progress))

    found = [result for suite in suites for result in suite.results()]
    stats.rule_failures = study.rule_failures()
    if not all([suite.enrol() for suite in suites]):  # noqa: C419 - every suite enrols
        study.drop_additions()
        found = [result for result in found if _takes_part(study, result.target)]
    for suite in by_suite:
        _save(study, suite, [result for result in found if result.target.suite == suite])
    return found


def read_partitions(study: Study, targets: Sequence[Target]) -> list[PartitionResult]:
    """What these partitions of one suite hold now. It makes no call and saves nothing."""
    return list(_SuiteRun(study, targets[0].suite, targets).results()) if targets else []


def remember(study: Study, suite: str, evaluations: Iterable[Evaluation]) -> None:
    """Keeps finished scores in the ledger, so that `score_history` outlives the wording that gave them."""
    RubricVersions(study.ledger.records, suite).remember(study.participants(suite).suite)
    known = study.ledger.records.evaluation_times(suite)
    study.ledger.records.save_evaluations(
        suite,
        (
            (evaluation.id, evaluation.history_json())
            for evaluation in evaluations
            if evaluation.id not in known and _is_worth_keeping(evaluation)
        ),
    )


class _SuiteRun:
    def __init__(self, study: Study, suite: str, targets: Sequence[Target]) -> None:
        self._study = study
        self._results = study.results(suite)
        self._participants = self._results.participants
        self._targets = targets
        self._judges: dict[Partition, list[Judge]] = {target.partition: [] for target in targets}
        for target in targets:
            if target.judge:
                self._judges[target.partition].append(self._participants.judges[target.judge])
        self._n_made: Counter[Target] = Counter()
        self._answered: set[Target] = set()
        """Those with a model's reply behind them, from this run or an earlier one."""

    def work(self) -> Iterator[WorkItem[Any]]:
        results, participants, collected = self._results, self._participants, set(self._targets)
        for partition, judges in self._judges.items():
            tutor = participants.tutors[partition.tutor].model
            is_asked = participants.is_live(partition.tutor) and self._target(None, partition) in collected
            if not (is_asked and tutor.makes_calls):
                results.responses(partition)
            final = results.final_responses(partition)
            judging = [judge.model for judge in judges]
            alone, with_student = _keys([tutor, *judging]), _keys([tutor, results.factory.student, *judging])
            cases = participants.suite.cases_for(partition.tutor)
            for case in (it for it in cases if participants.scope.covers(partition, it)):
                if case.id in final:
                    yield from self._judging(partition, final[case.id])
                elif is_asked:
                    models = with_student if participants.suite.needs_student(case) else alone
                    on_done = partial(self._responded, partition)
                    yield WorkItem(results.conversation(partition, case), on_done, models)

    def results(self) -> Iterator[PartitionResult]:
        for partition in self._judges:
            responses = self._results.responses(partition)
            if any(response.n_replies for response in responses):
                self._answered.add(self._target(None, partition))
            is_live = self._participants.is_live(partition.tutor)
            unanswered = _responses_problem(responses) if is_live else None
            if (target := self._target(None, partition)) in self._targets:
                content_hash = staleness.responses_hash(responses)
                yield PartitionResult(target, responses, self._n_made[target], content_hash, unanswered)
            for judge in self._judges[partition]:
                target = self._target(judge, partition)
                evaluations = self._results.evaluations(judge, partition, responses)
                if any(evaluation.usage.n_replies for evaluation in evaluations):
                    self._answered.add(target)
                problem = " ".join(filter(None, [_evaluations_problem(evaluations), unanswered])) or None
                content_hash = staleness.evaluations_hash(evaluations)
                yield PartitionResult(target, evaluations, self._n_made[target], content_hash, problem)

    def enrol(self) -> bool:
        """Keeps what the run's options added, as far as it has had replies. Says whether that is all."""
        asked = self._participants.enrolments
        kept = [it for it in map(self._answered_part, asked) if it]
        self._study.ledger.records.enrol(kept)
        return kept == list(asked)

    def _responded(self, partition: Partition, response: Response, n_made: int) -> list[WorkItem[Any]]:
        self._results.keep_responses([response])
        self._count(self._target(None, partition), n_made)
        return self._judging(partition, response) if response.status == "ok" else []

    def _judging(self, partition: Partition, response: Response) -> list[WorkItem[Any]]:
        tested = self._results.factory.student if self._participants.suite.settings.outcome else None
        return [
            WorkItem(
                self._results.evaluation(judge, response),
                partial(self._evaluated, self._target(judge, partition)),
                _keys([tested, judge.model]),
                is_judging=True,
            )
            for judge in self._judges[partition]
            if response.case.id not in self._results.final_evaluations(judge, partition)
        ]

    def _evaluated(self, target: Target, evaluation: Evaluation, n_made: int) -> list[WorkItem[Any]]:
        self._results.keep_evaluations([evaluation])
        # The student's attempts don't show that a judge answers.
        self._count(target, n_made if evaluation.usage.n_replies else 0)
        # Worked out while other calls are in flight, rather than after the last one.
        _ = evaluation.id, evaluation.gate, evaluation.is_passed
        return []

    def _count(self, target: Target, n_made: int) -> None:
        self._n_made[target] += n_made
        if n_made and target not in self._answered:
            self._answered.add(target)
            # At the first reply, so that what a killed run paid for still shows.
            self.enrol()

    def _answered_part(self, asked: Enrolment) -> Enrolment | None:
        if asked.role == "judge":
            has_work = any(target.judge == asked.name for target in self._targets)
            is_called = has_work and asked.entry and self._participants.judges[asked.name].model
            return asked if not is_called or any(it.judge == asked.name for it in self._answered) else None
        trials = [it.partition.trial for it in self._answered if it.partition.tutor == asked.name]
        # A partition that needed no work is no target, and was answered by an earlier run.
        trials += [
            it.trial
            for it in self._participants.scope.to_collect
            if it.tutor == asked.name and it not in self._judges
        ]
        if not trials and asked.entry and self._participants.tutors[asked.name].model.makes_calls:
            return None
        last = min(asked.trials, max(trials, default=0))
        kept = replace(asked, trials=last if last > self._study.config.trials(asked.suite) else 0)
        is_named = self._participants.suite.has_only_logs
        return kept if is_named or adds_to(self._study.config, kept) else None

    def _target(self, judge: Judge | None, partition: Partition) -> Target:
        return Target(self._participants.name, judge.name if judge else None, partition)


def _keys(models: Iterable[ModelChoice | None]) -> list[ModelKey]:
    return [(model.provider, model.id) for model in models if model and model.makes_calls]


def _responses_problem(responses: Sequence[Response]) -> str | None:
    failed = [response.detail for response in responses if response.status == "error"]
    unasked = sum(response.status is None for response in responses)
    return _problem(len(responses), failed, "replies failed", unasked, "replies are not collected yet")


def _evaluations_problem(evaluations: Sequence[Evaluation]) -> str | None:
    unfinished = [it for it in evaluations if not it.is_final and it.response.status == "ok"]
    failed = [
        next(score.explanation for score in it.scores if score.status == "judge_failed")
        for it in unfinished
        if it.status == "judge_failed"
    ]
    n_waiting = len(unfinished) - len(failed)
    return _problem(len(evaluations), failed, "verdicts failed", n_waiting, "replies are not scored yet")


def _problem(total: int, causes: Sequence[str], failed: str, n_waiting: int, waiting: str) -> str | None:
    parts = (
        [f"{len(causes):,} of {total:,} {failed}: {Counter(causes).most_common(1)[0][0]}"] if causes else []
    )
    return " ".join([*parts, *([f"{n_waiting:,} of {total:,} {waiting}."] if n_waiting else [])]) or None


def _takes_part(study: Study, target: Target) -> bool:
    participants = study.participants(target.suite)
    return target.partition in participants.partitions and target.judge in (None, *participants.judges)


def _save(study: Study, suite: str, found: Sequence[PartitionResult]) -> None:
    records, results = study.ledger.records, study.results(suite)
    remember(study, suite, (it for result in found if result.target.judge for it in result.items))
    states, saved = {}, {}
    for result in found:
        target = result.target
        if (who := target.judge or (target.partition.tutor,)) not in saved:
            [saved[who]] = records.save_snapshots("basis", [staleness.named_inputs(results, target)])
        states[target.state_key] = PartitionState(result.content_hash, saved[who])
    records.save_states(suite, states)


def _is_worth_keeping(evaluation: Evaluation) -> bool:
    is_rated = any(score.source not in (None, "rule") for score in evaluation.scores)
    return evaluation.status == "scored" or is_rated or evaluation.gate is not None
