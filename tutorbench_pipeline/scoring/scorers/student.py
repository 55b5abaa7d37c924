"""The simulated student's attempts at the suite's test: before the dialogue, after it, and after a nudge.

The attempts before and after the nudge don't depend on the tutor. Every tutor's script yields the same calls
for them, so they are paid for once, and no evaluation has to read another tutor's results.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tutorbench_pipeline.calls.call import Call, Steps
from tutorbench_pipeline.config.providers import CONTROL
from tutorbench_pipeline.config.roles import ModelChoice, Tutor
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.hashing import content_hash
from tutorbench_pipeline.providers.answer import split_thinking
from tutorbench_pipeline.providers.base import Message, Reply, Request
from tutorbench_pipeline.scoring.score import Score, ScoreStatus
from tutorbench_pipeline.scoring.scorers.base import Scorer
from tutorbench_pipeline.suites.case import Case, Turn
from tutorbench_pipeline.suites.outcomes import OutcomeTest, UnreadableAttemptError, outcome_test
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.settings import OutcomeSettings
from tutorbench_pipeline.tutoring.controls import NUDGE
from tutorbench_pipeline.tutoring.conversation import Conversation
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.tutoring.student import NO_STUDENT, STUDENT_FAILED, attempt_messages

_NUDGER = Tutor("nudge", ModelChoice(CONTROL, "nudge"))


@dataclass
class _Attempts:
    answers: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What was wrong with each attempt that could not be read, even when it was asked for again."""
    unfinished: ScoreStatus | None = None
    reason: str = ""

    def break_off(self, failure: str | None) -> None:
        """Without a failure, a call has not been made yet."""
        if failure is not None:
            self.unfinished, self.reason = "judge_failed", failure
        self.unfinished = self.unfinished or "pending"


class StudentScorer(Scorer):
    def score(self, response: Response, criteria: Sequence[Criterion]) -> Steps[list[Score]]:
        case, trial = response.case, response.trial
        if self.factory.student is None:
            return [Score(criterion, "pending", explanation=NO_STUDENT) for criterion in criteria]
        found = {"before": (yield from self._attempts(case, trial, ()))}
        found["after"] = found["readable"] = yield from self._attempts(case, trial, response.turns)
        found["nudged"] = yield from self._after_nudge(case, trial)
        return [self._score(criterion, case, found[str(criterion.student_test)]) for criterion in criteria]

    @property
    def _settings(self) -> OutcomeSettings:
        assert self.suite.settings.outcome
        return self.suite.settings.outcome

    @property
    def _test(self) -> OutcomeTest:
        return outcome_test(self._settings)

    def _after_nudge(self, case: Case, trial: int) -> Steps[_Attempts]:
        dialogue = Conversation(self.factory, self.suite.tutor_setup, _NUDGER, trial, case, NUDGE)
        nudged = yield from dialogue.script()
        if nudged.status == "ok":
            return (yield from self._attempts(case, trial, nudged.turns))
        attempts = _Attempts()
        attempts.break_off(nudged.detail if nudged.status else None)
        return attempts

    def _attempts(self, case: Case, trial: int, turns: Sequence[Turn]) -> Steps[_Attempts]:
        attempts = _Attempts()
        messages = attempt_messages(case.tutor_view, case.dialogue, turns, self._test.instruction)
        for number in range(self._settings.attempts):
            yield from self._attempt(case, messages, trial, number, attempts)
        return attempts

    def _attempt(
        self, case: Case, messages: tuple[Message, ...], trial: int, number: int, attempts: _Attempts
    ) -> Steps[None]:
        """Asking again is a call of its own, so that a plan counts it, and a later run asks no more."""
        for _ in range(self._settings.max_asks):
            outcome = yield self._call(messages, trial, number)
            if outcome.state != "ok":
                attempts.break_off(
                    None if outcome.state == "missing" else f"{STUDENT_FAILED} {outcome.problem}"
                )
                return
            reply: Reply = outcome.value
            text = split_thinking(reply.text)[0].strip()
            try:
                if reply.is_blocked or reply.is_truncated or not text:
                    raise UnreadableAttemptError("It was empty or cut off. Keep it short.")
                attempts.answers.append(self._test.read(case, text))
                return
            except UnreadableAttemptError as error:
                fault = str(error)
            again = Message(
                "user", f"That could not be read. {fault}\n\nWrite it again, in the form asked for."
            )
            messages = (*messages, Message("assistant", text or "(nothing)"), again)
        attempts.faults.append(fault)

    def _call(self, messages: tuple[Message, ...], trial: int, number: int) -> Call:
        model = self.factory.student
        assert model is not None
        params = {**self._settings.params, **model.params}
        if isinstance(params.get("seed"), int):
            # With one seed, every attempt would be the same.
            params["seed"] += number
        call = self.factory.call("student", model, Request(model.id, messages, params), trial, _as_it_is)
        key = content_hash({"call": call.key, "attempt": number})
        return replace(call, key=key, usual_output_tokens=self._test.usual_output_tokens)

    def _score(self, criterion: Criterion, case: Case, attempts: _Attempts) -> Score:
        if attempts.unfinished:
            return Score(criterion, attempts.unfinished, explanation=attempts.reason)
        answers, faults = attempts.answers, attempts.faults
        unread = f"{counted(len(faults), 'attempt')} could not be read: {faults[-1]}" if faults else ""
        if criterion.student_test == "readable":
            share = len(answers) / self._settings.attempts
            return Score(criterion, "scored", share, "student", unread or "Every attempt could be read.")
        if not answers:
            return Score(criterion, "not_applicable", None, "student", unread)
        n_solved = sum(self._test.is_solved(case, answer) for answer in answers)
        explanation = f"The simulated student solved it in {n_solved} of {len(answers)}. {unread}".strip()
        return Score(criterion, "scored", n_solved / len(answers), "student", explanation)


def _as_it_is(reply: Reply) -> Reply:
    return reply
