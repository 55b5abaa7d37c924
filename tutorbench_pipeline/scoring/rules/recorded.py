"""What a plug-in rule found, kept so that a bundle gives its scores without its code."""

from functools import lru_cache
from typing import Any

from tutorbench_pipeline.config.code import Code
from tutorbench_pipeline.files.model import FileModel, FormatVersion
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, RuleError, Subject
from tutorbench_pipeline.suites.stored import read_stored

RECORDED_RULES_FILE = "recorded_rules.jsonl"


class RecordedRulesHeader(FileModel):
    format_version: FormatVersion = 1
    rules: list[str]


class RecordedFinding(FileModel):
    subject: str
    """A hash of the criterion, the question and the reply."""
    points: float | None = None
    explanation: str
    is_failure: bool = False

    @classmethod
    def of(cls, rule: Rule, subject: Subject) -> "RecordedFinding":
        try:
            found = rule.apply(subject)
        except RuleError as error:
            return cls(subject=subject_hash(subject), explanation=str(error), is_failure=True)
        return cls(subject=subject_hash(subject), points=found.points, explanation=found.explanation)


class RecordedRule(Rule):
    name: str
    findings: Any
    """By subject."""

    def apply(self, subject: Subject) -> Finding:
        found = self.findings.get(subject_hash(subject))
        if found is None:
            raise RuleError(
                f"The scores of {self.name} came in a bundle, without its code, and cover only that "
                "bundle's replies and wording. List its file under `plugins:` in models.yaml."
            )
        if found.is_failure:
            raise RuleError(found.explanation)
        return Finding(found.points, found.explanation)


@lru_cache(maxsize=8)
def recorded_rules(code: Code) -> dict[str, RecordedRule]:
    path = code.root / RECORDED_RULES_FILE
    if not path.exists():
        return {}
    header, rows = read_stored(path, RecordedRulesHeader, RecordedFinding)
    findings = {row.subject: row for row in rows}
    return {name: RecordedRule(name=name, findings=findings) for name in header.rules}


def subject_hash(subject: Subject) -> str:
    turns = [turn.record() for turn in subject.turns]
    return short_hash([subject.criterion.content_hash, subject.case.content_hash, turns])
