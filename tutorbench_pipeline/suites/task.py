"""The part of a task that reaches the tutor through `variables`. Whoever scores a reply sees it too."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tutorbench_pipeline.files.text import trim_value
from tutorbench_pipeline.suites.briefing import described
from tutorbench_pipeline.suites.case import Case, Document, TutorView

PROBLEM = "problem"
"""The material that a table's `problem` column becomes."""

_TOO_LONG_FOR_CHANCE = 40


def with_task(case: Case, in_templates: Iterable[str]) -> Case:
    """`in_templates` are the variables that the suite's prompts name, whichever a tutor uses."""
    view = case.tutor_view
    if not view.variables:
        return case
    briefed = described(view.variables)
    named = {name: _in_words(view.variables.get(name)) for name in in_templates if name not in briefed}
    # The conversation itself shows which language it is in.
    briefed.pop("locale", None)
    parts = [*briefed.items(), *((name, f"{name}:\n{words}") for name, words in named.items() if words)]
    known = [view.student_message, *(it.text for it in view.attachments)]
    task = tuple(Document(name, text) for name, text in parts if not _is_in(named.get(name, text), known))
    return replace(case, tutor_view=replace(view, task=task)) if task else case


def task_text(view: TutorView) -> str:
    return "\n\n".join(part.text for part in view.task)


def task_for_judges(case: Case) -> str:
    """Without what the notes already say."""
    notes = [case.scorer_view.notes]
    return "\n\n".join(
        part.text
        for part in case.tutor_view.task
        if not _is_in(part.text.removeprefix(f"{part.name}:\n"), notes)
    )


def task_for_student(view: TutorView) -> str:
    return "\n\n".join(filter(None, [view.assignment.text if view.assignment else "", task_text(view)]))


def whole_task(view: TutorView) -> str:
    """For places that only name the materials."""
    problem = [it.text for it in view.materials if it.name == PROBLEM]
    return "\n\n".join(filter(None, [*problem, task_for_student(view)]))


def _in_words(value: Any) -> str:
    if value in (None, [], {}):
        return ""
    return trim_value(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _is_in(words: str, texts: Iterable[str]) -> bool:
    sought = words if len(words) >= _TOO_LONG_FOR_CHANCE else f"\n{words}\n"
    return any(sought in f"\n{text}\n" for text in texts)
