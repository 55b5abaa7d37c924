"""A suite's cases with their replies and scores, as JSON that DuckDB builds. `static/data.js` reads it."""

import heapq
import json
from collections.abc import Iterator

from tutorbench_pipeline.reports.case_texts import OWN_CRITERIA, CaseTexts
from tutorbench_pipeline.reports.highlight import highlighted
from tutorbench_pipeline.reports.html.selection import SHARED_COLUMNS, Selection
from tutorbench_pipeline.warehouse.schema import literal


def _hash_of(column: str) -> str:
    return f"left(md5({column}::VARCHAR), 16)"


# Arrays in place of objects, since names repeated for every score would make the file a third larger.
# Lists are sorted so that the page doesn't depend on the order in which rows were published.
_QUERY = """
    verdicts AS (
        SELECT case_id, tutor, trial, judge, list_sort(list(json_array(
            place, CASE status WHEN 'scored' THEN '' ELSE status END, round(points, 3), min_points,
            max_points, coalesce(is_gate_failed::INTEGER, 0), coalesce(is_unparsed::INTEGER, 0) {score}
        ))) AS scores
        FROM batch_scores JOIN places USING (criterion) GROUP BY ALL
    ),
    measured AS (
        SELECT case_id, tutor, trial, judge, list_sort(list(json_array(metric, round(value, 2)))) AS metrics
        FROM batch_case_metrics GROUP BY ALL
    ),
    judged AS (
        SELECT case_id, tutor, trial,
            list_sort(list(json_array(judge, status, round(percent, 2), gate, scores, metrics))) AS verdicts
        FROM batch_case_scores
        LEFT JOIN verdicts USING (case_id, tutor, trial, judge)
        LEFT JOIN measured USING (case_id, tutor, trial, judge)
        GROUP BY ALL
    ),
    answered AS (
        SELECT case_id, list_sort(list(json_array(
            tutor, trial, status, is_truncated::INTEGER, verdicts {reply}
        ))) AS replies
        FROM batch_responses LEFT JOIN judged USING (case_id, tutor, trial) GROUP BY ALL
    )
    SELECT position, encode(json_array(case_id, type, category, tags, {case})::VARCHAR), {code}
    FROM batch LEFT JOIN answered USING (case_id)"""

_SCORES_ONLY = _QUERY.format(
    score="", reply="", case="left(student_message, 40) || '…', replies", code="NULL"
)
# A cap's explanation already says what the judge gave, and a transcript ends with the reply's text.
_WHOLE = _QUERY.format(
    score=""", explanation, evidence, is_evidence_found::INTEGER,
        CASE WHEN source <> 'cap' THEN judge_points END, lapsed, expected_label, predicted_label""",
    reply=", CASE WHEN transcript IS NULL THEN text END, transcript, detail, failed_role",
    case=f"""student_message, replies, history, {OWN_CRITERIA}, images,
        json_array({", ".join(map(_hash_of, SHARED_COLUMNS))})""",
    code="code",
)

# Sorted by text, so that like texts are neighbours and compress well.
_SHARED = f"""
    WITH kept AS (FROM cases WHERE suite = {{suite}} AND position IN ({{positions}}))
    SELECT encode(json_array(hash, text)::VARCHAR) FROM (
        SELECT DISTINCT {_hash_of("text")} AS hash, text
        FROM (SELECT unnest([{", ".join(f"{it}::VARCHAR" for it in SHARED_COLUMNS)}]) AS text FROM kept)
        WHERE text IS NOT NULL
        UNION ALL
        SELECT hash, data_url FROM images
        WHERE suite = {{suite}} AND hash IN (SELECT unnest(images->>'$[*].hash') FROM kept)
    ) ORDER BY text, hash"""


def case_records(texts: CaseTexts, selection: Selection) -> Iterator[bytes]:
    listings = {"page": (_WHOLE, selection.whole), "page-scores": (_SCORES_ONLY, selection.scores_only)}
    numbered = [
        zip(
            positions, texts.of(name, query, lambda row: inert(_with_code(*row)), only=positions), strict=True
        )
        for name, (query, positions) in listings.items()
        if positions
    ]
    return (record for _, record in heapq.merge(*numbered))


def shared_texts(texts: CaseTexts, selection: Selection) -> Iterator[bytes]:
    """Pairs of a hash and a text or an image, apart from the cases so that the page holds each once."""
    positions = ", ".join(map(str, selection.whole)) or "NULL"
    _, rows = texts.reader.table(_SHARED.format(suite=literal(texts.suite.name), positions=positions))
    return (inert(pair) for [pair] in rows)


def _with_code(record: bytes, code: str | None) -> bytes:
    if not code:
        return record
    files = [[it["name"], highlighted(it["name"], it["text"])] for it in json.loads(code)]
    return b"%b,%b]" % (record[:-1], json.dumps(files, separators=(",", ":")).encode())


def inert(data: bytes) -> bytes:
    """JSON for a script element. Without `<`, no text can close the element or open a comment in it."""
    # A column of JSON may hold line breaks between its values. Within a text they are escaped.
    return data.replace(b"<", rb"\u003c").replace(b"\n", b" ")
