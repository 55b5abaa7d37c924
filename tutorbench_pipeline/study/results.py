"""One suite's responses and evaluations, derived from its files and the ledger."""

from collections.abc import Iterable

from tutorbench_pipeline.calls.call import Steps
from tutorbench_pipeline.calls.drivers.replay import replay
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.ledger import CallLog
from tutorbench_pipeline.scoring.evaluate import evaluate
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.study.participants import Participants, Partition
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.tutoring.conversation import Conversation
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.tutoring.tutors import offline_response


class Results:
    """Reading makes no call. What no later call can change is worked out once and kept."""

    def __init__(self, factory: CallFactory, participants: Participants, log: CallLog) -> None:
        self.factory = factory
        self.participants = participants
        self._log = log
        self._responses: dict[Partition, dict[str, Response]] = {}
        self._evaluations: dict[tuple[str, Partition], dict[str, Evaluation]] = {}

    def responses(self, partition: Partition) -> list[Response]:
        """One for each of the suite's cases, asked or not."""
        kept = self._responses.setdefault(partition, {})
        participants, tutor = self.participants, self.participants.tutors[partition.tutor]
        cases = [case for case in participants.suite.cases if case.id not in kept]
        if tutor.model.makes_calls:
            fresh = replay((self.conversation(partition, case) for case in cases), self._log)
        else:
            fresh = [
                offline_response(participants.suite, participants.recordings, tutor, partition.trial, c)
                for c in cases
            ]
        self.keep_responses(fresh)
        found = kept | {response.case.id: response for response in fresh}
        return [found[case.id] for case in participants.suite.cases]

    def evaluations(
        self, judge: Judge, partition: Partition, responses: list[Response] | None = None
    ) -> list[Evaluation]:
        """One for each of the suite's cases. Pass the partition's `responses` if they are at hand."""
        kept = self._evaluations.setdefault((judge.name, partition), {})
        responses = responses or self.responses(partition)
        scripts = (self.evaluation(judge, response) for response in responses if response.case.id not in kept)
        fresh = replay(scripts, self._log)
        self.keep_evaluations(fresh)
        found = kept | {evaluation.response.case.id: evaluation for evaluation in fresh}
        return [found[response.case.id] for response in responses]

    def unanswered(self, partition: Partition) -> list[Case]:
        """The cases that are not known to have a reply."""
        kept = self._responses.get(partition, {})
        return [case for case in self.participants.suite.cases if case.id not in kept]

    def unevaluated(self, judge: Judge, partition: Partition) -> list[Response]:
        """The replies whose evaluation is not known to be final."""
        kept = self._evaluations.get((judge.name, partition), {})
        return [r for r in self.responses(partition) if r.status == "ok" and r.case.id not in kept]

    def conversation(self, partition: Partition, case: Case) -> Steps[Response]:
        tutor = self.participants.tutors[partition.tutor]
        return Conversation(
            self.factory, self.participants.suite.tutor_setup, tutor, partition.trial, case
        ).script()

    def evaluation(self, judge: Judge, response: Response) -> Steps[Evaluation]:
        return evaluate(self.factory, self.participants.suite, self.participants.ratings, judge, response)

    def keep_responses(self, responses: Iterable[Response]) -> None:
        for response in responses:
            if response.status == "ok":
                self._responses.setdefault(Partition(response.tutor, response.trial), {})[
                    response.case.id
                ] = response

    def keep_evaluations(self, evaluations: Iterable[Evaluation]) -> None:
        for evaluation in evaluations:
            response = evaluation.response
            if evaluation.is_final:
                key = (evaluation.judge, Partition(response.tutor, response.trial))
                self._evaluations.setdefault(key, {})[response.case.id] = evaluation
