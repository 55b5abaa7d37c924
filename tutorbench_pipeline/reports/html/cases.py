"""Every case with its replies and scores, as JSON that DuckDB builds. `static/case_data.js` reads it."""

import json
from collections.abc import Iterator

from tutorbench_pipeline.reports.case_texts import OWN_CRITERIA, CaseTexts
from tutorbench_pipeline.reports.highlight import highlighted

# Arrays in place of objects, since names repeated for every score would make the file a third larger.
# Lists are sorted so that the page doesn't depend on the order in which rows were published.
_QUERY = f"""
    verdicts AS (
        SELECT case_id, tutor, trial, judge, list_sort(list(json_array(
            place, status, round(points, 3), max_points, explanation, evidence, is_evidence_found::INTEGER,
            judge_points, is_gate_failed::INTEGER, lapsed
        ))) AS scores
        FROM batch_scores JOIN places USING (criterion) WHERE status <> 'no_reply' GROUP BY ALL
    ),
    judged AS (
        SELECT case_id, tutor, trial,
            list_sort(list(json_array(judge, status, round(percent, 2), gate, scores))) AS verdicts
        FROM batch_case_scores LEFT JOIN verdicts USING (case_id, tutor, trial, judge) GROUP BY ALL
    ),
    answered AS (
        SELECT case_id, list_sort(list(json_array(
            tutor, trial, status, text, transcript, detail, failed_role, is_truncated::INTEGER, verdicts
        ))) AS replies
        FROM batch_responses LEFT JOIN judged USING (case_id, tutor, trial) GROUP BY ALL
    )
    SELECT position, encode(json_array(
        case_id, type, category, student_message, history, listing, materials, evaluator_notes,
        {OWN_CRITERIA}, reference_reply, replies, tags, images
    )::VARCHAR), code
    FROM batch LEFT JOIN answered USING (case_id)"""


def case_records(texts: CaseTexts) -> Iterator[bytes]:
    return texts.of("page", _QUERY, lambda row: inert(_with_code(*row)))


def image_urls(texts: CaseTexts) -> bytes:
    """By hash, apart from the cases, so that the page holds each image once."""
    _, rows = texts.reader.table(
        "SELECT hash, data_url FROM images WHERE suite = {} ORDER BY 1", texts.suite.name
    )
    return json.dumps(dict(rows)).encode()


def _with_code(record: bytes, code: str | None) -> bytes:
    if not code:
        return record
    files = [[it["name"], highlighted(it["name"], it["text"])] for it in json.loads(code)]
    return b"%b,%b]" % (record[:-1], json.dumps(files, separators=(",", ":")).encode())


def inert(data: bytes) -> bytes:
    """JSON for a script element. Without `<`, no text can close the element or open a comment in it."""
    # A column of JSON may hold line breaks between its values. Within a text they are escaped.
    return data.replace(b"<", rb"\u003c").replace(b"\n", b" ")
