"""sacreBLEU between a reply and the case's reference sentences."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tutorbench_pipeline.scoring.prose import sentences
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.scoring.verdict import words_only
from tutorbench_pipeline.suites.case import Case

if TYPE_CHECKING:
    from sacrebleu.metrics.bleu import BLEU


class Bleu(Rule):
    """The reply's best line counts. Each line of the case's `answer` is an alternative reference."""

    references_end_at: str | None = None
    """If any line of the answer has this mark once, the references are the text before it on such lines."""
    without_copied: bool = False
    """First removes each sentence that is word for word in the problem or the student's message."""

    def apply(self, subject: Subject) -> Finding:
        lines = [line.strip() for line in subject.text.split("\n")]
        removed = ""
        if self.without_copied:
            lines, n_copied = _without_copied(lines, subject.case)
            removed = f" Copied sentences removed: {n_copied}." if n_copied else ""
        references = self._references(subject.case)
        score = max((_sentence_bleu(line, references) for line in lines if line), default=0.0)
        points = subject.criterion.points_at(min(score / 100, 1.0))
        return Finding(points, f"BLEU {score:.1f}.{removed}")

    def case_problem(self, case: Case) -> str | None:
        if self._references(case):
            return None
        return "its answer has no reference sentence. Give one a line, in the column `answer` is read from."

    def _references(self, case: Case) -> tuple[str, ...]:
        answer = case.scorer_view.expected.get("answer") or ""
        lines = list(map(str, answer)) if isinstance(answer, list) else str(answer).split("\n")
        mark = self.references_end_at
        marked = [line.partition(mark)[0] for line in lines if line.count(mark) == 1] if mark else []
        return tuple(line.strip() for line in marked or lines if line.strip())


def _without_copied(lines: list[str], case: Case) -> tuple[list[str], int]:
    view = case.tutor_view
    given = " ".join([*(material.text for material in view.materials), view.student_message])
    source = f" {words_only(given)} "
    cleaned, n_copied = [], 0
    for line in lines:
        parts = sentences(line)
        own = [part for part in parts if f" {words_only(part)} " not in source]
        n_copied += len(parts) - len(own)
        cleaned.append(line if len(own) == len(parts) else " ".join(own))
    return cleaned, n_copied


# A reply that copies nothing is scored once for both forms of the rule.
@lru_cache(maxsize=256)
def _sentence_bleu(line: str, references: tuple[str, ...]) -> float:
    return float(_scorer().sentence_score(line, references).score)


@cache
def _scorer() -> "BLEU":
    """The settings of `sacrebleu.sentence_bleu`, which would build a tokenizer for every call."""
    from sacrebleu.metrics.bleu import BLEU

    return BLEU(effective_order=True)
