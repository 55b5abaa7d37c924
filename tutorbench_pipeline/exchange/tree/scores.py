"""Reads one evaluation file. Its totals, and whatever a rule scores, are ignored and worked out again."""

from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, StrictFloat, StrictInt, field_validator

from tutorbench_pipeline.errors import Problems, unknown
from tutorbench_pipeline.exchange.verdicts import verdict_ratings
from tutorbench_pipeline.files.json_file import read_json, validate
from tutorbench_pipeline.scoring.judge_prompt import NOT_APPLICABLE
from tutorbench_pipeline.suites.ratings import Rating
from tutorbench_pipeline.tutoring.response import Response


class ScoreEntry(BaseModel):
    name: str = Field(validation_alias=AliasChoices("name", "criterion", "id"))
    score: StrictInt | StrictFloat | None = Field(validation_alias=AliasChoices("score", "points"))
    reasoning: str | None = Field(None, validation_alias=AliasChoices("reasoning", "explanation", "reason"))
    evidence: str | None = None
    status: str | None = None
    criterion_hash: str | None = None
    is_blind: bool = False


class EvaluationFile(BaseModel):
    """Other tools write these too, so unknown fields are let through."""

    criteria: list[ScoreEntry] = Field(validation_alias=AliasChoices("criteria", "scores"))
    reply_hash: str | None = None

    @field_validator("criteria", mode="before")
    @classmethod
    def _listed(cls, criteria: Any) -> Any:
        if not isinstance(criteria, dict):
            return criteria
        return [(it if isinstance(it, dict) else {"score": it}) | {"name": k} for k, it in criteria.items()]


def read_scores(path: Path, response: Response, *, is_human: bool) -> tuple[list[Rating], int]:
    """The ratings, and how many scores were left out because they were given to other words."""
    file = validate(EvaluationFile, read_json(path), path)
    criteria = {criterion.id.casefold(): criterion for criterion in response.case.scorer_view.criteria}
    subject = {"case_id": response.case.id, "reply_hash": response.text_hash}
    problems, ratings, n_stale, seen = Problems(), [], 0, set()
    for entry in file.criteria:
        name = entry.name.strip().casefold().replace(" ", "_")
        criterion = criteria.get(name)
        points = NOT_APPLICABLE if entry.score is None and entry.status == "not_applicable" else entry.score
        if name in seen:
            problems.add(f'"{entry.name}" is scored twice. Keep one.', path)
        seen.add(name)
        if points is None or (criterion and criterion.scored_by != "judge"):
            continue
        if criterion is None and not entry.criterion_hash:
            problems.add(f"{response.case.id}: {unknown('criterion', entry.name, criteria)}", path)
        elif (
            criterion is None
            or entry.criterion_hash not in (None, criterion.text_hash)
            or file.reply_hash not in (None, *response.stored_hashes)
        ):
            n_stale += 1
        else:
            verdict = {"score": points, "explanation": entry.reasoning or "", "evidence": entry.evidence}
            whose = {
                "tutor": response.tutor,
                "trial": response.trial,
                "is_blind": entry.is_blind or not is_human,
            }
            with problems.collect():
                ratings += verdict_ratings({criterion.id: verdict}, [criterion], subject | whose, path)
    problems.raise_any()
    return ratings, n_stale
