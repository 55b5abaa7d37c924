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
    (r'^"\w+" is empty.*', "Fill this in."),
    (r"^criteria\.id: .*", "Name it with letters, digits and . _ - only, such as asks_for_a_test."),
)


def field_problem(problem: Problem, source: YamlFile) -> FieldProblem:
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
    else:
        field = next((f"criteria.{index}" for index in own), "")
    return FieldProblem(field=field, message=_sentence(message))


def _locations(source: YamlFile) -> list[Location]:
    """In the order of the file."""
    locations: list[Location] = []
    for key, value in source.data.items():
        locations.append((key,))
        if key == "rubric":
            locations += [(key, name) for name in value]
        elif key == "criteria":
            locations += [(key, index) for index in range(len(value))]
    return locations


def _sentence(message: str) -> str:
    return message[:1].upper() + message[1:]
