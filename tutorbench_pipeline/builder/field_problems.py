"""Finds the field of the form that a problem with `question.yaml` is about."""

import re

from tutorbench_pipeline.builder.form import FieldProblem, Form
from tutorbench_pipeline.errors import Problem
from tutorbench_pipeline.files.model import Location
from tutorbench_pipeline.files.yaml_file import YamlFile

# Beside a field, its name in the file is noise.
_PLAINER = (
    (r'^"criteria\.description" is empty.*', "Say what this criterion asks."),
    (r'^"\S+\.anchors\.(\d+)" is empty.*', r"Say what earns a score of \1."),
    (r"^proof\.goal: List should have at least.*", "Say what a working program does."),
    (r"^proof\.symptom: List should have at least.*", "Say what the student's program does."),
    (r"^(turns|proof\.seconds): Input should be a valid.*", "Write a number."),
    (r"^(turns|images|proof(\.\w+)?): ", ""),
    (r"^fixed\S* (misses|can't)", r"The fix \1"),
    (r"Add a `fix`", "Write a fix"),
    (r"so add `fix`", "so write a fix"),
    (r"or add `shows: sometimes`", "or tick “Only on some runs”"),
    (r" or `shows`, or raise `seeds`", ", or untick “Only on some runs”"),
    (r"Name one under `code`", "Add the student's blocks"),
    (
        r"^the pinned follow-ups need turns: (\d+).*",
        r"The follow-ups need \1 replies. Raise this, or remove some.",
    ),
    (r'^"[\w.]+" is empty.*', "Fill this in."),
    (r"^criteria\.id: .*", "Name it with letters, digits and . _ - only, such as asks_for_a_test."),
)


def field_problem(problem: Problem, source: YamlFile) -> FieldProblem:
    if problem.path and problem.path != source.path and source.path.parent in problem.path.parents:
        name = problem.path.name
        listing = (it for it in ("images", "materials") if name in source.data.get(it, ()))
        return FieldProblem(field=next(listing, "code_files"), message=f"{name}: {problem.message}")
    if problem.path != source.path:
        return FieldProblem(field="", message=str(problem))
    starts = [(source.line(*location), location) for location in _locations(source)]
    location = next((at for line, at in reversed(starts) if line <= (problem.line or 0)), ("",))
    if location[0] not in (*Form.model_fields, "code"):
        return FieldProblem(field="", message=f"In question.yaml: {problem.message}")
    message = problem.message
    for pattern, plainer in _PLAINER:
        message = re.sub(pattern, plainer, message, flags=re.S)
    return FieldProblem(field=".".join(map(str, location)), message=_sentence(message))


def case_field_problem(message: str, form: Form) -> FieldProblem:
    """These name a criterion, and no line."""
    own = (index for index, it in enumerate(form.criteria) if message.startswith(f'criterion "{it.id}"'))
    if "reference_reply" in message:
        field = "reference_reply"
    elif "expected" in message or "is too short to be sure of" in message:
        field = "expected"
    else:
        field = next((f"criteria.{index}" for index in own), "")
    return FieldProblem(field=field, message=_sentence(message))


def _locations(source: YamlFile) -> list[Location]:
    """In the order of the file."""
    locations: list[Location] = []
    for key, value in source.data.items():
        locations.append((key,))
        if key in ("rubric", "proof"):
            locations += [(key, name) for name in value]
        elif key == "criteria":
            locations += [(key, index) for index in range(len(value))]
    return locations


def _sentence(message: str) -> str:
    return message[:1].upper() + message[1:]
