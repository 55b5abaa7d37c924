"""A model that scores all of a response's judged criteria in one call."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from tutorbench_pipeline.calls.call import Call, Steps
from tutorbench_pipeline.providers.base import Message, Reply, Request
from tutorbench_pipeline.scoring.judge_prompt import case_text, instructions, verdict_schema
from tutorbench_pipeline.scoring.reading.judge_json import answer_object
from tutorbench_pipeline.scoring.score import Score
from tutorbench_pipeline.scoring.scorers.base import Scorer, unscored
from tutorbench_pipeline.scoring.verdict import (
    OUTPUT_TOKENS_PER_FIELD,
    Judgement,
    read_verdict,
    reply_words,
)
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response


class RubricJudge(Scorer):
    needs_judge: ClassVar[bool] = True

    def score(self, response: Response, criteria: Sequence[Criterion]) -> Steps[list[Score]]:
        outcome = yield self._call(response, tuple(criteria))
        if outcome.state != "ok":
            return [unscored(criterion, outcome) for criterion in criteria]
        verdict: dict[str, Judgement] = outcome.value
        words = reply_words(response)
        return [verdict[criterion.id].score(criterion, "judge", words) for criterion in criteria]

    def _call(self, response: Response, criteria: tuple[Criterion, ...]) -> Call:
        model, case = self.judge.model, response.case
        assert model is not None
        judged = case_text(case, response.turns)

        def read(reply: Reply) -> dict[str, Judgement]:
            return read_verdict(answer_object(reply, [it.id for it in criteria], judged), criteria)

        messages = (
            Message("system", instructions(self.suite.settings, case, self.judge.tuning)),
            Message("user", judged, images=case.tutor_view.pictures),
        )
        request = Request(model.id, messages, model.params, verdict_schema(criteria))
        call = self.factory.call("judge", model, request, response.trial, read, self.judge.max_asks)
        return replace(call, usual_output_tokens=OUTPUT_TOKENS_PER_FIELD * len(criteria))
