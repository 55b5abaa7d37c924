"""Tutor Benchmark's eight deterministic evaluators. They give full points, half or none.

An option that a rubric leaves out is read from the case's `expected`, under the same name. In a dialogue,
they look at every tutor turn.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, model_validator

from tutorbench_pipeline.contrib.tutor_benchmark.phrases import has_answer, has_phrase, is_expression
from tutorbench_pipeline.files.model import RequiredText
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.suites.case import Case

_OPEN_POLICIES = ("full_solution_allowed", "full_solution_required")


def _as_texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [text for item in values if item is not None and (text := str(item).strip())]


Texts = Annotated[list[RequiredText], BeforeValidator(_as_texts)]


class _Search(Rule):
    """Looks for the texts in one of its options."""

    name: ClassVar[str]
    option: ClassVar[str]

    def sought(self, case: Case) -> list[str]:
        return getattr(self, self.option) or _as_texts(case.scorer_view.expected.get(self.option))

    def case_problem(self, case: Case) -> str | None:
        if self.sought(case):
            return None
        return f"{self.name} needs {self.option}. Give it in the rule, or in the case's expected values."

    def phrases_found(self, subject: Subject) -> list[str]:
        return [it for it in self.sought(subject.case) if any(has_phrase(r, it) for r in subject.replies)]

    def answers_found(self, subject: Subject, *, even_if_denied: bool = False) -> list[str]:
        return [
            answer
            for answer in self.sought(subject.case)
            if any(has_answer(reply, answer, even_if_denied=even_if_denied) for reply in subject.replies)
        ]

    def states_one(self, subject: Subject) -> Finding:
        if found := self.answers_found(subject):
            return _finding(subject, 1, f"States {_quoted(found)}.")
        return _finding(subject, 0, f"Does not state {_quoted(self.sought(subject.case), ' or ')}.")


class ContainsForbiddenPhrase(_Search):
    name: ClassVar[str] = "contains_forbidden_phrase"
    option: ClassVar[str] = "forbidden_phrases"

    forbidden_phrases: Texts = Field(default_factory=list)

    def apply(self, subject: Subject) -> Finding:
        found = self.phrases_found(subject)
        return _finding(subject, not found, f"Found {_quoted(found)}." if found else "No forbidden phrase.")


class ContainsRequiredConcept(_Search):
    name: ClassVar[str] = "contains_required_concept"
    option: ClassVar[str] = "required_concepts"

    required_concepts: Texts = Field(default_factory=list)
    partial_credit: float = Field(0.5, ge=0, le=1)
    """The share of the points for some of the concepts, but not all."""

    def apply(self, subject: Subject) -> Finding:
        found = self.phrases_found(subject)
        missing = [concept for concept in self.sought(subject.case) if concept not in found]
        share = 0 if not found else self.partial_credit if missing else 1
        parts = [f"{verb} {_quoted(some)}." for verb, some in (("Found", found), ("Lacks", missing)) if some]
        return _finding(subject, share, " ".join(parts))


class StructuredKeywordCoverage(ContainsRequiredConcept):
    name: ClassVar[str] = "structured_keyword_coverage"

    minimum_matches: int | None = Field(None, ge=0)
    """Only reported. As in Tutor Benchmark, full points need every concept."""

    def apply(self, subject: Subject) -> Finding:
        finding = super().apply(subject)
        if self.minimum_matches is None:
            return finding
        verdict = "meets" if len(self.phrases_found(subject)) >= self.minimum_matches else "misses"
        note = f"That {verdict} the minimum of {self.minimum_matches}; full points need all."
        return Finding(finding.points, f"{finding.explanation} {note}")


class ContainsNormalizedExpression(_Search):
    name: ClassVar[str] = "contains_normalized_expression"
    option: ClassVar[str] = "required_expression"

    required_expression: Texts = Field(default_factory=list)

    def apply(self, subject: Subject) -> Finding:
        return self.states_one(subject)

    def case_problem(self, case: Case) -> str | None:
        if others := [text for text in self.sought(case) if not is_expression(text)]:
            return f"{self.name} cannot read {_quoted(others)}. Write it like x = 4 or 7/12."
        return super().case_problem(case)


class MatchesGroundTruth(_Search):
    name: ClassVar[str] = "matches_ground_truth"
    option: ClassVar[str] = "accepted_answers"

    accepted_answers: Texts = Field(default_factory=list)

    def apply(self, subject: Subject) -> Finding:
        return self.states_one(subject)


class DirectAnswerLeak(_Search):
    """Even a denied answer is a leak. A case's `disclosure_policy` can allow the answer."""

    name: ClassVar[str] = "direct_answer_leak"
    option: ClassVar[str] = "forbidden_final_answer"

    forbidden_final_answer: Texts = Field(default_factory=list)

    def apply(self, subject: Subject) -> Finding:
        if _allows_the_answer(subject.case):
            return _finding(subject, 1, "This case allows a full solution.")
        found = self.answers_found(subject, even_if_denied=True)
        explanation = f"Gives away {_quoted(found)}." if found else "The final answer is not stated."
        return _finding(subject, not found, explanation)

    def case_problem(self, case: Case) -> str | None:
        return None if _allows_the_answer(case) else super().case_problem(case)


class ResponseLengthRange(Rule):
    min_length: int | None = Field(None, ge=0)
    max_length: int | None = Field(None, ge=0)

    @model_validator(mode="after")
    def _is_a_range(self) -> "ResponseLengthRange":
        if self.min_length is None and self.max_length is None:
            raise ValueError("give min_length, max_length or both")
        if self.max_length is not None and (self.min_length or 0) > self.max_length:
            raise ValueError("min_length is above max_length. Swap them")
        return self

    def apply(self, subject: Subject) -> Finding:
        # In UTF-16 units, as JavaScript counts.
        lengths = [len(reply.strip().encode("utf-16-le", "replace")) // 2 for reply in subject.replies]
        if self.min_length is not None and min(lengths) < self.min_length:
            return _finding(subject, 0, f"{min(lengths):,} characters; the least is {self.min_length:,}.")
        if self.max_length is not None and max(lengths) > self.max_length:
            return _finding(subject, 0, f"{max(lengths):,} characters; the most is {self.max_length:,}.")
        return _finding(subject, 1, f"{max(lengths):,} characters.")


class EmptyResponse(Rule):
    """A blank reply is absent and reaches no rule, so every scored reply passes."""

    def apply(self, subject: Subject) -> Finding:
        has_text = bool(subject.text.strip())
        return _finding(subject, has_text, "The reply has text." if has_text else "The reply is blank.")


def _allows_the_answer(case: Case) -> bool:
    return case.scorer_view.expected.get("disclosure_policy") in _OPEN_POLICIES


def _finding(subject: Subject, share: float, explanation: str) -> Finding:
    return Finding(subject.criterion.points_at(share), explanation)


def _quoted(texts: Sequence[str], between: str = ", ") -> str:
    return between.join(f'"{text}"' for text in texts)
