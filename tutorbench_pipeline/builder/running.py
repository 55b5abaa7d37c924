"""Run and Prove: a draft's block programs in the simulator, which the `proof` field brings."""

from typing import Any

from pydantic import Field

from tutorbench_pipeline import plugins
from tutorbench_pipeline.builder.draft_files import draft_files
from tutorbench_pipeline.builder.drafts import proof_faults
from tutorbench_pipeline.builder.form import Draft, Payload, ProofForm
from tutorbench_pipeline.builder.questions import SuiteQuestions
from tutorbench_pipeline.contrib.vex import parse_program
from tutorbench_pipeline.errors import InputError

_MOST_SECONDS = 600


class RunRequest(Payload):
    draft: Draft
    program: str
    proof: ProofForm
    """As far as it is written. The draft has none until it has a condition or a fix."""
    seed: int | None = Field(None, ge=0)


def simulator_choices() -> dict[str, Any]:
    return plugins.question_fields["proof"].editor_choices()


def run_program(questions: SuiteQuestions, request: RunRequest) -> dict[str, Any]:
    proof = request.proof
    settings = proof.model_dump() | {
        "seconds": _seconds(proof.seconds),
        "trash": questions.starting_point(request.draft).proof.get("trash"),
        "fix": proof.fix and parse_program(proof.fix).xml,
    }
    return plugins.question_fields["proof"].play(settings, parse_program(request.program).xml, request.seed)


def prove(questions: SuiteQuestions, draft: Draft) -> dict[str, Any]:
    # A teacher may get the programs right before she writes the message.
    message = draft.form.student_message or "?"
    draft = draft.model_copy(update={"form": draft.form.model_copy(update={"student_message": message})})
    files = draft_files(draft, questions.starting_point(draft), questions.memory)
    return {"faults": proof_faults(questions, files)}


def _seconds(text: str) -> float | None:
    if not text:
        return None
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= _MOST_SECONDS:
        raise InputError.at(f"Give a time limit of 1 to {_MOST_SECONDS} seconds, or leave it empty.")
    return float(text)
