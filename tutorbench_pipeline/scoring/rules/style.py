"""Rules on a reply's length and form. In a dialogue, the worst tutor turn counts."""

from pydantic import Field, field_validator

from tutorbench_pipeline.scoring.prose import formatting_findings
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject


class Length(Rule):
    max_chars: dict[int, int] = Field(min_length=1)
    """The most characters that may earn each score. A longer reply earns 0."""

    @field_validator("max_chars")
    @classmethod
    def _rewards_shorter_replies(cls, limits: dict[int, int]) -> dict[int, int]:
        by_score = [most for _, most in sorted(limits.items())]
        if by_score != sorted(by_score, reverse=True):
            raise ValueError("a higher score can't allow more characters. Write it as {2: 299, 1: 450}")
        return limits

    def apply(self, subject: Subject) -> Finding:
        length = max(len(reply.strip()) for reply in subject.replies)
        points = max((score for score, most in self.max_chars.items() if length <= most), default=0)
        missed = min((score for score in self.max_chars if score > points), default=None)
        limit = "" if missed is None else f"; a score of {missed} allows {self.max_chars[missed]:,}"
        return Finding(min(points, subject.criterion.max_points), f"{length:,} characters{limit}.")


class PlainProse(Rule):
    """Each kind of fault costs a point: markdown, raw XML, chained clauses."""

    def apply(self, subject: Subject) -> Finding:
        findings = max(map(formatting_findings, subject.replies), key=len)
        listed = "; ".join(f'{kind} ("{example}")' for kind, example in findings.items())
        explanation = f"Found {listed}." if findings else "No markdown, raw XML or chained clauses."
        return Finding(max(0, subject.criterion.max_points - len(findings)), explanation)
