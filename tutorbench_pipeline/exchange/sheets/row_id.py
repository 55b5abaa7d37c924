"""A row's ID says what its score is for, so a sheet survives any reordering, and a trip through CSV."""

import re
from dataclasses import dataclass
from enum import StrEnum

from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.suites.rubric import Criterion
from tutorbench_pipeline.tutoring.response import Response

NOT_APPLICABLE = "N/A"

# It starts with a letter and has hyphens, so no spreadsheet takes it for a number or a date.
_FORM = re.compile(r"([bgc])(n?\d+)?-(\w{6})-(\w{12})-(\w{8})(?:-(\w{6})-(\w*))?-(\w{3})")


class Kind(StrEnum):
    BLANK = "b"
    GRADES = "g"
    CORRECTIONS = "c"


@dataclass(frozen=True, slots=True)
class RowId:
    """Made of hashes of the words shown. It names no tutor."""

    kind: Kind
    suite: str
    subject: str
    criterion: str
    judge: str = ""
    shown: str = ""
    """For a correction, the score that the cell held at the export, as `score_key` gives it."""
    sample_seed: int | None = None

    def __str__(self) -> str:
        seed = "" if self.sample_seed is None else str(self.sample_seed).replace("-", "n")
        parts = [self.kind + seed, self.suite, self.subject, self.criterion]
        body = "-".join([*parts, self.judge, self.shown] if self.judge else parts)
        return f"{body}-{short_hash(body)[:3]}"


def parse_row_id(text: str) -> RowId | None:
    """None if it is no ID, or was edited."""
    text = text.strip("' ").lower()
    if not (match := _FORM.fullmatch(text)):
        return None
    seed = int(match[2].replace("n", "-")) if match[2] else None
    row_id = RowId(Kind(match[1]), match[3], match[4], match[5], match[6] or "", match[7] or "", seed)
    return row_id if str(row_id) == text else None


def name_key(name: str) -> str:
    return short_hash(name)[:6]


def subject_keys(case: Case, response: Response | None = None) -> list[str]:
    """For a reply, or on a blank sheet for the question alone. A new sheet has the first."""
    return [short_hash([case.id, words])[:12] for words in (response or case.tutor_view).stored_hashes]


def criterion_key(criterion: Criterion) -> str:
    return criterion.text_hash[:8]


def score_key(score: int | str | None) -> str:
    return "" if score is None else "na" if score == NOT_APPLICABLE else str(score)
