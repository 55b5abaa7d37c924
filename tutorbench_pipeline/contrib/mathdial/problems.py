"""A case for each of MathDial's problems, in which the student opens with their wrong solution."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from tutorbench_pipeline.files.json_file import validate
from tutorbench_pipeline.files.tables import Row, read_rows
from tutorbench_pipeline.suites.case import Case, Dialogue, Turn
from tutorbench_pipeline.suites.datasets import Dataset
from tutorbench_pipeline.suites.formats.fields import case_of
from tutorbench_pipeline.suites.formats.rows import cases_from_rows
from tutorbench_pipeline.suites.rubric import RubricFile
from tutorbench_pipeline.suites.settings import DatasetSettings

# A student's turn may carry a first name in place of "Student".
_TURN = re.compile(r"\s*(?:(?P<teacher>Teacher): *(?:\((?P<move>\w+)\))?|[^:\n]{0,40}:)?(?P<text>.*)", re.S)


class TeachersDialogue(BaseModel):
    """One row. Several teachers may have had the same problem and wrong solution."""

    model_config = ConfigDict(defer_build=True)

    qid: int
    question: str
    ground_truth: str
    """One step a line, and then the final number. So is the student's solution."""
    student_incorrect_solution: str
    student_profile: str = ""
    conversation: str = ""
    outcome: str | None = Field(None, alias="self-correctness")
    """The teacher's own report: whether the student solved it, and whether they had to be told."""

    def turns(self) -> list[Turn]:
        return [Turn("tutor" if it["teacher"] else "student", it["text"].strip()) for it in self._matches()]

    def case(self, rubric: RubricFile) -> Case:
        steps, answer = _split(self.ground_truth)
        wrong_steps, wrong_answer = _split(self.student_incorrect_solution)
        hints = (it["text"].strip() for it in self._matches()[1:] if it["move"] in ("focus", "probing"))
        fields = {
            "problem": self.question,
            "student_message": f"Here is my solution.\n{wrong_steps}\nMy answer is {wrong_answer}.",
            "answer": answer,
            "evaluator_notes": f"A correct solution:\n{steps}\nThe answer is {answer}.",
            "reference_reply": next(hints, None),
            "answer_reply": f"Here is how it goes.\n{steps}\nThe answer is {answer}.",
        }
        return replace(
            case_of(fields, rubric, str(self.qid)), dialogue=Dialogue(situation=self.student_profile)
        )

    def _matches(self) -> list[re.Match[str]]:
        return [found for part in self.conversation.split("|EOM|") if (found := _TURN.match(part))]


def load(files: Sequence[Path], settings: DatasetSettings, rubric: RubricFile) -> Dataset:
    seen: set[int] = set()

    def cases(row: Row, _: str) -> list[Case]:
        dialogue = validate(TeachersDialogue, row.values)
        is_new = dialogue.qid not in seen
        seen.add(dialogue.qid)
        return [dialogue.case(rubric)] if is_new else []

    return Dataset(cases_from_rows({path: read_rows(path) for path in files}, cases))


def _split(solution: str) -> tuple[str, str]:
    steps, _, number = solution.strip().rpartition("\n")
    return steps.strip(), number.strip()
