"""Every case with its replies and scores, as JSON that DuckDB builds. `static/case_data.js` reads it."""

from collections.abc import Iterator

from tutorbench_pipeline.reports.batches import OWN_CRITERIA, in_batches
from tutorbench_pipeline.reports.facts import SuiteFacts
from tutorbench_pipeline.warehouse.reader import Reader

# Arrays in place of objects, since names repeated for every score would make the file a third larger.
_QUERY = f"""
    verdicts AS (
        SELECT case_id, tutor, trial, judge, list(json_array(
            place, status, round(points, 3), max_points, explanation, evidence, is_evidence_found::INTEGER,
            judge_points, is_gate_failed::INTEGER, lapsed
        )) AS scores
        FROM batch_scores JOIN places USING (criterion) WHERE status <> 'no_reply' GROUP BY ALL
    ),
    judged AS (
        SELECT case_id, tutor, trial,
            list(json_array(judge, status, round(percent, 2), gate, scores)) AS verdicts
        FROM batch_case_scores LEFT JOIN verdicts USING (case_id, tutor, trial, judge) GROUP BY ALL
    ),
    answered AS (
        SELECT case_id, list(json_array(
            tutor, trial, status, text, transcript, detail, failed_role, is_truncated::INTEGER, verdicts
        )) AS replies
        FROM batch_responses LEFT JOIN judged USING (case_id, tutor, trial) GROUP BY ALL
    )
    SELECT encode(json_array(
        case_id, type, category, student_message, history, listing, materials, evaluator_notes,
        {OWN_CRITERIA}, reference_reply, replies
    )::VARCHAR)
    FROM batch LEFT JOIN answered USING (case_id) ORDER BY position"""


def case_records(reader: Reader, suite: SuiteFacts) -> Iterator[bytes]:
    return (record for (record,) in in_batches(reader, suite, _QUERY))
