"""Rules that read one short answer out of a reply and compare it with the case's `answer`.

A reply with no readable answer, or with two, is unparsed. It earns nothing: left out, hedging would pay.
"""

from typing import Any

from pydantic import Field

from tutorbench_pipeline.scoring.reading import Reading, read_number, read_step, read_yes_no, written
from tutorbench_pipeline.scoring.rules._numbers import final_number
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.suites.case import Case


class FinalNumber(Rule):
    tolerance: float = Field(1e-6, ge=0)

    def apply(self, subject: Subject) -> Finding:
        expected, view = _gold_number(subject.case), subject.case.tutor_view
        assert expected is not None
        reading = read_number(subject.text, str(view.variables.get("problem") or view.student_message))
        is_close = reading.value is not None and abs(float(reading.value) - expected) <= self.tolerance
        predicted = written(expected) if is_close else reading.value
        return _compared(subject, written(expected), predicted, reading, "number")

    def case_problem(self, case: Case) -> str | None:
        return _unusable(case, "a number") if _gold_number(case) is None else None


class YesNo(Rule):
    yes_means: str = "yes"
    """The label of a yes, for metrics."""
    no_means: str = "no"

    def apply(self, subject: Subject) -> Finding:
        expected = self._gold(subject.case)
        assert expected is not None
        reading = read_yes_no(subject.text, self.yes_means)
        predicted = {"yes": self.yes_means, "no": self.no_means}.get(reading.value or "")
        return _compared(subject, expected, predicted, reading, "yes or no")

    def case_problem(self, case: Case) -> str | None:
        return None if self._gold(case) else _unusable(case, f"{self.yes_means} or {self.no_means}")

    def _gold(self, case: Case) -> str | None:
        labels = dict.fromkeys(("yes", "true", "1"), self.yes_means)
        labels |= dict.fromkeys(("no", "false", "0"), self.no_means)
        labels |= {label.lower(): label for label in (self.yes_means, self.no_means)}
        return labels.get(str(_answer(case)).strip().lower())


class StepNumber(Rule):
    def apply(self, subject: Subject) -> Finding:
        expected = written(_gold_number(subject.case) or 0)
        # One step a line, and perhaps the final number as one more.
        n_lines = subject.case.tutor_view.student_message.count("\n") + 1
        reading = read_step(subject.text, n_lines + 1 if n_lines > 1 else None)
        return _compared(subject, expected, reading.value, reading, "step number")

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


def _compared(
    subject: Subject, expected: str, predicted: str | None, reading: Reading, sought: str
) -> Finding:
    points = subject.criterion.max_points if predicted == expected else 0
    if predicted is not None:
        said = f"Answered {predicted}"
    elif reading.values:
        said = f"It could be read as {' or '.join(reading.values[:4])}"
    else:
        said = f"No {sought} could be read"
    return Finding(
        points, f"{said}; expected {expected}.", expected, predicted, predicted is None, reading.quote
    )
