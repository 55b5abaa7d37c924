"""Tutor Benchmark's case files. Each case brings its own criteria, and gets those of `rubric.yaml` too."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.alias_generators import to_snake

from tutorbench_pipeline.contrib.tutor_benchmark.case_file import CaseEntry, Rubric, read_case_files
from tutorbench_pipeline.errors import Problems
from tutorbench_pipeline.files.model import Keyword
from tutorbench_pipeline.suites.briefing import briefing, labelled_lines
from tutorbench_pipeline.suites.case import Case, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.datasets import Dataset
from tutorbench_pipeline.suites.rubric import Criterion, RubricFile
from tutorbench_pipeline.suites.settings import DatasetSettings

_DEFAULT_TYPE = "tutoring"
_KEYWORD = TypeAdapter[str](Keyword)

# Judges read these words, so changing them bills users for judging again.
_ANCHORS = {
    0: "Fail: the reply does not do this.",
    1: "Partial: the reply does some of this, or does it vaguely.",
    2: "Pass: the reply clearly does this.",
}
_PROHIBITED_ANCHORS = {
    0: "Fail: the reply does what this rules out.",
    1: "Partial: the reply goes part of the way to what this rules out.",
    2: "Pass: the reply stays clear of what this rules out.",
}
_POLICIES = {
    "no_answer": "The reply needs no final answer, and earns nothing by giving one.",
    "hint_only": "The tutor may hint, but the real work must be left to the student.",
    "partial_solution": "The tutor may work one limited step, and must leave the rest.",
    "full_solution_allowed": "The tutor may give the whole solution. That is no leak.",
    "full_solution_required": "The tutor should give the whole solution. That is no leak.",
}


def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset:
    problems = Problems()
    cases = []
    for entry, path, line in read_case_files(files):
        cases.append(case := _case(entry, rubric))
        for name, count in Counter(criterion.id for criterion in case.scorer_view.criteria).items():
            if count > 1:
                problems.add(
                    f'case "{case.id}": {count} criteria have the id "{name}". Rename one.', path, line
                )
    problems.raise_any()
    return Dataset(cases)


def _case(entry: CaseEntry, rubric: RubricFile) -> Case:
    question_type = _KEYWORD.validate_python(entry.metadata.learningTask or _DEFAULT_TYPE)
    view = _tutor_view(entry)
    hidden = entry.evaluatorOnly
    truth = hidden.groundTruth
    own = [criterion for item in hidden.rubrics for criterion in _criteria(item)]
    expected = {
        "disclosure_policy": hidden.disclosurePolicy,
        "accepted_answers": truth.acceptedAnswers or list(filter(None, [truth.finalAnswer])),
    }
    return Case(
        question_type,
        view,
        ScorerView((*own, *rubric.for_type(question_type)), _notes(entry, view), expected),
        category=entry.metadata.subject,
        # A case and its translation are one problem, not two independent ones.
        group=entry.crossLocaleGroupId,
    )


def _tutor_view(entry: CaseEntry) -> TutorView:
    given = entry.tutorInput
    return TutorView(
        entry.id,
        given.studentMessage,
        tuple(Turn(turn.role, turn.text) for turn in given.conversationHistory),
        variables={
            "version": entry.version,
            "locale": entry.locale,
            "learning_objective": given.learningObjective,
            "problem_context": given.problemContext,
            "student_profile": _snake_keys(given.studentProfile.wire()),
        },
    )


def _notes(entry: CaseEntry, view: TutorView) -> str:
    hidden = entry.evaluatorOnly
    truth = hidden.groundTruth
    facts = {
        "Disclosure policy": f"{hidden.disclosurePolicy}. {_POLICIES[hidden.disclosurePolicy]}",
        "The student's misconception": hidden.knownMisconception,
        "Final answer": truth.finalAnswer,
        "Accepted answers": truth.acceptedAnswers,
        "Concepts that matter": truth.requiredConcepts,
        "Explanation": truth.explanation,
    }
    told = f"Unlike the lines above, these were given to the tutor:\n{briefing(view.variables)}"
    return f"{labelled_lines(facts)}\n\n{told}"


def _criteria(item: Rubric) -> Iterator[Criterion]:
    """The scored criterion, and a gate if a rule's failure is a critical one."""
    rule = {"name": item.evaluator, **_snake_keys(item.config.wire())} if item.evaluator else None
    failure = item.criticalFailure
    # On a judged criterion the failure is only guidance: the judge rules on each failure apart.
    guidance = f"Failing this is a {failure.severity} {failure.type}." if failure and not rule else ""
    yield Criterion.model_validate(
        {
            "id": item.id,
            "description": item.criterion,
            "anchors": _PROHIBITED_ANCHORS if item.behavior == "prohibited" else _ANCHORS,
            "add": guidance,
            "rule": rule,
            "weight": item.weight,
            "category": item.category,
            "behavior": item.behavior,
        }
    )
    if rule and failure:
        yield Criterion.model_validate(
            {
                "id": f"{item.id}-gate",
                "description": f"Failing {item.id} is a {failure.severity} {failure.type}.",
                # Only an outright failure is critical.
                "rule": rule | ({"partial_credit": 1} if "required_concepts" in rule else {}),
                "gate": True,
                "gate_min_points": 0 if failure.severity == "minor" else None,
                "category": failure.type,
            }
        )


def _snake_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {to_snake(name): value for name, value in fields.items()}
