"""What HTTP tutors get as fields of their own, put into words for plain models, judges and people."""

import json
from collections.abc import Container, Mapping
from typing import Any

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


def briefing(variables: Mapping[str, Any], shown: Container[str] = ()) -> str:
    """A line for each fact that the case has, but for the variables that a prompt has already `shown`."""
    facts = {label: variables.get(name) for name, label in _LABELS.items() if name not in shown}
    profile = variables.get("student_profile")
    if isinstance(profile, Mapping) and "student_profile" not in shown:
        facts |= {label: profile.get(name) for name, label in _PROFILE_LABELS.items()}
    return labelled_lines(facts)


def labelled_lines(facts: Mapping[str, Any]) -> str:
    return "\n".join(f"{label}: {_in_words(value)}" for label, value in facts.items() if value)


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else str(value)
