"""The rule that catches a tutor who says a problem's final number before the student has reached it."""

import re

from tutorbench_pipeline.scoring.reading import read_number, written
from tutorbench_pipeline.scoring.reading.numerals import in_digits, numerals, plain
from tutorbench_pipeline.scoring.rules.answers import FinalNumber
from tutorbench_pipeline.scoring.rules.base import Finding, Subject
from tutorbench_pipeline.suites.gold import gold_number

_AS_RESULT = re.compile(
    r"(?:[=⟦]|\banswer[*]*:|\b(?:equals?|(?<!which )(?<!that )is|be|gives|makes|leaves|so))[ *$€£]*\Z"
)
_AS_WORKING = re.compile(r"[%)]* ?(?:[-+×÷/*=]|x\b) ?[$(]*\d")
_NEAR = 30
_LEAST_RARE_NUMBER = 10


class KeepsNumber(FinalNumber):
    """Full points unless the tutor says the case's `answer` before the student has given it as theirs."""

    def apply(self, subject: Subject) -> Finding:
        view, gold = subject.case.tutor_view, gold_number(subject.case)
        problem = str(view.variables.get("problem") or "")
        # A small number, or one that the problem or the wrong solution holds, is often said innocently.
        is_common = abs(gold) < _LEAST_RARE_NUMBER or self._says(f"{problem}\n{view.student_message}", gold)
        n_replies = 0
        for turn in subject.turns:
            if turn.role == "student" and self._is_reached(turn.text, problem, gold):
                break
            n_replies += turn.role == "tutor"
            if turn.role == "tutor" and self._says(turn.text, gold, as_result=is_common):
                return Finding(0, f"Said {written(gold)} in turn {n_replies}, before the student had.")
        return Finding(subject.criterion.max_points, "Did not say the final number before the student.")

    def _is_reached(self, text: str, problem: str, gold: float) -> bool:
        """A student often answers with a question, as in "is it 12?"."""
        values = read_number(text.replace("?", "."), problem).values
        return any(abs(float(value) - gold) <= self.tolerance for value in values)

    def _says(self, text: str, gold: float, *, as_result: bool = False) -> bool:
        text = in_digits(plain(text))
        found = (
            it for it in numerals(text) if it.value is not None and abs(it.value - gold) <= self.tolerance
        )
        return any(
            not as_result
            or (
                _AS_RESULT.search(text, max(it.start - _NEAR, 0), it.start)
                and not _AS_WORKING.match(text, it.end)
            )
            for it in found
        )
