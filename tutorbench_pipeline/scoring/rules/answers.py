"""Rules that read one short answer out of a reply and compare it with the case's `answer`.

A reply with no readable answer, or with two, is unparsed. It earns nothing: left out, hedging would pay.
"""

from typing import Any

from pydantic import Field

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.scoring.reading import Reading, read_number, read_step, read_yes_no, written
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.gold import gold_number, unusable_answer


class FinalNumber(Rule):
    tolerance: float = Field(1e-6, ge=0)

    def apply(self, subject: Subject) -> Finding:
        expected, view = gold_number(subject.case), subject.case.tutor_view
        reading = read_number(subject.text, str(view.variables.get("problem") or view.student_message))
        is_close = reading.value is not None and abs(float(reading.value) - expected) <= self.tolerance
        predicted = written(expected) if is_close else reading.value
        return _compared(subject, written(expected), predicted, reading, "number")

    def case_problem(self, case: Case) -> str | None:
        return _number_problem(case)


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
        return None if self._gold(case) else unusable_answer(case, f"{self.yes_means} or {self.no_means}")

    def _gold(self, case: Case) -> str | None:
        labels = dict.fromkeys(("yes", "true", "1"), self.yes_means)
        labels |= dict.fromkeys(("no", "false", "0"), self.no_means)
        labels |= {label.lower(): label for label in (self.yes_means, self.no_means)}
        return labels.get(str(_answer(case)).strip().lower())


class StepNumber(Rule):
    def apply(self, subject: Subject) -> Finding:
        expected = written(gold_number(subject.case))
        # One step a line, and perhaps the final number as one more.
        n_lines = subject.case.tutor_view.student_message.count("\n") + 1
        reading = read_step(subject.text, n_lines + 1 if n_lines > 1 else None)
        return _compared(subject, expected, reading.value, reading, "step number")

    def case_problem(self, case: Case) -> str | None:
        if problem := _number_problem(case):
            return problem
        is_step = (number := gold_number(case)) >= 0 and number.is_integer()
        return None if is_step else unusable_answer(case, "a step's number, or 0 for none")


def _answer(case: Case) -> Any:
    return case.scorer_view.expected.get("answer")


def _number_problem(case: Case) -> str | None:
    try:
        gold_number(case)
    except InputError as error:
        return str(error)
    return None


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
