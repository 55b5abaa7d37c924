"""Rows for the tables that describe inputs and single results."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tutorbench_pipeline.config.providers import CONTROL, FLOOR, RECORDED
from tutorbench_pipeline.config.roles import Judge, ModelChoice, Tutor
from tutorbench_pipeline.files.images import Picture
from tutorbench_pipeline.scoring.evaluation import Evaluation
from tutorbench_pipeline.scoring.totals import is_failed_gate
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.suites.attachments import Code, titled
from tutorbench_pipeline.suites.case import TutorView
from tutorbench_pipeline.suites.suite import Suite
from tutorbench_pipeline.suites.task import whole_task
from tutorbench_pipeline.suites.templates import materials_text, programs_text
from tutorbench_pipeline.tutoring.response import Response
from tutorbench_pipeline.warehouse.writer import Row

_CONTROL_NOTES = {
    "reference": "A control: each question's own good reply.",
    "gives_answer": "A control: a reply that gives the answer away.",
    "generic": "A control: the same stock encouragement for every question.",
    "no_tutor": "A control: nobody answers, and the simulated student carries on alone.",
    "nudge": "A control: only asks the student to look again. Clean gain is measured from it.",
    "wrong_hint": "A control: a hint that was meant for another question.",
}


def as_percent(fraction: float | None) -> float | None:
    return None if fraction is None else round(100 * fraction, 10)


def suite_row(suite: Suite, student: ModelChoice | None = None) -> Row:
    settings = suite.settings
    return {
        "suite": suite.name,
        "title": suite.title,
        "description": settings.description,
        "credit": settings.credit,
        "skill": settings.skill,
        "rubric_version": suite.rubric.version,
        "rubric_hash": suite.rubric_hash,
        "total_method": settings.total,
        "pass_percent": as_percent(settings.pass_threshold),
        "n_cases": len(suite.cases),
        "student": str(student) if student and any(map(suite.needs_student, suite.cases)) else None,
        "reference_points": settings.reference_points or None,
    }


def case_rows(suite: Suite) -> Iterator[Row]:
    shared = {criterion.content_hash for criterion in suite.rubric.criteria}
    for position, case in enumerate(suite.cases, start=1):
        view = case.tutor_view
        yield {
            "suite": suite.name,
            "case_id": case.id,
            "position": position,
            "type": case.type,
            "category": case.category,
            "unit": case.unit,
            "turns": case.dialogue.turns,
            "student_message": view.student_message,
            "history": [turn.record() for turn in view.history] or None,
            "listing": programs_text(view, as_listing=True) or None,
            "materials": materials_text(view) or None,
            "evaluator_notes": case.scorer_view.notes or None,
            "own_criteria": [it.record for it in case.scorer_view.criteria if it.content_hash not in shared]
            or None,
            "reference_reply": case.scorer_view.reference_reply,
            "task": whole_task(view) or None,
            "code": _code(view),
            "images": [{"name": it.name, "hash": it.picture.hash} for it in view.images] or None,
            "tags": suite.tags.get(case.id),
            "drawings": [it._asdict() for it in case.scorer_view.drawings()] or None,
        }


def image_row(suite: Suite, picture: Picture) -> Row:
    size = {"width": picture.width, "height": picture.height}
    return {"suite": suite.name, "hash": picture.hash, **size, "data_url": picture.shown().data_url}


def _code(view: TutorView) -> list[Row] | None:
    if not any(isinstance(it, Code) for it in view.programs):
        return None
    return [{"name": title, "text": it.readable} for title, it in titled(view.programs)]


def criterion_rows(suite: Suite) -> Iterator[Row]:
    shared = {criterion.id for criterion in suite.rubric.criteria}
    for position, criterion in enumerate(suite.criteria.values(), start=1):
        yield {
            "suite": suite.name,
            "criterion": criterion.id,
            "position": position,
            "description": criterion.description,
            "anchors": criterion.anchors,
            "max_points": criterion.max_points,
            "min_points": criterion.min_points,
            "scored_by": criterion.scored_by,
            "cap": criterion.cap and criterion.cap.name,
            "is_gate": criterion.gate,
            "weight": criterion.weight,
            "category": criterion.category,
            "is_shared": criterion.id in shared,
            "is_essential": criterion.id in suite.settings.essential,
            "n_wordings": len(suite.wordings[criterion.id]),
        }


def rubric_version_rows(suite: Suite, labels: Iterable[tuple[str, str]]) -> Iterator[Row]:
    for position, (label, rubric_hash) in enumerate(labels, start=1):
        yield {
            "suite": suite.name,
            "rubric_version": label,
            "rubric_hash": rubric_hash,
            "position": position,
            "is_current": (label, rubric_hash) == (suite.rubric.version, suite.rubric_hash),
        }


def tutor_note(participants: Participants, tutor: Tutor) -> str | None:
    if tutor.kind == RECORDED:
        return participants.recordings[tutor.model.id].header.note or None
    if tutor.kind == FLOOR:
        floor = next(floor for floor in participants.suite.settings.floors if floor.name == tutor.model.id)
        return floor.description or "A trivial answer."
    return _CONTROL_NOTES[tutor.model.id] if tutor.kind == CONTROL else None


def judge_note(participants: Participants, judge: Judge) -> str | None:
    names = [judge.corrects.name, judge.name] if judge.corrects else [] if judge.model else [judge.name]
    return (
        " ".join(
            filter(
                None,
                (participants.ratings[name].header.note for name in names if name in participants.ratings),
            )
        )
        or None
    )


def tutor_row(participants: Participants, tutor: Tutor) -> Row:
    model = tutor.model
    return {
        "tutor": tutor.name,
        "kind": tutor.kind,
        "provider": model.provider,
        "model": model.id,
        "prompt": tutor.prompt,
        "params": sent_params(participants, tutor),
        "revision": model.revision,
        "source": (tutor.kind == RECORDED and participants.recordings[model.id].header.source) or None,
        "note": tutor_note(participants, tutor),
    }


def sent_params(participants: Participants, tutor: Tutor) -> Mapping[str, Any]:
    own = tutor.model.params
    return {**participants.suite.settings.params, **own} if tutor.model.makes_calls else own


def one_row_a_tutor(by_suite: Iterable[Row]) -> list[Row]:
    """From a row for each suite that a tutor takes part in. It keeps the parameters that they all share."""
    merged: dict[str, Row] = {}
    for row in by_suite:
        first = merged.get(row["tutor"], row)
        shared = {name: it for name, it in first["params"].items() if row["params"].get(name) == it}
        merged[row["tutor"]] = {**first, "params": shared}
    return list(merged.values())


def judge_row(participants: Participants, judge: Judge) -> Row:
    model = judge.model
    return {
        "judge": judge.name,
        "kind": judge.kind,
        "provider": model and model.provider,
        "model": model and model.id,
        "params": model and model.params,
        "revision": model and model.revision,
        "corrects": judge.corrects and judge.corrects.name,
        "note": judge_note(participants, judge),
        "members": [member.name for member in judge.members] or None,
        "tuning": (judge.tuning and judge.tuning.record()) or None,
    }


def response_rows(suite: Suite, responses: Iterable[Response]) -> Iterator[Row]:
    for response in responses:
        if response.status is None:
            continue
        is_lone = len(response.turns) == (response.status == "ok")
        yield response_names(suite, response) | {
            "status": response.status,
            "text": response.text or None,
            "transcript": None if is_lone else [turn.record() for turn in response.turns],
            "thinking": response.thinking or None,
            "detail": response.detail or None,
            "failed_role": response.failed_role,
            "is_truncated": response.is_truncated,
            "latency_ms": response.latency_ms,
            "input_tokens": response.input_tokens,
            "output_tokens": response.output_tokens,
            "cost_usd": response.cost_usd,
            "server_version": response.server_version,
            "adjustments": "; ".join(response.adjustments) or None,
            "reply_hash": response.reply_hash,
        }


def score_rows(evaluations: Iterable[Evaluation]) -> Iterator[Row]:
    for evaluation in evaluations:
        suite = evaluation.suite
        shared = response_names(suite, evaluation.response)
        shared |= {
            "judge": evaluation.judge,
            "rubric_version": suite.rubric.version,
            "rubric_hash": suite.rubric_hash,
        }
        for score in evaluation.scores:
            yield shared | {
                "criterion": score.criterion.id,
                "status": score.status,
                "points": score.points,
                "max_points": score.criterion.max_points,
                "min_points": score.criterion.min_points,
                "source": score.source,
                "explanation": score.explanation or None,
                "evidence": score.evidence or None,
                "is_evidence_found": score.is_evidence_found,
                "judge_points": score.judge_points,
                "is_gate": score.criterion.gate,
                "is_gate_failed": is_failed_gate(score),
                "expected_label": score.expected_label,
                "predicted_label": score.predicted_label,
                "is_unparsed": score.is_unparsed,
                "lapsed": score.lapsed,
            }


def case_score_rows(evaluations: Iterable[Evaluation]) -> Iterator[Row]:
    for evaluation in evaluations:
        if evaluation.response.status is not None:
            yield response_names(evaluation.suite, evaluation.response) | {
                "judge": evaluation.judge,
                "status": evaluation.status,
                "percent": as_percent(evaluation.total),
                "gate": evaluation.gate,
                "is_passed": evaluation.is_passed,
                "judge_cost_usd": evaluation.usage.cost_usd,
                "evaluation_id": evaluation.id,
            }


def superseded_rows(evaluation_id: str, stored: dict[str, Any], scored_at: str) -> Iterator[Row]:
    shared = {name: value for name, value in stored.items() if name != "scores"}
    shared |= {"evaluation_id": evaluation_id, "scored_at": scored_at, "is_current": False}
    return (shared | score for score in stored["scores"])


def response_names(suite: Suite, response: Response) -> dict[str, Any]:
    return {
        "suite": suite.name,
        "tutor": response.tutor,
        "trial": response.trial,
        "case_id": response.case.id,
    }
