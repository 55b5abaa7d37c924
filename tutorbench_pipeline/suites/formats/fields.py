"""A case from one row's named fields. Formats that read rows share it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.json_file import parse_json
from tutorbench_pipeline.files.model import keyword
from tutorbench_pipeline.files.text import trim_value
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.attachments import Attachment, Material
from tutorbench_pipeline.suites.case import Case, Cell, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.rubric import Criterion, RubricFile
from tutorbench_pipeline.suites.task import PROBLEM

DEFAULT_TYPE = "question"
FIELDS = (
    *("id", "type", "category", "group"),
    *("problem", "history", "student_message", "conversation"),
    *("answer", "reference_reply", "answer_reply", "evaluator_notes"),
    *("code", "images", "criteria"),
)
PREFIXES = VARIABLE, EXPECTED, TAG, NOTE = "variables.", "expected.", "tags.", "evaluator_notes."
"""Of the fields that a suite names itself: for its templates, its rules, its breakdowns and its judges."""

_BULLET = re.compile(r"^\s*([-*\u2022\u2013]\s|\u2022|\d{1,2}[.)]\s)")
_POINT_ANCHORS = {
    0: "The reply does not meet this point.",
    1: "The reply meets this point. Where it is something to notice, leading the student to it counts.",
}

_STUDENT, _TUTOR = ("student", "user"), ("teacher", "tutor", "assistant")
_TURN_EXAMPLE = '[{"role": "student", "text": "I got 12."}]'


def case_of(
    fields: Mapping[str, Any],
    rubric: RubricFile,
    default_id: str,
    answer_cell: Cell | None = None,
    attached: Sequence[Attachment] = (),
) -> Case:
    """Raises InputError with no place. The caller knows the file and the row."""

    def text(name: str) -> str:
        return _text(fields.get(name), name)

    history, message, reference = _exchange(fields)
    problem = trim_value(given) if isinstance(given := fields.get("problem"), str) else text("problem")
    kind = "_".join(text("type").lower().replace("-", " ").split()) or DEFAULT_TYPE
    expected = _prefixed(fields, EXPECTED)
    if fields.get("answer") not in (None, ""):
        expected["answer"] = fields["answer"]
    notes = [f"{name}:\n{it}" for name in _prefixed(fields, NOTE) if (it := text(NOTE + name))]
    return Case(
        type=kind,
        tutor_view=TutorView(
            case_id=text("id") or default_id,
            student_message=message,
            history=history,
            # As a material it reaches judges, people, and tutors in a suite with no template.
            attachments=(*([Material(PROBLEM, problem)] if problem else []), *attached),
            variables={"problem": problem} | _prefixed(fields, VARIABLE),
        ),
        scorer_view=ScorerView(
            criteria=rubric.for_type(kind) + _points(text("criteria")),
            notes="\n\n".join(filter(None, [text("evaluator_notes"), *notes])),
            expected=expected,
            reference_reply=reference or text("reference_reply") or None,
            answer_reply=text("answer_reply") or None,
            answer_cell=answer_cell,
        ),
        category=text("category") or None,
        group=text("group") or (short_hash(problem.strip()) if problem else None),
        tags={keyword(name): it for name in _prefixed(fields, TAG) if (it := text(TAG + name))},
    )


def _points(lines: str) -> tuple[Criterion, ...]:
    """A criterion for each line. Its id comes from its words, so that sorting a table changes no request."""
    points = filter(None, (_BULLET.sub("", line).strip() for line in lines.split("\n")))
    return tuple(
        Criterion(
            id="_".join([*re.findall("[a-z0-9]+", point.lower())[:4], short_hash(point)[:6]])[-60:].lstrip(
                "_"
            ),
            description=f"A point that is expected of the reply: {point}",
            anchors=_POINT_ANCHORS,
        )
        for point in dict.fromkeys(points)
    )


def turns_of(value: Any, field: str) -> list[Turn]:
    """From a list of turns, or from the same as JSON text, which is how a CSV cell holds it."""
    if value in (None, ""):
        return []
    if isinstance(value, str) and value.lstrip().startswith("["):
        value = parse_json(value)
    if not isinstance(value, list) or not all(isinstance(turn, dict) for turn in value):
        raise InputError.at(f"{field} should be a list of turns, such as {_TURN_EXAMPLE}.")
    return [_turn(turn, field) for turn in value]


def _turn(turn: Mapping[str, Any], field: str) -> Turn:
    speaker = str(turn.get("role") or turn.get("user")).lower()
    text = turn.get("text", turn.get("content"))
    if speaker not in _STUDENT + _TUTOR or not isinstance(text, str):
        raise InputError.at(
            f"each turn of {field} needs a role (student or teacher) and a text, as in {_TURN_EXAMPLE}."
        )
    return Turn("student" if speaker in _STUDENT else "tutor", text.strip())


def _exchange(fields: Mapping[str, Any]) -> tuple[tuple[Turn, ...], str, str | None]:
    """The earlier turns, the student's message, and the teacher's reply if a conversation ends in one."""
    if "conversation" not in fields:
        if not (message := _text(fields.get("student_message"), "student_message")):
            raise InputError.at("student_message is empty. Fill it in, or remove the row.")
        return tuple(turns_of(fields.get("history"), "history")), message, None
    turns = turns_of(fields["conversation"], "conversation")
    reference = turns.pop().text if turns and turns[-1].role == "tutor" else None
    if not turns or turns[-1].role != "student":
        raise InputError.at("conversation should end with a student's turn and at most one teacher's reply.")
    return tuple(turns[:-1]), turns[-1].text, reference


def _text(value: Any, field: str) -> str:
    """A list, such as a solution's steps, becomes one item a line."""
    items = value if isinstance(value, list) else [] if value is None else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise InputError.at(f"{field} should be text or a list of lines. Map it to another column.")
    return "\n".join(str(item).strip() for item in items)


def _prefixed(fields: Mapping[str, Any], prefix: str) -> dict[str, Any]:
    return {name.removeprefix(prefix): value for name, value in fields.items() if name.startswith(prefix)}
