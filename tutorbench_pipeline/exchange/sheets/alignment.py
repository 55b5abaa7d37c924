"""Notices a sort that moved some columns and left the questions and replies behind.

A spreadsheet won't sort the workbook's merged cells, so a grader may sort the other columns alone.
Each row then stands beside the wrong reply, and a score typed there would go to another.
"""

from collections.abc import Mapping, Sequence

from tutorbench_pipeline.errors import InputError
from tutorbench_pipeline.exchange.sheets.content import QUESTION, REPEATED, REPLY, Block, plain
from tutorbench_pipeline.exchange.sheets.read import Entry
from tutorbench_pipeline.exchange.sheets.row_id import Kind
from tutorbench_pipeline.files.grid import as_heading
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.tutoring.response import Response


def check_questions(entries: Sequence[Entry], cases: Mapping[str, Case]) -> None:
    """`cases` is by subject key."""
    for entry in entries:
        case = cases.get(entry.row_id.subject)
        if case and entry.case_id not in (None, case.id):
            raise _misplaced(entry, "question")


def check_replies(entries: Sequence[Entry], subjects: Mapping[str, Sequence[Response]]) -> None:
    """Only another row's reply counts as wrong, since a grader may mark up a reply's cell."""
    keys = {entry.row_id.subject for entry in entries} & subjects.keys()
    responses = {key: subjects[key][0] for key in keys}
    check_questions(entries, {key: response.case for key, response in responses.items()})
    # Letters and digits alone survive every spreadsheet's quoting and line endings.
    words = {key: as_heading(plain(Block(it.case, it.turns, ()).reply())) for key, it in responses.items()}
    known = set(words.values()) - {""}
    for entry in entries:
        shown = as_heading(entry.reply.removeprefix(REPEATED))
        if shown in known and shown != words.get(entry.row_id.subject, shown):
            raise _misplaced(entry, "reply")


def _misplaced(entry: Entry, what: str) -> InputError:
    message = f"this row's ID is not for the {what} beside it. Undo the sort, and move whole rows only."
    if entry.row_id.kind != Kind.BLANK:
        message += f' If you scored before you sorted, delete the columns "{QUESTION}" and "{REPLY}" instead.'
    return entry.problem(message)
