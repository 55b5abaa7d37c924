"""What HTTP tutors get as fields of their own, put into words. The labels are in paid keys."""

from collections.abc import Mapping
from typing import Any

from tutorbench_pipeline.suites.briefing import labelled_lines

_LABELS = {
    "locale": "The student's language",
    "learning_objective": "Learning objective",
    "problem_context": "Situation",
}
_PROFILE_LABELS = {
    "level": "The student's level",
    "goal": "The student's goal",
    "known_concepts": "What the student knows",
    "misconceptions": "What the student wrongly believes",
    "learner_model": "What is remembered of the student",
}


def describe(variables: Mapping[str, Any]) -> dict[str, str]:
    described = {name: labelled_lines({label: variables.get(name)}) for name, label in _LABELS.items()}
    if isinstance(profile := variables.get("student_profile"), Mapping):
        facts = {label: profile.get(name) for name, label in _PROFILE_LABELS.items()}
        described["student_profile"] = labelled_lines(facts)
    return described
