"""Reads a suite's replies a run of cases at a time, since DuckDB holds a whole grouping in memory."""

from collections.abc import Iterator
from typing import Any

from tutorbench_pipeline.reports.facts import SuiteFacts
from tutorbench_pipeline.warehouse.reader import Reader
from tutorbench_pipeline.warehouse.schema import literal

_RESPONSES_PER_BATCH = 1000
# Every batch scans the scores, so without a limit the time would grow with the square of the size.
_MAX_BATCHES = 32

OWN_CRITERIA = """
    nullif(array_to_string(list_transform(
        from_json(own_criteria,
            '[{"id": "VARCHAR", "description": "VARCHAR", "add": "VARCHAR",
            "anchors": "MAP(VARCHAR, VARCHAR)"}]'
        ),
        lambda it: concat_ws(chr(10), it.id || ': ' || it.description, it.add, array_to_string(
            list_transform(map_entries(it.anchors), lambda level: level.key || ': ' || level.value), chr(10)
        ))
    ), chr(10) || chr(10)), '')"""
"""An expression that words the criteria which a case adds or rewords."""


def in_batches(reader: Reader, suite: SuiteFacts, ctes_and_select: str) -> Iterator[tuple[Any, ...]]:
    """The query goes on from `WITH`, and may read `batch` (cases) and `batch_<table>` for three tables."""
    n_cases = suite.about["n_cases"]
    wanted = -(-suite.n_responses * len(suite.judges) // _RESPONSES_PER_BATCH)
    size = max(1, -(-n_cases // min(max(wanted, 1), _MAX_BATCHES)))
    name = literal(suite.name)
    parts = "".join(
        f"batch_{table} AS NOT MATERIALIZED "
        f"(FROM {table} WHERE suite = {name} AND case_id IN (SELECT case_id FROM batch)), "
        for table in ("responses", "scores", "case_scores")
    )
    for first in range(1, n_cases + 1, size):
        batch = f"FROM cases WHERE suite = {name} AND position BETWEEN {first} AND {first + size - 1}"
        query = f"""
            WITH batch AS NOT MATERIALIZED ({batch}), {parts}
            places AS (SELECT criterion, position AS place FROM criteria WHERE suite = {name}),
            {ctes_and_select}"""
        yield from reader.table(query)[1]
