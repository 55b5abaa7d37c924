"""Checks a judge's verdict locally. No provider's schema enforcement is trusted."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.scoring.judge_prompt import NOT_APPLICABLE, allowed_scores
from tutorbench_pipeline.scoring.score import Score, ScoreStatus, Source
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response

OUTPUT_TOKENS_PER_FIELD = 70

_NOT_WORDS = re.compile(r"[\W_]+")
_ELLIPSIS = re.compile(r"\.\.\.|…")


@dataclass(frozen=True, slots=True)
class Judgement:
    points: int | None
    """None for "not applicable"."""
    explanation: str
    evidence: str

    def score(self, criterion: Criterion, source: Source, words: str) -> Score:
        """`words` are the reply's, from `reply_words`, to look for the evidence in."""
        status: ScoreStatus = "not_applicable" if self.points is None else "scored"
        is_found = None
        if self.evidence:
            is_found = all(words_only(part) in words for part in _ELLIPSIS.split(self.evidence))
        return Score(criterion, status, self.points, source, self.explanation, self.evidence, is_found)


def read_verdict(verdict: Any, criteria: Sequence[Criterion]) -> dict[str, Judgement]:
    """A judgement for each criterion, or UnusableReplyError. Other keys, such as a total, are ignored."""
    if not isinstance(verdict, dict):
        raise UnusableReplyError("It was not a JSON object keyed by criterion.")
    return {criterion.id: _judgement(verdict.get(criterion.id), criterion) for criterion in criteria}


def words_only(text: str) -> str:
    return _NOT_WORDS.sub(" ", unicodedata.normalize("NFKC", text).casefold()).strip()


def reply_words(response: Response) -> str:
    return words_only(" ".join(turn.text for turn in response.turns if turn.role == "tutor"))


def _judgement(item: Any, criterion: Criterion) -> Judgement:
    if not isinstance(item, dict):
        raise UnusableReplyError(f'It had no evidence, explanation and score for "{criterion.id}".')
    score, allowed = _as_number(item.get("score"), criterion), allowed_scores(criterion)
    if isinstance(score, bool) or not isinstance(score, int | float) or score not in allowed:
        raise UnusableReplyError(
            f'The score for "{criterion.id}" was {str(score)[:20]}, not one of {allowed}.'
        )
    explanation, evidence = (
        _as_text(item.get("explanation"), " "),
        _as_text(item.get("evidence") or "", " … "),
    )
    if not isinstance(explanation, str) or not isinstance(evidence, str):
        raise UnusableReplyError(f'The evidence and explanation for "{criterion.id}" must be text.')
    return Judgement(
        None if score == NOT_APPLICABLE else int(score), _storable(explanation), _storable(evidence)
    )


def _as_number(score: Any, criterion: Criterion) -> Any:
    """Such as "2", "2/2" or "N/A" as the score that it plainly is. Anything else stays as it was."""
    if not isinstance(score, str):
        return score
    if found := re.fullmatch(rf"\s*(-?\d{{1,9}})(?:\.0)?(?: ?/ ?{criterion.max_points})?\s*", score):
        return int(found[1])
    return NOT_APPLICABLE if words_only(score) in ("n a", "na", "not applicable") else score


def _as_text(value: Any, between: str) -> Any:
    is_texts = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return between.join(value) if is_texts else value


def _storable(text: str) -> str:
    """JSON escapes can spell half a surrogate pair, which no file or database takes."""
    return (text if text.isascii() else text.encode(errors="replace").decode()).strip()
