"""What the page sends and is sent: the part of a question that its form shows."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from tutorbench_pipeline.files.text import tidy
from tutorbench_pipeline.suites.questions import QuestionFile

MAX_ATTEMPTS = 3
MAX_PROGRAM_BYTES = 2 * 2**20

Typed = Annotated[str, AfterValidator(tidy)]
"""Any text. Whether it makes a valid question is for the code behind `check` to say."""


class Payload(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Override(Payload):
    add: Typed = ""
    description: Typed = ""
    anchors: dict[int, Typed] = Field(default_factory=dict)


class OwnCriterion(Payload):
    id: Typed = ""
    description: Typed = ""
    anchors: dict[int, Typed] = Field(default_factory=dict)
    position: int | None = Field(None, ge=0)
    """Its place in the file that was opened, so that settings the form lacks stay with it."""


class Form(Payload):
    type: Typed = ""
    category: Typed = ""
    assignment: Typed = ""
    student_message: Typed = ""
    evaluator_notes: Typed = ""
    reference_reply: Typed = ""
    answer_reply: Typed = ""
    rubric: dict[str, Override] = Field(default_factory=dict)
    criteria: list[OwnCriterion] = Field(default_factory=list)
    exclude: bool = False

    @classmethod
    def of(cls, question: QuestionFile) -> Self:
        shown = question.model_dump(include=set(cls.model_fields), exclude_none=True)
        shown["criteria"] = [
            OwnCriterion(id=own.id, description=own.description, anchors=own.anchors or {}, position=index)
            for index, own in enumerate(question.criteria)
        ]
        return cls.model_validate(shown)


class Draft(Payload):
    id: Typed
    form: Form
    programs: list[str] = Field(default_factory=list)
    """Block XML, one for each attempt."""
    version: str | None = None
    """Of the files that were opened. None for a question that is not saved yet."""
    copy_of: str | None = None
    """For a new question, the one that it takes its other fields and files from."""


class FieldProblem(Payload):
    field: str
    """Such as `type`, `rubric.tone` or `criteria.0`. Empty if no field of the form is at fault."""
    message: str


class InvalidDraftError(Exception):
    def __init__(self, *problems: FieldProblem) -> None:
        super().__init__("\n".join(problem.message for problem in problems))
        self.problems = problems

    @classmethod
    def at(cls, field: str, message: str) -> Self:
        return cls(FieldProblem(field=field, message=message))


class ChangedOnDiskError(Exception):
    """Saving would overwrite what someone else wrote."""
