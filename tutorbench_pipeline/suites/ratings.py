"""Scores given outside the pipeline: `data_sources/ratings/<rater>/<suite>.jsonl`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from pydantic import model_validator

from tutorbench_pipeline.config.schema import Name
from tutorbench_pipeline.errors import InputError, Problems
from tutorbench_pipeline.files.model import FileModel, FormatVersion
from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.case import Turn
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.suites.stored import append_stored, import_lock, read_stored, replace_header
from tutorbench_pipeline.workspace import Workspace


def reply_hash(question_hash: str, turns: Iterable[Turn]) -> str:
    """Names a reply by its question and its words, whichever tutor gave it."""
    return short_hash([question_hash, [turn.record() for turn in turns]])


class RatingsHeader(FileModel):
    format_version: FormatVersion = 1
    rater: Name
    """The judge that these scores are filed under. For corrections, `hybrid-<judge>`."""
    kind: Literal["external", "human", "correction"]
    """`external`: a model that judged through packets. `human`: a person. `correction`: edits of a judge."""
    corrects: str | None = None
    """The judge that was corrected."""
    note: str = ""
    """Shown beside this rater's results."""

    @model_validator(mode="after")
    def _names_its_judge(self) -> "RatingsHeader":
        if (self.kind == "correction") != bool(self.corrects):
            raise ValueError("`corrects` goes with `kind: correction`")
        return self


class Rating(FileModel):
    case_id: str
    reply_hash: str
    criterion: str
    criterion_hash: str
    points: int | None
    """Null for "not applicable"."""
    explanation: str = ""
    evidence: str = ""
    tutor: str | None = None
    trial: int | None = None
    is_blind: bool = True
    """False if the rater could see who wrote the reply or what a judge gave it."""
    by: str | None = None
    """Who made a correction."""
    sample_seed: int | None = None
    """The seed of the sheet that it was given on, if that drew from the whole suite at random."""
    tuning_hash: str | None = None
    """Of the prompt, guidance and examples of its own that an external judge's packet held."""


@dataclass(frozen=True)
class RatingSet:
    header: RatingsHeader
    ratings: Sequence[Rating]

    @cached_property
    def _by_criterion(self) -> dict[tuple[str, str], list[Rating]]:
        index: dict[tuple[str, str], list[Rating]] = {}
        for rating in self.ratings:
            index.setdefault((rating.case_id, rating.criterion), []).append(rating)
        return index

    @cached_property
    def content_hash(self) -> str:
        # Ledgers hold this hash from before ratings had a `tuning_hash`.
        rows = [it.model_dump(exclude=None if it.tuning_hash else {"tuning_hash"}) for it in self.ratings]
        return short_hash([self.header.model_dump(), rows])

    @cached_property
    def _by_tuning(self) -> dict[str, "RatingSet"]:
        groups: dict[str, list[Rating]] = {}
        for rating in self.ratings:
            groups.setdefault(rating.tuning_hash or "", []).append(rating)
        return {key: RatingSet(self.header, it) if len(groups) > 1 else self for key, it in groups.items()}

    def given_under(self, tuning_hash: str) -> "RatingSet":
        return self._by_tuning.get(tuning_hash) or RatingSet(self.header, ())

    def current(
        self, case_id: str, reply_hashes: Sequence[str], criterion: Criterion, tutor: str, trial: int
    ) -> Rating | None:
        """The newest rating of these words under this wording; one made for another response comes last."""
        matches = [
            rating
            for rating in self._by_criterion.get((case_id, criterion.id), ())
            if rating.reply_hash in reply_hashes and rating.criterion_hash == criterion.text_hash
        ]
        own = [rating for rating in matches if (rating.tutor, rating.trial) in ((tutor, trial), (None, None))]
        return (own or matches)[-1] if matches else None

    def why_lapsed(
        self, case_id: str, reply_hashes: Sequence[str], criterion: Criterion, tutor: str, trial: int
    ) -> str | None:
        """What changed since this response was rated, where `current` finds nothing."""
        for rating in reversed(self._by_criterion.get((case_id, criterion.id), ())):
            if rating.reply_hash in reply_hashes:
                return "the criterion was reworded"
            if (rating.tutor, rating.trial) == (tutor, trial):
                return "the question or the reply changed"
        return None


def ratings_file(workspace: Workspace, rater: str, suite: str) -> Path:
    return workspace.ratings_dir / quote(rater, safe="@+") / f"{suite}.jsonl"


def read_ratings(workspace: Workspace, suite: str) -> list[RatingSet]:
    problems = Problems()
    found: dict[str, RatingSet] = {}
    for folder in visible_entries(workspace.ratings_dir):
        path = folder / f"{suite}.jsonl"
        if path.exists():
            with problems.collect():
                ratings = RatingSet(*read_stored(path, RatingsHeader, Rating))
                if found.setdefault(ratings.header.rater, ratings) is not ratings:
                    problems.add(
                        f'another folder also holds rater "{ratings.header.rater}". Keep one.', path, 1
                    )
    problems.raise_any()
    return list(found.values())


def save_ratings(workspace: Workspace, suite: str, header: RatingsHeader, ratings: Sequence[Rating]) -> int:
    """Adds the ratings that differ from what is stored, and says how many."""
    with import_lock(workspace):
        path = ratings_file(workspace, header.rater, suite)
        latest = {}
        if path.exists():
            stored_header, stored = read_stored(path, RatingsHeader, Rating)
            if stored_header.kind != header.kind:
                message = f'"{header.rater}" already holds {stored_header.kind} ratings. Choose another name.'
                raise InputError.at(message, path)
            latest = {_subject(rating): rating for rating in stored}
            if header.note not in ("", stored_header.note):
                replace_header(path, header)
        new = [rating for rating in ratings if latest.get(_subject(rating)) != rating]
        if new:
            append_stored(path, header, new)
    return len(new)


def _subject(rating: Rating) -> tuple[object, ...]:
    told = rating.criterion_hash, rating.tuning_hash
    return rating.case_id, rating.reply_hash, told, rating.tutor, rating.trial
