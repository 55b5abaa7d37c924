"""The scores that take a model call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tutorbench_pipeline.calls.call import Call, Outcome, Steps
from tutorbench_pipeline.calls.factory import CallFactory
from tutorbench_pipeline.config.roles import Judge
from tutorbench_pipeline.providers.base import Message, Reply, Request
from tutorbench_pipeline.scoring.comparisons import pairwise_calls, reward_calls
from tutorbench_pipeline.scoring.evaluation import Usage
from tutorbench_pipeline.scoring.judge_prompt import case_text, instructions, judged_criteria, verdict_schema
from tutorbench_pipeline.scoring.pairwise import pairwise_score
from tutorbench_pipeline.scoring.reward import PENDING, reward_score
from tutorbench_pipeline.scoring.score import Score, ScoreStatus, Source
from tutorbench_pipeline.scoring.verdict import Judgement, is_quoted, json_object_in, read_verdict, words_only
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.tutoring.response import Response


@dataclass
class ModelScores:
    scores: dict[str, Score] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    is_final: bool = True

    def note(self, outcome: Outcome) -> None:
        self.usage.add(outcome)
        self.is_final &= outcome.state == "ok"


def model_scores(
    factory: CallFactory, suite: Suite, judge: Judge, response: Response, criteria: Sequence[Criterion]
) -> Steps[ModelScores]:
    found = ModelScores()
    if judge.kind == "model" and any(criterion.scored_by == "judge" for criterion in criteria):
        yield from _ask_judge(factory, suite, judge, response, found)
    for criterion in criteria:
        if criterion.scored_by == "reward":
            outcomes = yield from _outcomes(reward_calls(factory, response), found)
            found.scores[criterion.id] = _versus_reference(criterion, outcomes, reward_score)
        elif criterion.scored_by == "pairwise" and judge.kind == "pairwise":
            outcomes = yield from _outcomes(pairwise_calls(factory, judge, response, criterion), found)
            found.scores[criterion.id] = _versus_reference(criterion, outcomes, pairwise_score)
    return found


def judged_score(criterion: Criterion, judgement: Judgement, source: Source, words: str) -> Score:
    status: ScoreStatus = "not_applicable" if judgement.points is None else "scored"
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
    factory: CallFactory, suite: Suite, judge: Judge, response: Response, found: ModelScores
) -> Steps[None]:
    assert judge.model is not None
    case, criteria = response.case, judged_criteria(response.case)

    def read(reply: Reply) -> dict[str, Judgement]:
        return read_verdict(json_object_in(reply), criteria)

    messages = (
        Message("system", instructions(suite.settings, case)),
        Message("user", case_text(case, response.turns)),
    )
    request = Request(judge.model.id, messages, judge.model.params, verdict_schema(criteria))
    outcome = yield factory.call("judge", judge.model, request, response.trial, read, judge.max_asks)
    found.note(outcome)
    words = reply_words(response)
    for criterion in criteria:
        if outcome.state == "ok":
            found.scores[criterion.id] = judged_score(criterion, outcome.value[criterion.id], "judge", words)
        else:
            found.scores[criterion.id] = unscored(criterion, outcome)


def _outcomes(calls: Sequence[Call], found: ModelScores) -> Steps[list[Outcome]]:
    """Yields every call whatever became of the others, so that a forecast counts them all."""
    outcomes = []
    for call in calls:
        outcomes.append((yield call))
        found.note(outcomes[-1])
    return outcomes


def _versus_reference(
    criterion: Criterion, outcomes: Sequence[Outcome], score: Callable[..., Score]
) -> Score:
    failed = next((outcome for outcome in outcomes if outcome.state not in ("ok", "missing")), None)
    if failed:
        return unscored(criterion, failed)
    if any(outcome.state == "missing" for outcome in outcomes):
        return Score(criterion, "pending", explanation=PENDING if criterion.scored_by == "reward" else "")
    return score(criterion, *(outcome.value for outcome in outcomes))
