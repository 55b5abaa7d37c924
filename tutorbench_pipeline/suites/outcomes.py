"""A suite that tests its simulated student before and after the dialogue: the test, and what it scores."""

from dataclasses import replace
from typing import ClassVar

from tutorbench_pipeline import plugins
from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.rubric import Criterion, RubricFile
from tutorbench_pipeline.suites.settings import OutcomeSettings

SOLVE_BEFORE = Criterion(
    id="solve_before",
    description="The share of the simulated student's attempts that solve it before any tutoring.",
    student_test="before",
    weight=0,
)
SOLVE_AFTER = Criterion(
    id="solve_after",
    description="The share of its attempts that solve it after this dialogue.",
    student_test="after",
)
SOLVE_NUDGED = Criterion(
    id="solve_nudged",
    description="The share of its attempts that solve it after a dialogue of empty nudges.",
    student_test="nudged",
    weight=0,
)
READABLE = Criterion(
    id="readable",
    description="The share of its attempts after this dialogue that could be read. The rest are left out.",
    student_test="readable",
    weight=0,
)
_CRITERIA = (SOLVE_BEFORE, SOLVE_AFTER, SOLVE_NUDGED, READABLE)


class UnreadableAttemptError(Exception):
    """Says what is wrong, in words that the student is shown. A change to them is paid for again."""


class OutcomeTest:
    """What `outcome: {test: NAME}` names, in `plugins.outcome_tests`."""

    instruction: ClassVar[str]
    """What the student is asked to write. It is in paid keys."""
    usual_output_tokens: ClassVar[int] = 300

    def prepare(self, case: Case) -> Case:
        """Run as a case is read. Whatever `is_solved` depends on must be in the case's hash afterwards.

        Raises InputError if the case can't be tested.
        """
        return case

    def is_testable(self, case: Case) -> bool:
        """If not, a question that is taken from another suite is left out."""
        return True

    def read(self, case: Case, text: str) -> str:
        """The answer in an attempt. Raises UnreadableAttemptError."""
        raise NotImplementedError

    def is_solved(self, case: Case, answer: str) -> bool:
        """It runs on every replay, so slow work must be cached."""
        raise NotImplementedError


def outcome_test(settings: OutcomeSettings) -> OutcomeTest:
    return plugins.outcome_tests[settings.test]()


def with_test_criteria(rubric: RubricFile, settings: OutcomeSettings, source: YamlFile) -> RubricFile:
    """Checks the suite's `outcome` against its rubric. The test's criteria go first, and so do its calls."""
    ids = [criterion.id for criterion in rubric.criteria]
    faults = [(unknown("criterion", name, ids), "leaks") for name in settings.leaks if name not in ids]
    if settings.test not in plugins.outcome_tests:
        faults.append((unknown("test", settings.test, plugins.outcome_tests), "test"))
    for name in (it.id for it in _CRITERIA if it.id in ids):
        faults.append((f'the test adds a criterion "{name}". Rename the one in rubric.yaml.', "test"))
    if faults:
        raise InputError(*(source.problem(message, ("outcome", field)) for message, field in faults))
    return rubric.model_copy(update={"criteria": [*_CRITERIA, *rubric.criteria]})


def as_tested(case: Case, settings: OutcomeSettings) -> Case:
    """A question that sets a longer dialogue keeps it."""
    dialogue = replace(case.dialogue, turns=max(case.dialogue.turns, settings.turns))
    try:
        return outcome_test(settings).prepare(replace(case, dialogue=dialogue))
    except InputError as error:
        if error.problems[0].path:
            raise
        raise InputError.at(f"case {case.id}: {error}", case.path) from None
