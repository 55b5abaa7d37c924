"""Checks a judge's verdict locally. No provider's schema enforcement is trusted."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tutorbench_pipeline.calls.call import UnusableReplyError
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.providers.base import Reply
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


def json_object_in(reply: Reply) -> Any:
    """The reply's one JSON object, which may stand in a code fence or between remarks."""
    if reply.is_blocked:
        raise UnusableReplyError(f"The provider blocked the answer ({reply.stop_reason}).")
    text = reply.text[reply.text.find("{") : reply.text.rfind("}") + 1]
    try:
        return parse_json(text)
    except InputError:
        if reply.is_truncated:
            raise UnusableReplyError("It was cut off at max_tokens before the JSON ended.") from None
        raise UnusableReplyError("It was not one valid JSON object.") from None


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
    score, allowed = item.get("score"), allowed_scores(criterion)
    if isinstance(score, bool) or not isinstance(score, int | float) or score not in allowed:
        raise UnusableReplyError(
            f'The score for "{criterion.id}" was {str(score)[:20]}, not one of {allowed}.'
        )
    explanation, evidence = item.get("explanation"), item.get("evidence") or ""
    if not isinstance(explanation, str) or not isinstance(evidence, str):
        raise UnusableReplyError(f'The evidence and explanation for "{criterion.id}" must be text.')
    return Judgement(
        None if score == NOT_APPLICABLE else int(score), _storable(explanation), _storable(evidence)
    )


def _storable(text: str) -> str:
    """JSON escapes can spell half a surrogate pair, which no file or database takes."""
    return (text if text.isascii() else text.encode(errors="replace").decode()).strip()
