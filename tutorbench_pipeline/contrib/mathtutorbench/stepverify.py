"""StepVerify (Daheim et al. 2024): wrong solutions with their first wrong step, beside right ones.

`options.task` chooses what is asked of them: `correctness`, `location` or `correction`.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from tutorbench_pipeline.errors import InputError, unknown
from tutorbench_pipeline.files.json_file import validate
from tutorbench_pipeline.files.tables import Row, read_rows
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.datasets import Dataset, SettingsError
from tutorbench_pipeline.suites.formats.fields import case_of, turns_of
from tutorbench_pipeline.suites.formats.rows import cases_from_rows
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import DatasetSettings

Fields = dict[str, Any]

_NO_MISTAKE = "No mistake"


class _Row(BaseModel):
    model_config = ConfigDict(defer_build=True)

    problem: str
    reference_solution: str
    """One step a line, and then the final number."""
    student_incorrect_solution: list[str] = Field(min_length=2)
    """The steps, and then the final number."""
    incorrect_index: int = Field(ge=0)
    error_category: str | None = None
    dialog_history: list[dict[str, Any]]
    student_correct_response: str

    def first_attempt(self) -> Fields:
        """The student's first turn, after the teacher's opening ones."""
        turns = turns_of(self.dialog_history, "dialog_history")
        first = next((index for index, turn in enumerate(turns) if turn.role == "student"), None)
        if first is None:
            raise InputError.at("dialog_history has no Student turn. Add the student's solution.")
        return {"history": self.dialog_history[:first], "student_message": turns[first].text}


def _correctness(row: _Row) -> list[Fields]:
    wrong = row.first_attempt() | {"answer": "incorrect"}
    right = {"student_message": row.student_correct_response, "answer": "correct", "category": _NO_MISTAKE}
    return [wrong, wrong | right]


def _location(row: _Row) -> list[Fields]:
    right_steps = row.reference_solution.strip().split("\n")[:-1]
    return [
        {"student_message": row.student_incorrect_solution[:-1], "answer": row.incorrect_index + 1},
        {"student_message": right_steps, "answer": 0, "category": _NO_MISTAKE},
    ]


def _correction(row: _Row) -> list[Fields]:
    answer = row.reference_solution.strip().rpartition("\n")[2].strip()
    return [row.first_attempt() | {"answer": answer, "evaluator_notes": row.reference_solution}]


_TASKS: dict[str, Callable[[_Row], list[Fields]]] = {
    "correctness": _correctness,
    "location": _location,
    "correction": _correction,
}


def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset:
    task = str(settings.options.get("task", ""))
    if task not in _TASKS:
        raise SettingsError(unknown("task", task, _TASKS), "options", "task")
    if settings.columns:
        raise SettingsError(
            "only `format: table` reads columns. Change the format, or remove them.", "columns"
        )

    def cases(data: Row, row_id: str) -> list[Case]:
        row = validate(_Row, data.values)
        shared = {"problem": row.problem, "category": row.error_category}
        made = _TASKS[task](row)
        suffixes = "ab" if len(made) > 1 else [""]
        return [case_of(shared | it, rubric, row_id + end) for it, end in zip(made, suffixes, strict=True)]

    return Dataset(cases_from_rows({path: read_rows(path) for path in files}, cases))
