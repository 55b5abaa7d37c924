"""Caveats about one judge's results, which reports and asset checks show."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from tutorbench_pipeline.config.providers import CONTROL, FLOOR, RECORDED
from tutorbench_pipeline.errors import counted
from tutorbench_pipeline.warehouse.outcome_notices import outcome_notices
from tutorbench_pipeline.warehouse.rows import judge_note, tutor_note
from tutorbench_pipeline.warehouse.summaries import Summary
from tutorbench_pipeline.warehouse.writer import Row

MANY_UNPARSED = 0.1


def notice_rows(summary: Summary) -> Iterator[Row]:
    found = {
        "note": _notes(summary),
        "pending": _pending(summary),
        "lapsed": _lapsed(summary),
        "unparsed": _unparsed(summary),
        "controls": _misranked_controls(summary),
        "own_model": _own_model(summary),
        "outcome": outcome_notices(summary),
    }
    for kind, messages in found.items():
        for message in dict.fromkeys(messages):
            yield {
                "suite": summary.participants.name,
                "judge": summary.judge.name,
                "kind": kind,
                "message": message,
            }


def _notes(summary: Summary) -> Iterator[str]:
    participants = summary.participants
    if note := judge_note(participants, summary.judge):
        yield note
    tuning = summary.judge.tuning
    if tuning and tuning.rater in participants.ratings and len(tuning.examples) < tuning.n_examples:
        yield (
            f"{summary.judge.name} has {len(tuning.examples)} of its {tuning.n_examples} examples, since "
            f"{tuning.rater} has current ratings on no more questions. Rating more will ask it again."
        )
    recorded = [
        participants.tutors[name] for name in summary.by_tutor if participants.tutors[name].kind == RECORDED
    ]
    notes = {tutor.name: note for tutor in recorded if (note := tutor_note(participants, tutor))}
    for name, note in notes.items():
        is_shared = list(notes.values()).count(note) > 1
        yield note if is_shared or name in note else f"{name}: {note}"


def _pending(summary: Summary) -> Iterator[str]:
    judge = summary.judge
    evaluations = [evaluation for found in summary.by_tutor.values() for evaluation in found]
    unasked = Counter(
        (it.response.tutor, it.response.detail)
        for it in evaluations
        if it.response.detail and not it.response.status
    )
    for (tutor, detail), count in unasked.items():
        yield f"{tutor} lacks {counted(count, 'reply', 'replies')}. {detail}"
    pending = [[score for score in it.scores if score.status == "pending"] for it in evaluations]
    yield from dict.fromkeys(score.explanation for scores in pending for score in scores if score.explanation)
    count = sum(any(score.criterion.scored_by == "judge" for score in scores) for scores in pending)
    if count and judge.kind == "external":
        yield (
            f"{counted(count, 'reply has', 'replies have')} no verdict from {judge.name}. "
            "Add a model to `judges:` in models.yaml, or have them judged with `tutorbench export packets`."
        )
    elif count and judge.kind == "rules":
        waiting = counted(count, "reply waits", "replies wait")
        yield f"{waiting} for a judge. Add one to `judges:` in models.yaml, or export a grading sheet."


def _lapsed(summary: Summary) -> Iterator[str]:
    what = "corrections" if summary.judge.kind == "hybrid" else "ratings"
    causes = Counter(
        score.lapsed for found in summary.by_tutor.values() for it in found for score in it.scores
    )
    for cause, count in causes.items():
        if cause:
            yield f"{count:,} of the {what} under {summary.judge.name} lapsed, because {cause}."


def _unparsed(summary: Summary) -> Iterator[str]:
    for tutor, found in summary.by_tutor.items():
        n_replies = sum(it.response.status == "ok" for it in found)
        count = sum(any(score.is_unparsed for score in it.scores) for it in found)
        if count and count >= MANY_UNPARSED * n_replies and summary.participants.tutors[tutor].kind != FLOOR:
            yield (
                f"{count:,} of {counted(n_replies, 'reply', 'replies')} by {tutor} gave no one readable "
                "answer and scored as wrong, so its figures may be too low. Read them, and check its prompt "
                "and max_tokens."
            )


def _misranked_controls(summary: Summary) -> Iterator[str]:
    if summary.participants.suite.settings.outcome:
        return
    tutors = summary.participants.tutors
    controls = {
        tutors[name].model.id: summary.headline(name).by_case
        for name in summary.by_tutor
        if tutors[name].kind == CONTROL
    }
    good = controls.pop("reference", {})
    for name, poor in controls.items():
        if summary.judge.kind != "rules" and (shared := good.keys() & poor.keys()):
            high, low = fmean(good[case] for case in shared), fmean(poor[case] for case in shared)
            if high <= low:
                yield (
                    f"{summary.judge.name} does not put control/reference ({high:.0%}) above "
                    f"control/{name} ({low:.0%}). Don't trust its ranking."
                )


def _own_model(summary: Summary) -> Iterator[str]:
    judge = (summary.judge.corrects or summary.judge).model
    for tutor in map(summary.participants.tutors.__getitem__, summary.by_tutor):
        if judge and tutor.model.makes_calls and _family(tutor.model.id) == _family(judge.id):
            yield f"{summary.judge.name} is the same model as tutor {tutor.name}, and may favour it."


def _family(model_id: str) -> str:
    """One model may be reached directly or through a router, as `name` or `vendor/name`."""
    return model_id.rpartition("/")[2].removesuffix(":latest").replace(".", "-").casefold()
