"""`questions/<case id>/question.yaml` into a case."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, create_model

from tutorbench_pipeline import plugins
from tutorbench_pipeline.errors import InputError, Problems, unknown
from tutorbench_pipeline.files.limits import MAX_IMAGES
from tutorbench_pipeline.files.model import (
    FileModel,
    FormatVersion,
    FreeForm,
    Keyword,
    Label,
    OneOrMany,
    Phrase,
    RequiredText,
    Text,
)
from tutorbench_pipeline.files.text import tidy, visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.suites.attachments import Attachment, ListedUnder, read_attachment
from tutorbench_pipeline.suites.case import Case, Dialogue, Document, ScorerView, Turn, TutorView
from tutorbench_pipeline.suites.extensions import read_extensions
from tutorbench_pipeline.suites.rubric import Criterion, CriterionOverride, RubricFile

QUESTION_FILE = "question.yaml"
CASE_ID = re.compile(r"\w[\w.-]{0,119}")

FileNames = Annotated[list[str], OneOrMany]


class EarlierTurn(FileModel):
    role: Literal["student", "tutor"]
    text: RequiredText


class QuestionFile(FileModel):
    format_version: FormatVersion = 1
    type: Keyword
    student_message: RequiredText
    category: Keyword | None = None
    assignment: str | None = None
    """A file in the suite's assignments folder, without `.txt`."""
    code: FileNames = Field(default_factory=list)
    """Files beside this one: code in any language, or block programs, one for each attempt."""
    images: FileNames = Field(default_factory=list, max_length=MAX_IMAGES)
    """PNG, JPEG or WebP files that the student shows, beside this file or in a materials folder."""
    materials: FileNames = Field(default_factory=list)
    """Text files that the tutor sees, from a materials folder beside this file or in the suite."""
    history: list[EarlierTurn] = Field(default_factory=list)
    """The conversation before the student's message."""
    tutor_prompt: Text | None = None
    """Replaces the tutor's system prompt for this question."""
    variables: FreeForm = Field(default_factory=dict)
    """More values for the suite's templates. The tutor may see them."""
    evaluator_notes: Text = ""
    """For judges and people. No tutor sees them."""
    expected: dict[str, Phrase | list[Phrase]] = Field(default_factory=dict)
    """For rules: gold answers and protected values."""
    reference_reply: Text | None = None
    """A good reply, for control/reference."""
    answer_reply: Text | None = None
    """A reply that gives the answer away, for control/gives_answer."""
    rubric: dict[str, CriterionOverride] = Field(default_factory=dict)
    """Changes to shared criteria, by id."""
    criteria: list[Criterion] = Field(default_factory=list)
    """Criteria that only this question has."""
    turns: int | None = Field(None, ge=1, le=32)
    """Tutor replies in the dialogue. By default, one more than the pinned follow-ups."""
    student_followups: list[RequiredText] = Field(default_factory=list)
    """Pinned student messages for turns 2 onward; the rest are simulated."""
    student_situation: Text = ""
    """What the simulated student knows and wants. No tutor sees it."""
    group: str | None = None
    """Questions that share a group count as one unit in intervals."""
    tags: dict[Keyword, Annotated[Label, AfterValidator(tidy)] | None] = Field(default_factory=dict)
    """Labels to slice results by, such as `difficulty: hard`. No tutor or judge sees them."""
    exclude: bool = False
    """Kept and checked, but not run."""


def question_model() -> type[QuestionFile]:
    """`QuestionFile`, with the fields that plug-ins add."""
    return _extended(tuple(plugins.question_fields))


@cache
def _extended(names: tuple[str, ...]) -> type[QuestionFile]:
    kinds = [(name, plugins.question_fields[name]) for name in names]
    fields: dict[str, Any] = {
        name: (kind.model | None, Field(None, description=kind.__doc__)) for name, kind in kinds
    }
    return create_model(QuestionFile.__name__, __base__=QuestionFile, **fields)


class QuestionReader:
    """Turns question files into cases, against one suite's rubric, assignments and materials."""

    def __init__(
        self,
        suite_folder: Path,
        rubric: RubricFile,
        assignments: Mapping[str, Document],
        cache_dir: Path | None = None,
    ) -> None:
        self._cache_dir = cache_dir
        self._suite_folder = suite_folder
        self._rubric = rubric
        self._assignments = assignments

    def read(self, folder: Path) -> tuple[Case, QuestionFile]:
        if not CASE_ID.fullmatch(unicodedata.normalize("NFC", folder.name)):
            raise InputError.at("a question's id may hold letters, digits and . _ - only. Rename it.", folder)
        return self.build(YamlFile.read(folder / QUESTION_FILE))

    def build(self, source: YamlFile) -> tuple[Case, QuestionFile]:
        question = source.validate(question_model())
        problems = Problems()
        turns = question.turns or len(question.student_followups) + 1
        if len(question.student_followups) >= turns:
            needed = len(question.student_followups) + 1
            message = f"the pinned follow-ups need turns: {needed}. Raise turns, or remove some."
            problems.add(message, source.path, source.line("turns"))
        tutor_view = TutorView(
            case_id=tidy(source.path.parent.name),
            student_message=question.student_message,
            history=tuple(Turn(turn.role, turn.text) for turn in question.history),
            attachments=self._attachments(question, source, problems),
            assignment=self._assignment(question, source, problems),
            tutor_prompt=question.tutor_prompt,
            variables=question.variables,
        )
        scorer_view = ScorerView(
            criteria=self._criteria(question, source, problems),
            notes=question.evaluator_notes,
            expected=question.expected,
            reference_reply=question.reference_reply,
            answer_reply=question.answer_reply,
            extensions=read_extensions(dict(question), tutor_view.attachments, source.path, self._cache_dir),
        )
        problems.raise_any()
        dialogue = Dialogue(turns, tuple(question.student_followups), question.student_situation)
        case = Case(
            question.type,
            tutor_view,
            scorer_view,
            dialogue,
            question.category,
            question.group,
            source.path,
            {name: value for name, value in question.tags.items() if value},
        )
        return case, question

    def _assignment(self, question: QuestionFile, source: YamlFile, problems: Problems) -> Document | None:
        if question.assignment is None:
            return None
        name = question.assignment
        name = name if name in self._assignments else name.removesuffix(".txt")
        if name not in self._assignments:
            message = unknown("assignment", name, self._assignments)
            fix = f"Or add assignments/{name}.txt."
            problems.add(f"{message} {fix}", source.path, source.line("assignment"))
        return self._assignments.get(name)

    def _attachments(
        self, question: QuestionFile, source: YamlFile, problems: Problems
    ) -> tuple[Attachment, ...]:
        folder = source.path.parent
        materials = [folder / "materials", self._suite_folder / "materials"]
        places: dict[ListedUnder, list[Path]] = {
            "materials": materials,
            "code": [folder],
            "images": [folder, *materials],
        }
        attachments = []
        for field, folders in places.items():
            for name in getattr(question, field):
                with problems.collect():
                    attachments.append(read_attachment(field, find_file(name, folders, field, source), name))
        return tuple(attachments)

    def _criteria(
        self, question: QuestionFile, source: YamlFile, problems: Problems
    ) -> tuple[Criterion, ...]:
        criteria = {criterion.id: criterion for criterion in self._rubric.for_type(question.type)}
        shared_ids = [criterion.id for criterion in self._rubric.criteria]
        for name, override in question.rubric.items():
            line = source.line("rubric", name)
            if name in criteria:
                criteria[name] = override.apply(criteria[name])
            elif name in shared_ids:
                message = f'criterion "{name}" does not apply to {question.type} questions. Remove it here.'
                problems.add(message, source.path, line)
            else:
                problems.add(unknown("criterion", name, shared_ids), source.path, line)
        for index, criterion in enumerate(question.criteria):
            if criterion.id in criteria:
                message = f'duplicate criterion "{criterion.id}". Rename it, or change it under `rubric:`.'
                problems.add(message, source.path, source.line("criteria", index))
            criteria[criterion.id] = criterion
        if type_problem := self._rubric.type_problem(question.type, bool(criteria)):
            problems.add(type_problem, source.path, source.line("type"))
        return tuple(criteria.values())


def find_file(name: str, folders: list[Path], field: str, source: YamlFile) -> Path:
    # Matching against the listing keeps a name from reaching outside the folder.
    files = {tidy(entry.name): entry for folder in reversed(folders) for entry in visible_entries(folder)}
    if tidy(name) not in files:
        names = [name for name in files if name != QUESTION_FILE]
        raise InputError(source.problem(unknown("file", name, names), (field,)))
    return files[tidy(name)]
