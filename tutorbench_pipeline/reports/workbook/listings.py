"""What the long sheets hold: replies, transcripts and questions. DuckDB words their cells."""

from collections.abc import Iterator

from tutorbench_pipeline.reports.case_texts import OWN_CRITERIA
from tutorbench_pipeline.reports.facts import SuiteFacts
from tutorbench_pipeline.reports.sections.figures import in_words
from tutorbench_pipeline.reports.workbook.long_sheets import LongSheet, SheetColumn
from tutorbench_pipeline.warehouse.reader import Reader
from tutorbench_pipeline.warehouse.schema import literal

_TURNS = """from_json({}, '[{{"role": "VARCHAR", "text": "VARCHAR", "call": "VARCHAR"}}]')"""
_SPEAKER = "CASE t.role WHEN 'tool' THEN 'Tool' WHEN 'tutor' THEN 'Tutor' ELSE 'Student' END"
_SAID = "concat(t.call || ' → ', t.text)"
_TAGS = """array_to_string(list_transform(
    map_entries(tags::MAP(VARCHAR, VARCHAR)), lambda it: it.key || ': ' || it.value
), chr(10))"""

_NO_REPLY = """
    CASE WHEN r.status <> 'ok' THEN concat(
        '[No reply: ', r.status, ' (the ' || nullif(r.failed_role, 'tutor') || '''s call)',
        '. ' || r.detail, ']'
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

# A rater of 30 replies in 1,000 gets 30 rows. A reply that nobody has scored gets one.
_LISTED = """
    SELECT * EXCLUDE (is_telling) FROM (
        SELECT c.*, CASE c.status WHEN 'pending' THEN coalesce(is_begun, false)
            WHEN 'absent' THEN kind <> 'human' ELSE true END AS is_telling
        FROM {case_scores} c JOIN judges USING (judge) LEFT JOIN (
            SELECT DISTINCT case_id, tutor, trial, judge, true AS is_begun FROM {scores}
            WHERE lapsed IS NOT NULL OR (status <> 'pending' AND source NOT IN ('rule', 'student'))
        ) USING (case_id, tutor, trial, judge)
    )
    QUALIFY is_telling
        OR row_number() OVER (PARTITION BY case_id, tutor, trial ORDER BY is_telling DESC, judge) = 1"""

# After `--limit`, the floors' replies to the other questions would bury the tutors'.
_ASKED = "case_id IN (SELECT case_id FROM {responses} JOIN tutors USING (tutor) WHERE kind <> 'floor')"

_WHO = (
    # These two stay in view, and must leave room on a phone.
    SheetColumn("Question", "name", 12, "case_id"),
    SheetColumn("Tutor", "name", 14, "tutor"),
    SheetColumn("Trial", "count", 8, "trial"),
)


def _dialogue(column: str) -> str:
    lines = f"list_transform({_TURNS.format(column)}, lambda t: {_SPEAKER} || ': ' || {_SAID})"
    return f"nullif(array_to_string({lines}, chr(10) || chr(10)), '')"


def long_sheets(reader: Reader, suite: SuiteFacts) -> Iterator[LongSheet]:
    yield _replies(reader, suite)
    if n_turns := sum(row["n_turns"] for row in suite.usage):
        yield _transcripts(n_turns)
    yield _questions(reader, suite)


def _replies(reader: Reader, suite: SuiteFacts) -> LongSheet:
    criteria = [row["criterion"] for row in suite.main_criteria]
    reply = f"""concat_ws(chr(10), coalesce({_dialogue("r.transcript")}, r.text), {_NO_REPLY},
        CASE WHEN r.is_truncated THEN '[Cut off at the token limit.]' END)"""
    has_gates = any(row["is_gate"] for row in suite.criteria)
    columns = [
        *_WHO,
        SheetColumn("Judge", "name", 14, "judge"),
        SheetColumn("Student's message", "prose", 36, "student_message"),
        SheetColumn("Reply", "prose", 64, reply),
        SheetColumn("Status", "word", 10, "replace(c.status, '_', ' ')"),
        SheetColumn("Total (%)", "headline", 9, "c.percent"),
        *([SheetColumn("Gates", "word", 9, "c.gate")] if has_gates else []),
        *(
            SheetColumn(in_words(name), "points", 15, f"points_{index}")
            for index, name in enumerate(criteria)
        ),
        SheetColumn("Explanations", "prose", 110, "explanations"),
    ]
    points = "".join(
        f"round(max(if(criterion = {literal(name)}, points, NULL)), 3) AS points_{index}, "
        for index, name in enumerate(criteria)
    )
    query = f"""
        listed AS ({_LISTED.format(case_scores="batch_case_scores", scores="batch_scores")}),
        verdicts AS (
            SELECT case_id, tutor, trial, judge, {points}
                array_to_string(list_transform(
                    list_sort(list((place, {_EXPLANATION})) FILTER (status <> 'no_reply')), lambda it: it[2]
                ), chr(10)) AS explanations
            FROM batch_scores JOIN places USING (criterion) GROUP BY case_id, tutor, trial, judge
        )
        SELECT position, {", ".join(column.sql for column in columns)}
        FROM batch_responses r JOIN batch USING (case_id)
        LEFT JOIN listed c USING (case_id, tutor, trial)
        LEFT JOIN verdicts USING (case_id, tutor, trial, judge)
        WHERE {_ASKED.format(responses="batch_responses")}
        ORDER BY position, tutor, trial, judge"""
    own = {
        it: f"(FROM {it} WHERE suite = {literal(suite.name)})"
        for it in ("responses", "case_scores", "scores")
    }
    [(n_rows,)] = reader.table(
        f"SELECT count(*) FROM {own['responses']} LEFT JOIN ({_LISTED.format(**own)}) "
        f"USING (case_id, tutor, trial) WHERE {_ASKED.format(**own)}"
    )[1]
    return LongSheet("Replies", columns, n_rows, query, n_frozen=2)


def _transcripts(n_turns: int) -> LongSheet:
    """A row can be only about 27 lines tall, so a long dialogue needs a row for each turn."""
    columns = [
        *_WHO,
        SheetColumn("Speaker", "name", 11, _SPEAKER),
        SheetColumn("Message", "prose", 120, _SAID),
    ]
    opening = "[{'role': 'student', 'text': student_message, 'call': NULL}]"
    query = f"""
        dialogues AS (
            SELECT position, case_id, tutor, trial, {opening} || {_TURNS.format("transcript")} AS said
            FROM batch_responses JOIN batch USING (case_id) WHERE transcript IS NOT NULL
        )
        SELECT position, {", ".join(column.sql for column in columns)}
        FROM (SELECT * EXCLUDE (said), unnest(said) AS t, generate_subscripts(said, 1) AS turn FROM dialogues)
        ORDER BY position, tutor, trial, turn"""
    return LongSheet("Transcripts", columns, n_turns, query, n_frozen=2)


def common_task(reader: Reader, suite: SuiteFacts) -> str | None:
    """One that every question has, which would make each row a page tall."""
    rows = reader.rows("SELECT DISTINCT task FROM cases WHERE suite = {} LIMIT 2", suite.name)
    return rows[0]["task"] if len(rows) == 1 else None


def _questions(reader: Reader, suite: SuiteFacts) -> LongSheet:
    columns = [
        _WHO[0],
        SheetColumn("Type", "name", 20, "type"),
        SheetColumn("Category", "name", 24, "category"),
        SheetColumn("Tags", "prose", 24, _TAGS),
        *([] if common_task(reader, suite) else [SheetColumn("Task", "prose", 60, "task")]),
        SheetColumn("Earlier conversation", "prose", 70, _dialogue("history")),
        SheetColumn("Student's message", "prose", 46, "student_message"),
        SheetColumn("Program", "code", 66, "listing"),
        SheetColumn("Images", "prose", 24, "array_to_string(images->>'$[*].name', chr(10))"),
        SheetColumn("Materials", "prose", 70, "materials"),
        SheetColumn("Notes for scorers", "prose", 56, "evaluator_notes"),
        SheetColumn("Its own criteria", "prose", 80, OWN_CRITERIA),
        SheetColumn("Reference reply", "prose", 46, "reference_reply"),
    ]
    cases = f"FROM cases WHERE suite = {literal(suite.name)}"
    [counts] = reader.table(f"SELECT {', '.join(f'count({it.sql})' for it in columns)} {cases}")[1]
    columns = [column for column, count in zip(columns, counts, strict=True) if count] or columns[:1]
    query = f"questions AS (FROM batch) SELECT position, {', '.join(it.sql for it in columns)} FROM questions"
    return LongSheet("Questions", columns, suite.about["n_cases"], query, n_frozen=1)
