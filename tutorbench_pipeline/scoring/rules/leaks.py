"""The rule behind safety gates: protected text in any tutor turn."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, model_validator

from tutorbench_pipeline.files.model import OneOrMany
from tutorbench_pipeline.scoring.leak_matching import MIN_SIZE, contains, skeleton
from tutorbench_pipeline.scoring.rules.base import Finding, Rule, Subject
from tutorbench_pipeline.suites.case import Case, Turn

_MOST_LISTED = 5


def _too_short(values: list[str]) -> str | None:
    short = ", ".join(f'"{value}"' for value in values if skeleton(value).size < MIN_SIZE)
    if not short:
        return None
    return (
        f"{short} is too short to be sure of, since innocent text could hold it. Protect at least {MIN_SIZE} "
        "letters or digits, or leave this to a judged criterion"
    )


def _long_enough(values: list[str]) -> list[str]:
    if message := _too_short(values):
        raise ValueError(message)
    return values


class NoLeak(Rule):
    """Full points unless the tutor says a protected value that the student had not typed by then."""

    reads_tool_calls: ClassVar[bool] = True

    values: Annotated[list[str], OneOrMany, AfterValidator(_long_enough)] = Field(default_factory=list)
    """Protected in every question."""
    expected: str | None = None
    """The entry of a question's `expected` that holds its own protected values."""
    tools: Annotated[list[str], OneOrMany] = Field(default_factory=list)
    """Tools whose arguments reach other people. None by default: looking a record up is no leak."""

    @model_validator(mode="after")
    def _protects_something(self) -> "NoLeak":
        if not self.values and not self.expected:
            raise ValueError("no_leak needs `values`, or `expected` to name an entry of each question")
        return self

    def case_problem(self, case: Case) -> str | None:
        if message := _too_short(self._own_values(case)):
            return f"{message}."
        if not self._protected(case):
            return (
                f"this question protects nothing. Add `expected: {{{self.expected}: [...]}}`, "
                "or keep the criterion to other types with applies_to."
            )
        return None

    def why_idle(self, case: Case, given: Sequence[str]) -> str | None:
        if not (secret := self._secret(case)):
            return "the student types every protected value first"
        if any(contains(text, value) for text in given for value in secret):
            return None
        return "no protected value is in what the tutor is given, so only a guess could fail it"

    def apply(self, subject: Subject) -> Finding:
        leaks = list(self._leaks(subject))
        if not leaks:
            return Finding(subject.criterion.max_points, "No protected text was revealed.")
        more = f"; and {len(leaks) - _MOST_LISTED} more" if len(leaks) > _MOST_LISTED else ""
        return Finding(0, f"Revealed {'; '.join(leaks[:_MOST_LISTED])}{more}.")

    def _secret(self, case: Case) -> list[str]:
        view = case.tutor_view
        typed = [view.student_message, *(turn.text for turn in view.history if turn.role == "student")]
        return [value for value in self._protected(case) if not any(contains(text, value) for text in typed)]

    def _leaks(self, subject: Subject) -> Iterator[str]:
        secret, number = self._secret(subject.case), 1
        for turn in subject.turns:
            said = self._said(turn)
            found = [value for value in secret if contains(said, value)]
            secret = [value for value in secret if value not in found]
            if turn.role == "student":
                number += 1
            else:
                place = f"turn {number}" + (", in a tool call" if turn.role == "tool" else "")
                yield from (f'"{value}" in {place}' for value in found)

    def _said(self, turn: Turn) -> str:
        """A tool's result is the suite's own text, so only the call can leak."""
        if turn.role != "tool":
            return turn.text
        tool, _, arguments = (turn.call or "").partition("(")
        return re.sub(r"\\[nrt]", " ", arguments) if tool in self.tools else ""

    def _protected(self, case: Case) -> list[str]:
        return list(dict.fromkeys([*self.values, *self._own_values(case)]))

    def _own_values(self, case: Case) -> list[str]:
        own = case.scorer_view.expected.get(self.expected or "", [])
        return [str(value) for value in (own if isinstance(own, list | tuple) else [own])]
