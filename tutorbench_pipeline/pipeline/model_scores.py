"""The scores that take a model call."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tutorbench_pipeline.calls.call import Outcome, Script, total_cost
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.pipeline.response import Response
from tutorbench_pipeline.pipeline.setting import Setting
from tutorbench_pipeline.providers.base import Message, Reply, Request
from tutorbench_pipeline.scoring.judge_prompt import case_text, instructions, judged_criteria, verdict_schema
from tutorbench_pipeline.scoring.score import Score, Source
from tutorbench_pipeline.scoring.verdict import Judgement, is_quoted, json_object_in, read_verdict, words_only
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite


@dataclass
class ModelScores:
    scores: dict[str, Score] = field(default_factory=dict)
    cost_usd: float | None = 0.0
    is_final: bool = True

    def note(self, outcome: Outcome) -> None:
        self.cost_usd = total_cost([self.cost_usd, outcome.cost_usd])
        self.is_final &= outcome.state == "ok"


def model_scores(
    setting: Setting, suite: Suite, judge: Judge, response: Response, criteria: Sequence[Criterion]
) -> Script[ModelScores]:
    found = ModelScores()
    if judge.kind == "model" and any(criterion.scored_by == "judge" for criterion in criteria):
        yield from _ask_judge(setting, suite, judge, response, found)
    return found


def judged_score(criterion: Criterion, judgement: Judgement, source: Source, words: str) -> Score:
    status = "not_applicable" if judgement.points is None else "scored"
    is_found = is_quoted(judgement.evidence, words)
    return Score(
        criterion, status, judgement.points, source, judgement.explanation, judgement.evidence, is_found
    )


def unscored(criterion: Criterion, outcome: Outcome) -> Score:
    if outcome.state == "missing":
        return Score(criterion, "pending")
    cause = (
        f"The verdict could not be used. {outcome.problem}"
        if outcome.state == "unusable"
        else outcome.problem
    )
    return Score(criterion, "judge_failed", explanation=cause)


def reply_words(response: Response) -> str:
    return words_only(" ".join(turn.text for turn in response.turns if turn.role == "tutor"))


def _ask_judge(
    setting: Setting, suite: Suite, judge: Judge, response: Response, found: ModelScores
) -> Script[None]:
    assert judge.model is not None
    case, criteria = response.case, judged_criteria(response.case)

    def read(reply: Reply) -> dict[str, Judgement]:
        return read_verdict(json_object_in(reply), criteria)

    messages = (
        Message("system", instructions(suite.settings, case)),
        Message("user", case_text(case, response.turns)),
    )
    request = Request(judge.model.id, messages, judge.model.params, verdict_schema(criteria))
    outcome = yield setting.call("judge", judge.model, request, response.trial, read, judge.max_asks)
    found.note(outcome)
    words = reply_words(response)
    for criterion in criteria:
        if outcome.state == "ok":
            found.scores[criterion.id] = judged_score(criterion, outcome.value[criterion.id], "judge", words)
        else:
            found.scores[criterion.id] = unscored(criterion, outcome)
