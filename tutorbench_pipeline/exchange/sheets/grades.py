"""Turns a filled-in sheet into ratings: a person's own, or corrections to a judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tutorbench_pipeline.config.roles import HYBRID_PREFIX
from tutorbench_pipeline.errors import InputError, Problems, counted, unknown
from tutorbench_pipeline.exchange.imported_tutors import import_as_tutor
from tutorbench_pipeline.exchange.importing import ImportResult, checked_name
from tutorbench_pipeline.exchange.sheets.alignment import check_questions, check_replies
from tutorbench_pipeline.exchange.sheets.content import correctable_judges
from tutorbench_pipeline.exchange.sheets.read import Entry, read_entries
from tutorbench_pipeline.exchange.sheets.row_id import (
    NOT_APPLICABLE,
    Kind,
    criterion_key,
    name_key,
    score_key,
    subject_keys,
)
from tutorbench_pipeline.scoring.judge_prompt import judged_criteria
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.scope import Partition
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.ratings import Rating, RatingsHeader
from tutorbench_pipeline.suites.recordings import RecordedReply, RecordingHeader
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response

Subjects = dict[str, list[Response]]
"""By subject key, the responses that have those words."""


@dataclass(frozen=True)
class Grader:
    """What the command line says of a sheet."""

    rater: str | None = None
    note: str = ""
    tutor: str | None = None
    trial: int = 1


@dataclass(frozen=True)
class _Grade:
    entry: Entry
    responses: Sequence[Response]
    criterion: Criterion
    points: int | None

    def ratings(self, *, is_blind: bool, by: str | None = None) -> list[Rating]:
        return [
            Rating(
                case_id=response.case.id,
                reply_hash=response.text_hash,
                criterion=self.criterion.id,
                criterion_hash=self.criterion.text_hash,
                points=self.points,
                explanation=self.entry.comment,
                tutor=response.tutor,
                trial=response.trial,
                is_blind=is_blind,
                by=by,
                sample_seed=self.entry.row_id.sample_seed,
            )
            for response in self.responses
        ]


def read_sheet(study: Study, path: Path, grader: Grader) -> ImportResult:
    problems, imported = Problems(), ImportResult()
    entries = read_entries(path, problems)
    if len({(it.row_id.kind, it.row_id.suite, it.row_id.judge) for it in entries}) > 1:
        raise InputError.at("these rows come from different kinds of sheet. Import each on its own.", path)
    kind, participants = entries[0].row_id.kind, _participants(study, entries[0])
    if grader.tutor and kind != Kind.BLANK:
        raise InputError.at("--tutor is for a blank sheet. This one came with its replies.", path)
    header = _header(participants, entries[0], grader)
    if kind == Kind.BLANK:
        subjects = _blank_subjects(study, participants, entries, grader, imported)
    else:
        subjects = _subjects(study, participants)
        check_replies(entries, subjects)
    grades = _grades(entries, subjects, problems, imported)
    problems.raise_any()
    if kind == Kind.CORRECTIONS:
        ratings = _corrections(participants, header, grades, grader.rater, imported)
    else:
        ratings = [rating for grade in grades for rating in grade.ratings(is_blind=kind == Kind.GRADES)]
    if not grades and not imported.recordings:
        raise InputError.at(
            f"nothing to import. {' '.join(imported.warnings) or 'No score is filled in.'}", path
        )
    if kind == Kind.CORRECTIONS and not ratings:
        imported.warnings.append("No score in this sheet has been changed.")
    imported.add(participants.name, header, ratings)
    if kind != Kind.CORRECTIONS and (blanks := [entry for entry in entries if not entry.score]):
        imported.warnings.append(
            f"{counted(len(blanks), 'score')} left blank, from cell {blanks[0].address}. "
            "A reply gets a total once all its criteria are scored."
        )
    return imported


def _participants(study: Study, entry: Entry) -> Participants:
    for name in study.config.all_suites:
        if name_key(name) == entry.row_id.suite:
            return study.participants(name)
    message = "this workspace lacks the sheet's suite. Import it where it was exported."
    raise InputError.at(message, entry.path)


def _header(participants: Participants, entry: Entry, grader: Grader) -> RatingsHeader:
    if entry.row_id.kind != Kind.CORRECTIONS:
        if not grader.rater:
            raise InputError.at("say who graded this, with --rater NAME.", entry.path)
        return RatingsHeader(rater=checked_name(grader.rater, "--rater"), kind="human", note=grader.note)
    for name in correctable_judges(participants):
        if name_key(name) == entry.row_id.judge:
            rater = checked_name(HYBRID_PREFIX + name, "the corrected judge")
            return RatingsHeader(rater=rater, kind="correction", corrects=name, note=grader.note)
    message = f"the judge that this sheet corrects is no longer in {participants.name}. Restore its name."
    raise InputError.at(message, entry.path)


def _subjects(study: Study, participants: Participants) -> Subjects:
    subjects: Subjects = {}
    for partition in participants.partitions:
        for response in study.results(participants.name).responses(partition):
            if response.status == "ok":
                for key in subject_keys(response.case, response):
                    subjects.setdefault(key, []).append(response)
    return subjects


def _blank_subjects(
    study: Study, participants: Participants, entries: list[Entry], grader: Grader, imported: ImportResult
) -> Subjects:
    """The replies that were pasted in or, if none was, those that the named tutor already has."""
    path = entries[0].path
    if not grader.tutor:
        raise InputError.at("this sheet was blank. Say whose replies it grades, with --tutor NAME.", path)
    cases = {key: case for case in participants.suite.cases for key in subject_keys(case)}
    check_questions(entries, cases)
    pasted: dict[str, str] = {}
    for entry in entries:
        if entry.reply and pasted.setdefault(entry.row_id.subject, entry.reply) != entry.reply:
            raise entry.problem("this question has two different replies. Use one sheet for each tutor.")
    if pasted:
        replies = [
            RecordedReply(case_id=case.id, trial=grader.trial, text=text, case_hash=case.tutor_view.text_hash)
            for key, case in cases.items()
            if (text := pasted.get(key))
        ]
        header = RecordingHeader(source={"imported_from": path.name})
        responses = import_as_tutor(
            study, participants, checked_name(grader.tutor, "--tutor"), header, replies, imported
        )
    elif (partition := Partition(grader.tutor, grader.trial)) in participants.partitions:
        responses = study.results(participants.name).responses(partition)
    else:
        is_known = grader.tutor in participants.tutors
        cause = (
            f"it has no trial {grader.trial}."
            if is_known
            else unknown("tutor", grader.tutor, participants.tutors)
        )
        raise InputError.at(
            f"no reply is pasted in, so --tutor must name one that has replies: {cause}", path
        )
    subjects = {key: [it] for it in responses if it.status == "ok" for key in subject_keys(it.case)}
    unanswered = cases.keys() - subjects.keys()
    for entry in entries:
        if entry.score and entry.row_id.subject in unanswered:
            raise entry.problem("this score has no reply. Paste the reply in, or clear its scores.")
    return subjects


def _grades(
    entries: Sequence[Entry], subjects: Subjects, problems: Problems, imported: ImportResult
) -> list[_Grade]:
    grades: dict[tuple[str, str], _Grade] = {}
    stale: dict[str, list[Entry]] = {}
    for entry in (entry for entry in entries if entry.score):
        row_id, responses = entry.row_id, subjects.get(entry.row_id.subject, [])
        criteria = judged_criteria(responses[0].case) if responses else ()
        criterion = next((it for it in criteria if criterion_key(it) == row_id.criterion), None)
        if criterion is None:
            stale.setdefault("criterion" if responses else "question or the reply", []).append(entry)
            continue
        with problems.collect():
            if entry.label != criterion.id and any(entry.label == other.id for other in criteria):
                raise entry.problem(
                    f"this row shows {entry.label}, and its ID is for {criterion.id}. "
                    "Undo the sort, and move whole rows only."
                )
            grade = _Grade(entry, responses, criterion, entry.points(criterion))
            first = grades.setdefault((row_id.subject, row_id.criterion), grade)
            if first.points != grade.points:
                raise entry.problem(f"{first.entry.address} has the same row ID and another score. Keep one.")
    for cause, left_out in stale.items():
        imported.warnings.append(
            f"Left out {counted(len(left_out), 'score')}, from cell {left_out[0].address}, "
            f"because the {cause} has changed since the export."
        )
    return list(grades.values())


def _corrections(
    participants: Participants,
    header: RatingsHeader,
    grades: Sequence[_Grade],
    by: str | None,
    imported: ImportResult,
) -> list[Rating]:
    """A cell that is as it was exported says nothing, unless it takes back this person's own correction."""
    stored = participants.ratings.get(header.rater)
    ratings, standing = [], []
    for grade in grades:
        it = grade.responses[0]
        subject = (it.case.id, it.stored_hashes, grade.criterion, it.tutor, it.trial)
        earlier = stored.current(*subject) if stored else None
        differs = earlier is not None and earlier.points != grade.points
        is_edited = (
            score_key(NOT_APPLICABLE if grade.points is None else grade.points) != grade.entry.row_id.shown
        )
        if is_edited or grade.entry.comment or (differs and by and earlier and earlier.by == by):
            ratings += grade.ratings(is_blind=False, by=by)
        elif differs:
            standing.append(grade.entry)
    if standing:
        imported.warnings.append(
            f"Kept {counted(len(standing), 'correction')} that this sheet does not show, from cell "
            f"{standing[0].address}. To take one back, add a comment there."
        )
    return ratings
