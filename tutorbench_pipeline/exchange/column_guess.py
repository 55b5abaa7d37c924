"""Guesses which column of a table fills which field of a case, for a person to confirm."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.files import images
from tutorbench_pipeline.files.grid import GridRow, read_grid
from tutorbench_pipeline.files.model import keyword
from tutorbench_pipeline.files.tables import JSON_SUFFIXES, MOST_TITLE_ROWS, Row, read_rows
from tutorbench_pipeline.files.text import tidy
from tutorbench_pipeline.suites.formats.fields import FIELDS, NOTE, PREFIXES, TAG
from tutorbench_pipeline.suites.questions import CASE_ID

_UNUSED, _QUESTION = "", "question"
_LONGEST_HEADING = 80
_YES_OR_NO = re.compile("y|n|yes|no|true|false", re.I)
_STUDENT = r"(student|pupil|learner|kid|child)s?( s)?"
_FIXED = r"(correct|right|model|fixed|working|reference|expected|sample|teacher s?)"

# The first that is found in a heading decides, so what tutors must not see is tried before what they may.
_HEADINGS = {
    _UNUSED: rf"e ?mail|timestamp|date|^(first |last |full |user ?|{_STUDENT} )?name$"
    rf"|^{_STUDENT}( id| number| no)?$",
    "id": r"^(question |case |item |row |q )?(id|#|no|nr|number)$",
    "images": r"screen ?shots?|images?|pictures?|photos?",
    "criteria": r"criteri(a|on)|rubric|checklist|(key|expected|main) points|look fors?|(should|must) \w+",
    "reference_reply": r"(ideal|good|model|reference|teacher s?|tutor s?|example) ?(reply|response|hint)",
    NOTE: rf"(?<!student )(?<!student s )solutions?|{_FIXED} ?(code|program|answer|output)|^answers?$"
    r"|answer key|notes?|bugs?|fix|misconceptions?|mistakes?|wrong|diagnosis|feedback",
    "code": rf"code|program|script|snippet|^(python|java)$|submission|{_STUDENT} solution",
    "student_message": rf"{_STUDENT} (\w+ )?(message|question|says?|said|asks?|asked|wrote|answer|work)s?"
    r"|^message$|query|help|stuck",
    "problem": r"problem|task|assignment|exercise|homework|instructions|prompt",
    TAG: r"topic|concept|skill|grade|year|level|difficulty|unit|week|chapter|lesson|subject|language|class",
    _QUESTION: r"questions?",
}


def read_table(path: Path) -> list[Row]:
    """Its header is the row with the most headings that are known, and then the most headings."""
    if path.suffix.lower() in JSON_SUFFIXES:
        return read_rows(path)

    def likeness(row: GridRow) -> tuple[int, int]:
        names = _headings(row) if row.number <= MOST_TITLE_ROWS else []
        return sum(_field_for(name) is not None for name in names), len(names)

    grid = read_grid(path, lambda row: likeness(row)[1] > 1) or read_grid(path, lambda _: True)
    return read_rows(path, _headings(max(grid, key=likeness))) if grid else []


def guess_columns(rows: Sequence[Row], given: Mapping[str, str]) -> dict[str, str]:
    """Each field's column. A column that is not understood is left out, so that no model is sent it."""
    columns = dict(given)
    for heading in headings_of(rows):
        cells = [str(row.values.get(heading) or "") for row in rows]
        field = _fitting(_field_for(heading), heading, cells)
        if field and heading not in given.values():
            columns.setdefault(field, heading)
    # "Question" is the student's own, unless another column is, and then it is what they were set.
    if "conversation" not in columns:
        for stand_in in (_QUESTION, "problem"):
            if "student_message" not in columns and stand_in in columns:
                columns["student_message"] = columns.pop(stand_in)
    if question := columns.pop(_QUESTION, None):
        columns.setdefault("problem", question)
    if not columns.keys() & {"student_message", "conversation"}:
        raise InputError.at(
            "no column looks like the student's message. Name it, as in --column student_message=HEADING. "
            f"The headings are: {', '.join(headings_of(rows))}.",
            rows[0].path,
        )
    return columns


def headings_of(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(heading for row in rows for heading in row.values))


def _headings(row: GridRow) -> list[str]:
    return [name for cell in row.cells if 0 < len(name := tidy(cell)) <= _LONGEST_HEADING]


def _field_for(heading: str) -> str | None:
    if heading.startswith(PREFIXES) or (keyword(heading) in FIELDS and keyword(heading) != "answer"):
        return heading if heading.startswith(PREFIXES) else keyword(heading)
    words = " ".join(re.findall(r"[^\W_]+|#", heading.casefold()))
    return next(
        (field for field, sign in _HEADINGS.items() if re.search(rf"(?<!\w)({sign})(?!\w)", words)), None
    )


def _fitting(field: str | None, heading: str, cells: Sequence[str]) -> str | None:
    """What the heading suggests, as the cells bear it out."""
    filled = list(filter(None, cells))
    if 2 * sum(cell.lower().endswith(images.SUFFIXES) for cell in filled) > len(filled):
        return "images"
    # Such as "Needs help?" and "Code runs?".
    if filled and field != TAG and all(map(_YES_OR_NO.fullmatch, filled)):
        return None
    if field == "id":
        is_id = len({cell.casefold() for cell in filled}) == len(filled) and all(
            map(CASE_ID.fullmatch, filled)
        )
        return field if is_id else None
    if field in (NOTE, TAG):
        name = "_".join(re.findall(r"\w+", heading.lower()))
        return field + name if filled else None
    return field if filled or field == "images" else None
