"""Which cases the page holds, and which of those with their texts, so that it stays small."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tutorbench_pipeline.reports.facts import SuiteFacts
from tutorbench_pipeline.warehouse.directions import LOWER_IS_BETTER
from tutorbench_pipeline.warehouse.reader import Reader
from tutorbench_pipeline.warehouse.schema import literal

MAX_TEXT_BYTES = 12_000_000
"""Over all suites. English takes a little under half as much in the page."""
_MAX_CASES_KEPT_WHOLE = 100
SHARED_COLUMNS = ("listing", "materials", "evaluator_notes", "reference_reply", "task", "drawings")
"""Long texts that many cases may share. The page holds each once."""

# Floors answer every case of a data set, however few a tutor was asked, and would fill the page.
# An image counts thrice, since it does not compress.
_SIZES = f"""
    WITH kept AS MATERIALIZED (
        FROM cases WHERE suite = {{suite}} AND ({{is_small}} OR case_id IN (
            SELECT case_id FROM responses JOIN tutors USING (tutor)
            WHERE suite = {{suite}} AND kind <> 'floor'
        ))
    ),
    shared AS (
        SELECT case_id, hash(text) AS id, strlen(text) AS size FROM (
            SELECT case_id, unnest([{", ".join(f"{it}::VARCHAR" for it in SHARED_COLUMNS)}]) AS text FROM kept
        )
        UNION ALL
        SELECT case_id, hash(hash), 3 * strlen(data_url)
        FROM (SELECT suite, case_id, unnest(images->>'$[*].hash') AS hash FROM kept)
        JOIN images USING (suite, hash)
    ),
    parts AS (
        SELECT case_id, size // count(*) OVER (PARTITION BY id) AS size FROM shared
        UNION ALL SELECT case_id, strlen(concat(student_message, history, own_criteria, code, code)) FROM kept
        UNION ALL SELECT case_id, strlen(concat(coalesce(transcript::VARCHAR, text), detail))
            FROM responses WHERE suite = {{suite}}
        UNION ALL SELECT case_id, coalesce(strlen(explanation), 0) + coalesce(strlen(evidence), 0)
            FROM scores WHERE suite = {{suite}}
    )
    SELECT position, sum(size)::BIGINT FROM parts JOIN kept USING (case_id)
    GROUP BY position ORDER BY position"""

# A case's place in each list that a reader is likely to open. It goes by the best of them.
_MOST_WANTED = f"""
    WITH merits AS MATERIALIZED (
        SELECT case_id, tutor, trial, judge,
            CASE WHEN metrics.kind IN {LOWER_IS_BETTER} THEN -it.value ELSE it.value END AS merit
        FROM case_metrics it JOIN metrics USING (suite, tutor, judge, metric)
        WHERE suite = {{suite}} AND is_headline AND NOT is_floor
    ),
    lists AS (
        SELECT case_id, ['worst', tutor, judge] AS list, merit AS key FROM merits
        UNION ALL SELECT case_id, ['tutors', judge], min(merit) - max(merit) FROM merits
            GROUP BY case_id, judge
        UNION ALL SELECT case_id, ['judges'], min(merit) - max(merit) FROM merits
            GROUP BY case_id, tutor, trial HAVING count(*) > 1
        UNION ALL SELECT case_id, [status, gate, tutor], 0 FROM case_scores
            WHERE suite = {{suite}} AND (gate = 'fail' OR status IN ('absent', 'judge_failed'))
    ),
    places AS (
        SELECT case_id, row_number() OVER (PARTITION BY list ORDER BY key, case_id) AS place FROM lists
    )
    SELECT position FROM cases LEFT JOIN places USING (case_id) WHERE suite = {{suite}}
    GROUP BY position ORDER BY min(place) NULLS LAST, position"""


class Selection(NamedTuple):
    """Positions of cases, in the suite's order."""

    whole: Sequence[int]
    scores_only: Sequence[int]


def text_sizes(reader: Reader, suite: SuiteFacts) -> dict[int, int]:
    """The bytes of text of each case that belongs in the page, by its position."""
    is_small = suite.about["n_cases"] <= _MAX_CASES_KEPT_WHOLE
    return dict(reader.table(_SIZES.format(suite=literal(suite.name), is_small=is_small))[1])


def allowances(needs: Sequence[int]) -> list[int]:
    """Small suites get all that they need, and the large ones share the rest equally."""
    left, ceiling = MAX_TEXT_BYTES, 0
    for n_served, need in enumerate(sorted(needs)):
        ceiling = min(need, left // (len(needs) - n_served))
        left -= ceiling
    return [min(need, ceiling) for need in needs]


def select(reader: Reader, suite: SuiteFacts, sizes: dict[int, int], allowance: int) -> Selection:
    if sum(sizes.values()) <= allowance:
        return Selection(list(sizes), [])
    _, rows = reader.table(_MOST_WANTED.format(suite=literal(suite.name)))
    wanted = [position for [position] in rows if position in sizes]
    n_whole = sum(total <= allowance for total in accumulate(sizes[it] for it in wanted))
    return Selection(sorted(wanted[:n_whole]), sorted(wanted[n_whole:]))
