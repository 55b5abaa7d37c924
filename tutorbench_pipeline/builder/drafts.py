"""A draft as the files that it would be saved as, and as the case that those files give."""

import tempfile
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from tutorbench_pipeline.builder.field_problems import case_field_problem, field_problem
from tutorbench_pipeline.builder.form import MAX_ATTEMPTS, Draft, FieldProblem, Form, InvalidDraftError
from tutorbench_pipeline.builder.question_yaml import edited_yaml
from tutorbench_pipeline.builder.questions import Files, Saved, SuiteQuestions
from tutorbench_pipeline.config.load import load_code
from tutorbench_pipeline.contrib.vex import parse_program
from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.files.yaml_file import YamlFile
from tutorbench_pipeline.scoring.rules import case_problems
from tutorbench_pipeline.suites.attachments import Image
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.questions import CASE_ID, QUESTION_FILE, QuestionReader
from tutorbench_pipeline.suites.task import with_task

_MAX_ID_BYTES = 200
_BAD_ID = "Use letters, digits and . _ - only, starting with a letter or digit, such as EX18."


@dataclass(frozen=True)
class Checked:
    files: Files
    case: Case


def starting_point(questions: SuiteQuestions, draft: Draft) -> Saved:
    source = draft.id if draft.version else draft.copy_of
    return (questions.read(source) if source else None) or Saved(questions.folder)


def check_draft(questions: SuiteQuestions, draft: Draft, start: Saved) -> Checked:
    """Raises InvalidDraftError with what `tutorbench check` would say once it was saved."""
    files = _files(draft, start)
    id_problem = _id_problem(questions, draft)
    problems = [FieldProblem(field="id", message=id_problem)] if id_problem else []
    try:
        case = _read_case(questions, "draft" if id_problem else draft.id, files)
    except InvalidDraftError as error:
        raise InvalidDraftError(*problems, *error.problems) from None
    code = load_code(questions.workspace)
    problems += [case_field_problem(message, draft.form) for message in case_problems(case, code)]
    problems += _template_problems(questions, case)
    if problems:
        raise InvalidDraftError(*problems)
    return Checked(files, replace(case, path=questions.folder / "questions" / draft.id / QUESTION_FILE))


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _id_problem(questions: SuiteQuestions, draft: Draft) -> str | None:
    if not CASE_ID.fullmatch(draft.id) or draft.id.endswith(".") or len(draft.id.encode()) > _MAX_ID_BYTES:
        return _BAD_ID
    # Some file systems ignore case.
    if draft.version is None and draft.id.casefold() in map(str.casefold, questions.folders()):
        return f"There is already a question {draft.id}. Choose another id."
    return None


def _read_case(questions: SuiteQuestions, question_id: str, files: Files) -> Case:
    reader = QuestionReader(questions.folder, questions.suite.rubric, questions.suite.assignments)
    with tempfile.TemporaryDirectory(prefix="tutorbench-draft-") as scratch:
        folder = Path(scratch) / question_id
        write_folder(folder, files)
        if not visible_entries(Path(scratch)):
            raise InvalidDraftError.at("id", "Runs would skip this id as a backup file. Choose another.")
        source = YamlFile.read(folder / QUESTION_FILE)
        try:
            return _in_memory(with_task(reader.build(source)[0], questions.suite.tutor_setup.variables))
        except InputError as error:
            raise InvalidDraftError(*(field_problem(problem, source) for problem in error.problems)) from None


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


def _files(draft: Draft, start: Saved) -> Files:
    old_names = [name for name, _ in start.programs]
    files = {name: data for name, data in start.files.items() if name not in old_names}
    programs = _program_files(_programs(draft, start), start, taken=set(files))
    text = edited_yaml(start.text, start.form, draft.form, old_names, [name for name, _ in programs])
    if text != start.text:
        _require_other_fields_kept(start, text)
        files[QUESTION_FILE] = text.encode()
    return files | dict(programs)


def _require_other_fields_kept(start: Saved, text: str) -> None:
    """YAML has corners, such as merge keys, where an edit to one field reaches another."""

    def others(text: str) -> dict[str, object]:
        data = YamlFile.parse(text, start.folder / QUESTION_FILE).data
        return {key: value for key, value in data.items() if key not in (*Form.model_fields, "code")}

    if others(text) != others(start.text):
        raise InvalidDraftError.at(
            "", "Saving would alter other fields of this question.yaml. Edit it by hand."
        )


def _programs(draft: Draft, start: Saved) -> list[str]:
    if len(draft.programs) > max(MAX_ATTEMPTS, len(start.programs)):
        raise InvalidDraftError.at("code", f"Keep to {MAX_ATTEMPTS} attempts.")
    programs = []
    for number, xml in enumerate(draft.programs, start=1):
        try:
            programs.append(parse_program(xml).xml)
        except InputError as error:
            raise InvalidDraftError.at("code", f"Attempt {number}: {error}") from None
    return programs


def _program_files(programs: list[str], start: Saved, taken: set[str]) -> list[tuple[str, bytes]]:
    """A program that did not change keeps its file, byte for byte."""
    is_series = len(programs) > 1
    earlier = dict(enumerate(start.programs)) if is_series == (len(start.programs) > 1) else {}
    unchanged = {index: name for index, (name, xml) in earlier.items() if programs[index:][:1] == [xml]}
    taken = {name.casefold() for name in [*taken, *unchanged.values()]}
    files = []
    for index, xml in enumerate(programs):
        if index in unchanged:
            files.append((unchanged[index], start.files[unchanged[index]]))
            continue
        usual = f"attempt{index + 1}" if is_series else "VEX"
        stem = Path(earlier[index][0]).stem if index in earlier else usual
        names = (f"{stem}{'' if number == 1 else f'-{number}'}.xml" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        files.append((name, f"{xml}\n".encode()))
    return files
