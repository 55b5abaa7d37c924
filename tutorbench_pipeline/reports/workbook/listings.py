"""The long sheets: replies, transcripts and questions. DuckDB words their cells, and rows are streamed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tutorbench_pipeline.reports.batches import in_batches
from tutorbench_pipeline.reports.facts import SuiteFacts
from tutorbench_pipeline.reports.sections.figures import in_words
from tutorbench_pipeline.reports.workbook.cells import new_sheet, put
from tutorbench_pipeline.reports.workbook.styles import Styles
from tutorbench_pipeline.warehouse.reader import Reader
from tutorbench_pipeline.warehouse.schema import literal

_LAST_ROW = 1_048_575


class _Column(NamedTuple):
    title: str
    style: str
    width: int
    sql: str


_TURNS = """from_json({}, '[{{"role": "VARCHAR", "text": "VARCHAR", "call": "VARCHAR"}}]')"""
_SPEAKER = "CASE t.role WHEN 'tool' THEN 'Tool' WHEN 'tutor' THEN 'Tutor' ELSE 'Student' END"
_SAID = "concat(t.call || ' → ', t.text)"

_NO_REPLY = """
    CASE WHEN r.status <> 'ok' THEN concat(
        '[No reply: ', r.status, ' (the ' || nullif(r.failed_role, 'tutor') || '''s call)', '. ' || r.detail, ']'
    ) END"""
_OUTCOME = """
    CASE WHEN status <> 'scored' THEN replace(status, '_', ' ')
        WHEN is_gate THEN if(is_gate_failed, 'gate failed', 'gate passed')
        ELSE printf('%g/%g', round(points, 3), max_points) END"""
_EXPLANATION = f"""
    concat(
        criterion, ' (', {_OUTCOME}, CASE WHEN judge_points <> points
            THEN printf('; the judge gave %g', judge_points) END, ')', ': ' || explanation,
        ' “' || evidence || '”', CASE WHEN NOT is_evidence_found THEN ' [quote not in the reply]' END,
        ' [an earlier rating lapsed: ' || lapsed || ']'
    )"""

_WHO = (
    _Column("Question", "name", 14, "case_id"),
    _Column("Tutor", "name", 20, "tutor"),
    _Column("Trial", "count", 8, "trial"),
)


def _dialogue(column: str) -> str:
    lines = f"list_transform({_TURNS.format(column)}, lambda t: {_SPEAKER} || ': ' || {_SAID})"
    return f"nullif(array_to_string({lines}, chr(10) || chr(10)), '')"


def write_replies(book: Any, styles: Styles, reader: Reader, suite: SuiteFacts) -> None:
    criteria = [row["criterion"] for row in suite.main_criteria]
    reply = f"""concat_ws(chr(10), coalesce({_dialogue("r.transcript")}, r.text), {_NO_REPLY},
        CASE WHEN r.is_truncated THEN '[Cut off at the token limit.]' END)"""
    has_gates = any(row["is_gate"] for row in suite.criteria)
    columns = [
        *_WHO,
        _Column("Judge", "name", 14, "judge"),
        _Column("Student's message", "prose", 36, "student_message"),
        _Column("Reply", "prose", 64, reply),
        _Column("Status", "word", 10, "replace(c.status, '_', ' ')"),
        _Column("Total (%)", "headline", 9, "c.percent"),
        *([_Column("Gates", "word", 9, "c.gate")] if has_gates else []),
        *(_Column(in_words(name), "points", 13, f"points_{index}") for index, name in enumerate(criteria)),
        _Column("Explanations", "prose", 110, "explanations"),
    ]
    points = "".join(
        f"round(max(if(criterion = {literal(name)}, points, NULL)), 3) AS points_{index}, "
        for index, name in enumerate(criteria)
    )
    query = f"""
        verdicts AS (
            SELECT case_id, tutor, trial, judge, {points}
                array_to_string(list_transform(
                    list_sort(list((place, {_EXPLANATION})) FILTER (status <> 'no_reply')), lambda it: it[2]
                ), chr(10)) AS explanations
            FROM batch_scores JOIN places USING (criterion) GROUP BY case_id, tutor, trial, judge
        )
        SELECT {", ".join(column.sql for column in columns)}
        FROM batch_responses r JOIN batch USING (case_id)
        LEFT JOIN batch_case_scores c USING (case_id, tutor, trial)
        LEFT JOIN verdicts USING (case_id, tutor, trial, judge)
        ORDER BY position, tutor, trial, judge"""
    _write(new_sheet(book, "Replies"), styles, columns, in_batches(reader, suite, query), frozen=2)


def write_transcripts(book: Any, styles: Styles, reader: Reader, suite: SuiteFacts) -> None:
    """A row can be only about 27 lines tall, so a long dialogue needs a row for each turn."""
    if not any(row["n_dialogues"] for row in suite.usage):
        return
    columns = [*_WHO, _Column("Speaker", "name", 11, _SPEAKER), _Column("Message", "prose", 120, _SAID)]
    opening = "[{'role': 'student', 'text': student_message, 'call': NULL}]"
    query = f"""
        dialogues AS (
            SELECT position, case_id, tutor, trial, {opening} || {_TURNS.format("transcript")} AS said
            FROM batch_responses JOIN batch USING (case_id) WHERE transcript IS NOT NULL
        )
        SELECT {", ".join(column.sql for column in columns)}
        FROM (SELECT * EXCLUDE (said), unnest(said) AS t, generate_subscripts(said, 1) AS turn FROM dialogues)
        ORDER BY position, tutor, trial, turn"""
    _write(new_sheet(book, "Transcripts"), styles, columns, in_batches(reader, suite, query), frozen=2)


def write_questions(book: Any, styles: Styles, reader: Reader, suite: SuiteFacts) -> None:
    columns = [
        _WHO[0],
        _Column("Type", "name", 20, "type"),
        _Column("Category", "name", 24, "category"),
        _Column("Earlier conversation", "prose", 70, _dialogue("history")),
        _Column("Student's message", "prose", 46, "student_message"),
        _Column("Program", "code", 66, "listing"),
        _Column("Materials", "prose", 70, "materials"),
        _Column("Notes for scorers", "prose", 56, "evaluator_notes"),
        _Column("Reference reply", "prose", 46, "reference_reply"),
    ]
    cases = f"FROM cases WHERE suite = {literal(suite.name)}"
    [counts] = reader.table(f"SELECT {', '.join(f'count({it.sql})' for it in columns)} {cases}")[1]
    columns = [column for column, count in zip(columns, counts, strict=True) if count]
    query = f"SELECT {', '.join(column.sql for column in columns)} {cases} ORDER BY position"
    _write(new_sheet(book, "Questions"), styles, columns, _streamed(reader, query), frozen=1)


def _streamed(reader: Reader, query: str) -> Iterator[tuple[Any, ...]]:
    result = reader.connection.execute(query)
    while rows := result.fetchmany(1000):
        yield from rows


def _write(
    sheet: Any, styles: Styles, columns: Sequence[_Column], rows: Iterable[Sequence[Any]], frozen: int
) -> None:
    formats = [styles[column.style] for column in columns]
    for index, column in enumerate(columns):
        sheet.set_column(index, index, column.width)
        put(sheet, 0, index, column.title, styles.header(column.style))
    sheet.set_row(0, 48 if any(len(column.title) > column.width for column in columns) else 32)
    row = 0
    for row, values in enumerate(rows, start=1):
        if row == _LAST_ROW:
            put(sheet, row, 0, "A sheet holds no more rows. The rest are in the warehouse.", styles["notice"])
            break
        for index, value in enumerate(values):
            put(sheet, row, index, value, formats[index])
    sheet.autofilter(0, 0, row, len(columns) - 1)
    sheet.freeze_panes(1, frozen)
    sheet.repeat_rows(0)
