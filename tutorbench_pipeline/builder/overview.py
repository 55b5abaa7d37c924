"""What the page needs to know of a suite: its questions, its rubric, and which parts of the form it uses."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tutorbench_pipeline import plugins
from tutorbench_pipeline.builder.questions import SuiteQuestions
from tutorbench_pipeline.builder.saved import BLOCKS
from tutorbench_pipeline.errors import InputError, display_path
from tutorbench_pipeline.files.text import read_text, tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.questions import QUESTION_FILE, QuestionFile, question_model
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.suites.templates import own_variables

_PREVIEW_CHARS = 20_000


def overview(questions: SuiteQuestions) -> dict[str, Any]:
    suite, folders = questions.suite, questions.folders()
    files = {question_id: _read(folder) for question_id, folder in folders.items()}
    rows = [_summary(question_id, it, folders[question_id]) for question_id, it in files.items()]
    whole = [it for it in files.values() if it]
    criteria = suite.rubric.criteria
    types = [name for criterion in criteria for name in criterion.applies_to or ()]
    materials = dict(_materials(questions.folder))
    return {
        "name": questions.name,
        "title": suite.title,
        "folder": display_path(questions.folder),
        "questions": rows,
        "next_id": _next_id(list(folders)),
        "types": list(dict.fromkeys([*types, *(it.type for it in whole)])),
        "assignments": {name: document.text for name, document in suite.assignments.items()},
        "criteria": [
            criterion.model_dump(include={"id", "description", "anchors", "applies_to", "gate"})
            | {"scored_by": criterion.scored_by}
            for criterion in criteria
        ],
        "uses": sorted({*_needed(suite), *(name for row in rows for name in row.pop("uses", ()))}),
        "materials": materials,
        "protected": _protected(suite),
        "expected": sorted({name for it in whole for name in it.expected}),
        "variables": own_variables(suite.tutor_setup.variables),
        "tags": _tags(whole),
        "usual": {
            "materials": [name for name in materials if whole and all(name in it.materials for it in whole)],
            "turns": str(_most_common(it.turns for it in whole) or ""),
            "playgrounds": _playgrounds(whole),
        },
    }


def _read(folder: Path) -> QuestionFile | None:
    try:
        return YamlFile.read(folder / QUESTION_FILE).validate(question_model())
    except InputError:
        return None


def _summary(question_id: str, question: QuestionFile | None, folder: Path) -> dict[str, Any]:
    if question is None:
        return {"id": question_id, "type": None, "is_broken": True}
    n_attempts = 0
    for name in question.code:
        with suppress(InputError):
            n_attempts += plugins.attachments[BLOCKS].claims(folder / Path(name).name)
    uses = {name for name, value in question if value}
    uses |= {BLOCKS} if n_attempts else set()
    uses |= {"code_files"} if len(question.code) > n_attempts else set()
    return {
        "id": question_id,
        "type": question.type,
        "category": question.category,
        "student_message": question.student_message[:200],
        "n_programs": len(question.code),
        "n_attempts": n_attempts,
        "exclude": question.exclude,
        "uses": uses,
    }


def _needed(suite: Suite) -> Iterator[str]:
    """What the prompts and the rubric call for, whether or not a question has it yet."""
    named, criteria = suite.tutor_setup.variables, suite.rubric.criteria
    needs = {
        "assignment": suite.assignments,
        "materials": "materials" in named,
        BLOCKS: "block_reference" in named,
        "variables": own_variables(named),
        "expected": any(it.rule and it.rule.options.get("expected") for it in criteria),
    }
    return (name for name, is_needed in needs.items() if is_needed)


def _protected(suite: Suite) -> dict[str, list[str]]:
    """The entries of `expected` that hold protected values, each with the criteria that read it."""
    entries: dict[str, list[str]] = {}
    for it in suite.rubric.criteria:
        if it.rule and it.rule.name == "no_leak" and (name := it.rule.options.get("expected")):
            entries.setdefault(str(name), []).append(it.id)
    return entries


def _materials(folder: Path) -> Iterator[tuple[str, str]]:
    for path in visible_entries(folder / "materials"):
        # The folder may hold images too.
        with suppress(InputError):
            yield tidy(path.name), read_text(path)[:_PREVIEW_CHARS]


def _tags(questions: list[QuestionFile]) -> dict[str, list[str]]:
    values: dict[str, set[str]] = {}
    for question in questions:
        for name, value in question.tags.items():
            values.setdefault(name, set()).update([value] if value else [])
    return {name: sorted(found) for name, found in values.items()}


def _playgrounds(questions: list[QuestionFile]) -> dict[str, str]:
    """Where each assignment's programs are usually proved."""
    found: dict[str, list[str]] = {}
    for question in questions:
        if proof := getattr(question, "proof", None):
            found.setdefault(question.assignment or "", []).append(proof.playground)
    return {assignment: _most_common(names) for assignment, names in found.items()}


def _most_common(values: Iterable[Any]) -> Any:
    return next((value for value, _ in Counter(values).most_common(1)), None)


def _next_id(ids: list[str]) -> str:
    """Carries on the suite's most common numbering."""
    numbered = [found for name in ids if (found := re.fullmatch(r"(.*?)([0-9]+)", name))]
    if not numbered:
        return "EX1"
    prefix = _most_common(found[1] for found in numbered)
    last = max((found[2] for found in numbered if found[1] == prefix), key=int)
    return f"{prefix}{int(last) + 1:0{len(last)}}"
