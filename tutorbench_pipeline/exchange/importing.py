"""Stores what an import has read: all of it, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tutorbench_pipeline.config.roles import HYBRID_PREFIX, RULES
from tutorbench_pipeline.config.schema import check_name
from tutorbench_pipeline.errors import InputError, Problems, counted, unknown
from tutorbench_pipeline.ledger import Enrolment
from tutorbench_pipeline.study.participants import Participants
from tutorbench_pipeline.study.study import Study
from tutorbench_pipeline.suites.ratings import Rating, RatingsHeader, save_ratings
from tutorbench_pipeline.suites.recordings import Recording, save_recording

IMPORTED_PREFIX = "imported-"
"""Put before a tutor's or judge's name that means someone else in this workspace."""


@dataclass
class ImportResult:
    """What was read, not yet stored."""

    ratings: dict[tuple[str, RatingsHeader], list[Rating]] = field(default_factory=dict)
    """By suite and header."""
    recordings: list[tuple[str, Recording]] = field(default_factory=list)
    """Each with its suite."""
    enrolments: list[Enrolment] = field(default_factory=list)
    """Tutors to show, though `models.yaml` doesn't list them."""
    warnings: list[str] = field(default_factory=list)

    def add(self, suite: str, header: RatingsHeader, ratings: Sequence[Rating]) -> None:
        self.ratings.setdefault((suite, header), []).extend(ratings)


@dataclass
class ImportSummary:
    suites: list[str]
    unshown: list[str]
    """Suites that no run has put in the warehouse."""
    warnings: list[str]
    enrolments: list[Enrolment]
    scores: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By rater, how many were read and how many were new."""
    replies: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The same by recording."""


def participants_in(study: Study, suite: str) -> Participants:
    if suite not in study.config.all_suites:
        raise InputError.at(f"this workspace has an {unknown('suite', suite, study.config.all_suites)}")
    return study.participants(suite)


def checked_name(name: str, flag: str) -> str:
    try:
        return check_name(name)
    except ValueError as error:
        raise InputError.at(f"{flag}: {error}.") from None


def name_problem(study: Study, participants: Participants, header: RatingsHeader) -> str | None:
    """Why scores under this name would be hidden by, or mixed with, someone else's."""
    name = header.rater
    judge = ({judge.name: judge for judge in study.config.judges} | participants.scorers).get(name)
    stored = participants.ratings.get(name)
    if header.kind != "correction" and (name == RULES or name.startswith(HYBRID_PREFIX)):
        return "is a reserved name"
    if judge and judge.model:
        return f"is the model judge {judge.model}"
    if judge and judge.members:
        return "is a panel in models.yaml"
    if any(own.header.rater == name for own in participants.suite.ratings):
        return f"holds the labels that come with {participants.name}"
    if stored and stored.header.kind != header.kind:
        return f"already holds {stored.header.kind} ratings"
    if judge and judge.kind == "external" and header.kind != "external":
        return "is an external judge in models.yaml"
    return None


def check_rater(study: Study, participants: Participants, header: RatingsHeader) -> None:
    if problem := name_problem(study, participants, header):
        raise InputError.at(f'"{header.rater}" {problem}. Choose another name.')


def store_import(study: Study, imported: ImportResult) -> ImportSummary:
    suites = list(dict.fromkeys(suite for suite, _ in [*imported.ratings, *imported.recordings]))
    # Publishing follows, and would fail on a broken workspace after the files were written.
    study.all_participants([*study.shown_suites, *suites])
    problems = Problems()
    for suite, header in imported.ratings:
        with problems.collect():
            check_rater(study, study.participants(suite), header)
    problems.raise_any()
    shown = {*study.shown_suites, *(enrolment.suite for enrolment in imported.enrolments)}
    summary = ImportSummary(
        suites, [name for name in suites if name not in shown], list(imported.warnings), imported.enrolments
    )
    for suite, recording in imported.recordings:
        n_new = save_recording(study.workspace, suite, recording)
        _count(summary.replies, recording.name, len(recording.replies), n_new)
    study.ledger.records.enrol(imported.enrolments)
    for (suite, header), ratings in imported.ratings.items():
        _count(
            summary.scores, header.rater, len(ratings), save_ratings(study.workspace, suite, header, ratings)
        )
        if n_stale := _count_reworded(study.participants(suite), ratings):
            summary.warnings.append(
                f"{header.rater}: the criterion or question has changed since the export for "
                f"{counted(n_stale, 'score')}. Those are kept, and count only if it changes back."
            )
    return summary


def _count(counts: dict[str, tuple[int, int]], name: str, n_read: int, n_new: int) -> None:
    read_before, new_before = counts.get(name, (0, 0))
    counts[name] = (read_before + n_read, new_before + n_new)


def _count_reworded(participants: Participants, ratings: Sequence[Rating]) -> int:
    cases = [
        participants.suite.by_id[name]
        for name in {it.case_id for it in ratings} & participants.suite.by_id.keys()
    ]
    current = {(case.id, criterion.text_hash) for case in cases for criterion in case.scorer_view.criteria}
    return sum((rating.case_id, rating.criterion_hash) not in current for rating in ratings)
