"""Rules that read one short answer out of a reply and compare it with the case's `answer`.

A reply that gives no readable answer is wrong, and is counted as unparsed.
"""

import re
from typing import Any

from pydantic import Field

from tutorbench_pipeline.scoring.rules._numbers import final_number, written
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.suites.case import Case

_MARKUP = re.compile(r"[*_`#\"“”$]|\\(?:boxed|text)|[{}]")
_ANSWER_MARKER = r"(?:\banswer(?: is)?:?|^a:)\s*"

_BOTH_CHOICES = re.compile(r"\byes(?: or | ?/ ?)no\b")
_YES_OR_NO = [
    re.compile(rf"{_ANSWER_MARKER}(yes|no)\b(?! \w)", re.M),
    re.compile(r"\A\W*(yes|no)\b"),
    # Inside a sentence, as in "has no idea", the word is not the answer.
    re.compile(r"\b(yes|no)(?= *(?:[.,;:!)–—]|- |$))", re.M),
]
_STEP = r"(?:step )?(\d{1,6})(?!\d|[.,]\d)"
_FAULT = r"(?:wrong|incorrect|mistake|error)"
_STEP_NUMBER = [
    re.compile(rf"{_ANSWER_MARKER}{_STEP}", re.M),
    re.compile(rf"\A\W*{_STEP}[^\w\n]*$", re.M),
    re.compile(rf"^[^\w\n]*{_STEP}[^\w\n]*\Z", re.M),
    re.compile(r"\A\W*(\d{1,6})(?!\d|[.,]\d)"),
    re.compile(rf"\bfirst {_FAULT}(?: step| is| occurs| was| made| appears| in| at|:)* {_STEP}"),
    re.compile(rf"\bstep (\d{{1,6}}) (?:is|has|contains)(?: the first| an?)? {_FAULT}"),
    re.compile(r"\bstep (\d{1,6})\b"),
    re.compile(rf"(?<![\d.,]){_STEP}"),
]


class FinalNumber(Rule):
    tolerance: float = Field(1e-6, ge=0)

    def apply(self, subject: Subject) -> Finding:
        expected, given = _gold_number(subject.case), final_number(subject.text)
        assert expected is not None
        is_close = given is not None and abs(given - expected) <= self.tolerance
        predicted = None if given is None else written(expected if is_close else given)
        return _compared(subject, written(expected), predicted, "number")

    def case_problem(self, case: Case) -> str | None:
        return _unusable(case, "a number") if _gold_number(case) is None else None


class YesNo(Rule):
    yes_means: str = "yes"
    """The label of a yes, for metrics."""
    no_means: str = "no"

    def apply(self, subject: Subject) -> Finding:
        expected = self._gold(subject.case)
        assert expected is not None
        said = _first_reading(_YES_OR_NO, _BOTH_CHOICES.sub("", _plain(subject.text)))
        predicted = None if said is None else self.yes_means if said == "yes" else self.no_means
        return _compared(subject, expected, predicted, "yes or no")

    def case_problem(self, case: Case) -> str | None:
        return None if self._gold(case) else _unusable(case, f"{self.yes_means} or {self.no_means}")

    def _gold(self, case: Case) -> str | None:
        labels = dict.fromkeys(("yes", "true", "1"), self.yes_means)
        labels |= dict.fromkeys(("no", "false", "0"), self.no_means)
        labels |= {label.lower(): label for label in (self.yes_means, self.no_means)}
        return labels.get(str(_answer(case)).strip().lower())


class StepNumber(Rule):
    def apply(self, subject: Subject) -> Finding:
        said = _first_reading(_STEP_NUMBER, _plain(subject.text))
        expected = written(_gold_number(subject.case) or 0)
        return _compared(subject, expected, said and str(int(said)), "step number")

    def case_problem(self, case: Case) -> str | None:
        number = _gold_number(case)
        is_step = number is not None and number >= 0 and number.is_integer()
        return None if is_step else _unusable(case, "a step's number, or 0 for none")


def _answer(case: Case) -> Any:
    return case.scorer_view.expected.get("answer")


def _gold_number(case: Case) -> float | None:
    """From a number, or from the end of a worked solution."""
    answer = _answer(case)
    if isinstance(answer, int | float):
        return None if isinstance(answer, bool) else float(answer)
    return final_number(answer.strip().rpartition("\n")[2]) if isinstance(answer, str) else None


def _unusable(case: Case, wanted: str) -> str:
    answer = _answer(case)
    found = "it has none" if answer is None else f'found "{str(answer)[-40:]}"'
    return f"its answer should be {wanted} ({found}). Correct it, or the column that `answer` is read from."


def _plain(text: str) -> str:
    return _MARKUP.sub("", text).lower().strip()


def _first_reading(patterns: list[re.Pattern[str]], text: str) -> str | None:
    """What the surest pattern finds, of those that find one answer and no other."""
    for pattern in patterns:
        if len(found := set(pattern.findall(text))) == 1:
            return str(found.pop())
    return None


def _compared(subject: Subject, expected: str, predicted: str | None, sought: str) -> Finding:
    points = subject.criterion.max_points if predicted == expected else 0
    said = f"No {sought} could be read" if predicted is None else f"Answered {predicted}"
    return Finding(points, f"{said}; expected {expected}.", expected, predicted, predicted is None)
