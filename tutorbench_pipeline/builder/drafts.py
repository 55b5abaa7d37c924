"""A draft as the case that its files would give, with what `tutorbench check` would say of it."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from tutorbench_pipeline.builder.draft_files import draft_files
from tutorbench_pipeline.builder.field_problems import case_field_problem, field_problem
from tutorbench_pipeline.builder.form import Draft, FieldProblem, InvalidDraftError
from tutorbench_pipeline.builder.questions import SuiteQuestions
from tutorbench_pipeline.builder.saved import BLOCKS, Files, Saved
from tutorbench_pipeline.config.load import load_code
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.text import is_litter
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.scoring.rules import case_problems, idle_gates
from tutorbench_pipeline.suites.attachments import Code, Image
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.questions import CASE_ID, QUESTION_FILE, QuestionReader
from tutorbench_pipeline.suites.task import with_task

_MAX_ID_BYTES = 200
_BAD_ID = "Use letters, digits and . _ - only, starting with a letter or digit, such as EX18."
_NO_ORIGINAL = (
    "{} is no longer as you opened it, and the builder has been restarted since. All that the form shows is "
    "kept, but not its comments or the settings that only its file had."
)


@dataclass(frozen=True)
class Checked:
    files: Files
    case: Case
    warnings: list[FieldProblem]
    """They don't keep it from being saved."""


def check_draft(questions: SuiteQuestions, draft: Draft, start: Saved) -> Checked:
    """Raises InvalidDraftError with what `tutorbench check` would refuse once it was saved."""
    id_problem = _id_problem(questions, draft)
    problems = [FieldProblem(field="id", message=id_problem)] if id_problem else []
    try:
        files = draft_files(draft, start, questions.memory)
        case, _ = _read_case(questions, "draft" if id_problem else draft.id, files)
    except InvalidDraftError as error:
        raise InvalidDraftError(*problems, *error.problems) from None
    code = load_code(questions.workspace)
    problems += [case_field_problem(message, draft.form) for message in case_problems(case, code)]
    problems += _template_problems(questions, case) + _code_problems(questions, draft, case)
    if problems:
        raise InvalidDraftError(*problems)
    warnings = _gate_warnings(idle_gates(questions.suite, case, code))
    if draft.copy_version not in (None, start.version):
        warnings.append(FieldProblem(field="", message=_NO_ORIGINAL.format(draft.copy_of)))
    path = questions.folder / "questions" / draft.id / QUESTION_FILE
    return Checked(files, replace(case, path=path), warnings)


def proof_faults(questions: SuiteQuestions, files: Files) -> list[FieldProblem]:
    """Where the simulation disagrees with the question. It takes too long to repeat after each key."""
    return _read_case(questions, "draft", files, with_proof=True)[1]


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _gate_warnings(idle: dict[str, str]) -> list[FieldProblem]:
    warnings = []
    for reason in dict.fromkeys(idle.values()):
        names = [f'"{name}"' for name in idle if idle[name] == reason]
        gates = f"gates {' and '.join(names)} have" if len(names) > 1 else f"gate {names[0]} has"
        message = f"The {gates} nothing to protect here: {reason}."
        warnings.append(FieldProblem(field="materials", message=message))
    return warnings


def _id_problem(questions: SuiteQuestions, draft: Draft) -> str | None:
    if not CASE_ID.fullmatch(draft.id) or draft.id.endswith(".") or len(draft.id.encode()) > _MAX_ID_BYTES:
        return _BAD_ID
    if is_litter(draft.id):
        return "Runs would skip this id as a backup file. Choose another."
    # Some file systems ignore case.
    if draft.version is None and draft.id.casefold() in map(str.casefold, questions.folders()):
        return f"There is already a question {draft.id}. Choose another id."
    return None


def _read_case(
    questions: SuiteQuestions, question_id: str, files: Files, *, with_proof: bool = False
) -> tuple[Case, list[FieldProblem]]:
    suite, cache_dir = questions.suite, questions.workspace.cache_dir if with_proof else None
    reader = QuestionReader(questions.folder, suite.rubric, suite.assignments, cache_dir)
    with tempfile.TemporaryDirectory(prefix="tutorbench-draft-") as scratch:
        folder = Path(scratch) / question_id
        write_folder(folder, files)
        source = YamlFile.read(folder / QUESTION_FILE)
        try:
            case = _in_memory(with_task(reader.build(source)[0], suite.tutor_setup.variables))
        except InputError as error:
            raise InvalidDraftError(*(field_problem(problem, source) for problem in error.problems)) from None
        faults = []
        for extension in case.scorer_view.extensions.values() if with_proof else ():
            try:
                extension.check()
            except InputError as error:
                faults += [field_problem(problem, source) for problem in error.problems]
        return case, faults


def _in_memory(case: Case) -> Case:
    view = case.tutor_view
    held = (
        replace(it, picture=it.picture.in_memory()) if isinstance(it, Image) else it
        for it in view.attachments
    )
    return replace(case, tutor_view=replace(view, attachments=tuple(held)))


def _template_problems(questions: SuiteQuestions, case: Case) -> list[FieldProblem]:
    try:
        for template in questions.suite.templates:
            template.render(case.tutor_view)
    except InputError as error:
        return [FieldProblem(field="", message=str(error))]
    return []


def _code_problems(questions: SuiteQuestions, draft: Draft, case: Case) -> list[FieldProblem]:
    setup, programs = questions.suite.tutor_setup, case.tutor_view.programs
    has_code = any(isinstance(it, Code) for it in programs)
    if sum(it.kind == BLOCKS for it in programs) > len(draft.programs):
        message = "One of these is a block program. Remove it here, and load it in the block editor."
    elif has_code and setup.user_template and "programs" not in setup.variables:
        message = "Tutors would not see this code. Add {{ programs }} to user_template in suite.yaml."
    else:
        return []
    return [FieldProblem(field="code_files", message=message)]
