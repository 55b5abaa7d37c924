"""One suite's responses and evaluations, derived from its files and the ledger."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tutorbench_pipeline.calls.call import Steps, for_case
from tutorbench_pipeline.calls.drivers.replay import replay
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.providers import CONTROL
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.scoring.evaluate import evaluate
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.scorers.rule import is_rule_failure
from tutorbench_pipeline.study.cache import ResultCache
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.tutoring.controls import control_reply
from tutorbench_pipeline.tutoring.conversation import Conversation
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.tutoring.tutors import offline_response


class Results:
    """Reading makes no call. What no later call can change is final: it is worked out once, and cached."""

    def __init__(
        self, factory: CallFactory, participants: Participants, log: CallLog, cache: ResultCache | None = None
    ) -> None:
        self.factory = factory
        self.participants = participants
        self._log = log
        self._cache = cache
        self._responses: dict[Partition, dict[str, Response]] = {}
        self._evaluations: dict[tuple[str, Partition], dict[str, Evaluation]] = {}
        self._held: dict[tuple[str, Partition], dict[str, Evaluation]] | None = None
        self._rule_failures: dict[str, dict[tuple[str, int, str], str]] = {}
        """Why, by criterion and then by response."""

    @contextmanager
    def held(self) -> Iterator[None]:
        """For a block that makes no call: evaluations that are not final are worked out once too."""
        self._held = {}
        try:
            yield
        finally:
            self._held = None

    def responses(self, partition: Partition) -> list[Response]:
        """One for each of the tutor's cases, asked or not."""
        final, suite = self.final_responses(partition), self.participants.suite
        tutor, recordings = self.participants.tutors[partition.tutor], self.participants.recordings
        own = suite.cases_for(tutor.name)
        cases = [case for case in own if case.id not in final]
        if self.participants.is_live(partition.tutor):
            fresh = replay((self.conversation(partition, case) for case in cases), self._log)
        else:
            fresh = [offline_response(suite, recordings, tutor, partition.trial, case) for case in cases]
        self.keep_responses(fresh)
        found = final | {response.case.id: response for response in fresh}
        return [found[case.id] for case in own]

    def evaluations(
        self, judge: Judge, partition: Partition, responses: list[Response] | None = None
    ) -> list[Evaluation]:
        """One for each of the tutor's cases. Pass the partition's `responses` if they are at hand."""
        responses = responses or self.responses(partition)
        held = {} if self._held is None else self._held.setdefault((judge.name, partition), {})
        known = held | self.final_evaluations(judge, partition)
        fresh = replay((self.evaluation(judge, it) for it in responses if it.case.id not in known), self._log)
        self.keep_evaluations(fresh)
        # Another run may yet add the reply that is missing.
        held |= {it.response.case.id: it for it in fresh if it.response.status == "ok"}
        found = known | {evaluation.response.case.id: evaluation for evaluation in fresh}
        return [found[response.case.id] for response in responses]

    def conversation(self, partition: Partition, case: Case) -> Steps[Response]:
        tutor, suite = self.participants.tutors[partition.tutor], self.participants.suite
        fixed = control_reply(tutor.model.id, suite, case) if tutor.kind == CONTROL else None
        script = Conversation(self.factory, suite.tutor_setup, tutor, partition.trial, case, fixed).script()
        return for_case(script, suite.name, case.id)

    def evaluation(self, judge: Judge, response: Response) -> Steps[Evaluation]:
        suite, ratings = self.participants.suite, self.participants.ratings
        return for_case(evaluate(self.factory, suite, ratings, judge, response), suite.name, response.case.id)

    def final_responses(self, partition: Partition) -> dict[str, Response]:
        """Those known so far, by case."""
        if partition not in self._responses:
            tutor = self.participants.tutors[partition.tutor]
            # Only a model's are cached, since a control's wrong hint depends on other cases.
            cache = self._cache if tutor.model.makes_calls else None
            self._responses[partition] = cache.responses(tutor, partition.trial) if cache else {}
        return self._responses[partition]

    def final_evaluations(self, judge: Judge, partition: Partition) -> dict[str, Evaluation]:
        """Those known so far, by case."""
        if (judge.name, partition) not in self._evaluations:
            responses = self.final_responses(partition).values()
            found = self._cache.evaluations(judge, partition, responses) if self._cache else {}
            self._evaluations[judge.name, partition] = found
        return self._evaluations[judge.name, partition]

    def keep_responses(self, responses: Iterable[Response]) -> None:
        for response in responses:
            if response.status == "ok":
                self.final_responses(Partition(response.tutor, response.trial))[response.case.id] = response

    def keep_evaluations(self, evaluations: Iterable[Evaluation]) -> None:
        for evaluation in evaluations:
            response = evaluation.response
            if not evaluation.is_final:
                for score in filter(is_rule_failure, evaluation.scores):
                    failed = self._rule_failures.setdefault(score.criterion.id, {})
                    failed[response.tutor, response.trial, response.case.id] = score.explanation
            else:
                judge = self.participants.scorers[evaluation.judge]
                partition = Partition(response.tutor, response.trial)
                self.final_evaluations(judge, partition)[response.case.id] = evaluation

    def rule_failures(self) -> list[str]:
        return [
            f"{self.participants.name}: {counted(len(failed), 'reply has', 'replies have')} no score for "
            f"{criterion}. {Counter(failed.values()).most_common(1)[0][0]}"
            for criterion, failed in self._rule_failures.items()
        ]

    def save_cache(self) -> None:
        if self._cache:
            self._cache.save(self.participants, self._responses, self._evaluations)
