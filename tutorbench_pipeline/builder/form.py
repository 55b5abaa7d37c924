"""What the page sends and is sent: a question as its form shows it."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from tutorbench_pipeline.files.text import tidy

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


class EarlierTurn(Payload):
    role: Literal["student", "tutor"]
    text: Typed


class Entry(Payload):
    """A row of a mapping. As a row, a name that was typed twice can be refused, and not overwritten."""

    name: Typed
    value: str | list[Typed]


class TextFile(Payload):
    name: Typed
    text: str | None = None
    """None for a material that the suite holds."""


class ImageFile(Payload):
    name: Typed
    hash: str


class ProofForm(Payload):
    playground: Typed = ""
    seconds: Typed = ""
    goal: list[Typed] = Field(default_factory=list)
    symptom: list[Typed] = Field(default_factory=list)
    shows: Literal["always", "sometimes"] = "always"
    fix: str = ""
    """Block XML."""


class BasicForm(Payload):
    """A request that leaves one of these out empties it."""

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


class Form(BasicForm):
    """A request that leaves one of these out keeps what the question has."""

    materials: list[TextFile] = Field(default_factory=list)
    code_files: list[TextFile] = Field(default_factory=list)
    """Those under `code` that are not block programs."""
    images: list[ImageFile] = Field(default_factory=list)
    history: list[EarlierTurn] = Field(default_factory=list)
    tutor_prompt: Typed = ""
    variables: list[Entry] = Field(default_factory=list)
    """Those that hold a single value."""
    turns: Typed = ""
    student_followups: list[Typed] = Field(default_factory=list)
    student_situation: Typed = ""
    expected: list[Entry] = Field(default_factory=list)
    group: Typed = ""
    tags: list[Entry] = Field(default_factory=list)
    proof: ProofForm | None = None

    def completed_from(self, saved: Self) -> Self:
        left_out = Form.model_fields.keys() - BasicForm.model_fields.keys() - self.model_fields_set
        return self.model_copy(update={name: getattr(saved, name) for name in left_out})


class Draft(Payload):
    id: Typed
    form: Form
    programs: list[str] = Field(default_factory=list)
    """Block XML, one for each attempt."""
    version: str | None = None
    """Of the files that were opened. None for a question that is not saved yet."""
    copy_of: str | None = None
    """For a new question, the one that it takes its comments, other fields and other files from."""
    copy_version: str | None = None
    """The version of that one, which finds it after it was renamed, changed or removed."""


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


class ImageNeededError(Exception):
    """The server no longer has an image that the draft names. The page sends it again."""
