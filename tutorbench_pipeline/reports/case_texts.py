"""The long parts of the reports, case by case. A case whose rows are unchanged is copied from a cache."""

import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.reports.facts import SuiteFacts
from tutorbench_pipeline.warehouse.reader import Reader
from tutorbench_pipeline.warehouse.schema import literal
from tutorbench_pipeline.workspace import code_hash

Render = Callable[[Sequence[Any]], bytes]
"""Turns a row into text that holds no line break."""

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

# DuckDB holds a whole grouping in memory, so cases are read a batch at a time.
_RESPONSES_PER_BATCH = 300
# Every batch scans the scores, so without a limit the time would grow with the square of the size.
_MAX_BATCHES = 32

_CASE_HASHES = """
    WITH parts AS (
        SELECT case_id, hash(it) AS part FROM (SELECT * EXCLUDE (position) FROM cases WHERE suite = {0}) it
        UNION ALL SELECT case_id, hash(it) FROM responses it WHERE suite = {0}
        UNION ALL SELECT case_id, hash(it) FROM scores it WHERE suite = {0}
        UNION ALL SELECT case_id, hash(it) FROM case_scores it WHERE suite = {0}
        UNION ALL SELECT case_id, hash(it) FROM case_metrics it WHERE suite = {0}
    )
    SELECT position, encode(sum(hash(part))::VARCHAR)
    FROM parts JOIN (SELECT case_id, position FROM cases WHERE suite = {0}) USING (case_id)
    GROUP BY position ORDER BY position"""


class CaseTexts:
    """Each listing of a suite has a cache file, with a line for each case: a checksum, its hash, its text."""

    def __init__(self, reader: Reader, suite: SuiteFacts, folder: Path) -> None:
        self.reader = reader
        self.suite = suite
        self.folder = folder

    def of(
        self,
        listing: str,
        query: str,
        render: Render,
        layout: object = None,
        only: Sequence[int] | None = None,
    ) -> Iterator[bytes]:
        """Each case's rendered rows, joined, in the suite's order.

        The query goes on from `WITH`, and may read `batch` (cases), `places` (criteria) and `batch_<table>`
        for four tables. It selects `position` first, which is not rendered. `layout` is whatever else
        the text depends on, and `only` the positions of the cases wanted, if not all are.
        """
        criteria = [row["criterion"] for row in self.suite.criteria]
        seed = zlib.crc32(short_hash([code_hash(), query, criteria, layout]).encode())
        hashes = self._hashes if only is None else {position: self._hashes[position] for position in only}
        with _open_cache(self.folder / listing) as file:
            offsets = _usable_lines(file, set(hashes.values()), seed)
            stale = [position for position, case_hash in hashes.items() if case_hash not in offsets]
            for position, text in self._rendered(query, render, stale):
                line = b"%b %b\n" % (hashes[position], text)
                offsets[hashes[position]] = file.tell()
                file.write(_checksum(line, seed) + line)
            file.flush()
            for case_hash in hashes.values():
                file.seek(offsets[case_hash])
                yield file.readline()[9 + len(case_hash) : -1]

    @cached_property
    def _hashes(self) -> dict[int, bytes]:
        return dict(self.reader.table(_CASE_HASHES, self.suite.name)[1])

    def _rendered(self, query: str, render: Render, positions: Sequence[int]) -> Iterator[tuple[int, bytes]]:
        suite, name = self.suite, literal(self.suite.name)
        wanted = -(-suite.n_responses * len(suite.judges) // _RESPONSES_PER_BATCH)
        size = max(1, -(-len(self._hashes) // min(max(wanted, 1), _MAX_BATCHES)))
        parts = "".join(
            f"batch_{table} AS NOT MATERIALIZED "
            f"(FROM {table} WHERE suite = {name} AND case_id IN (SELECT case_id FROM batch)), "
            for table in ("responses", "scores", "case_scores", "case_metrics")
        )
        for start in range(0, len(positions), size):
            texts: dict[int, list[bytes]] = {position: [] for position in positions[start : start + size]}
            _, rows = self.reader.table(f"""
                WITH batch AS MATERIALIZED (
                    FROM cases WHERE suite = {name} AND position IN ({", ".join(map(str, texts))})
                ), {parts}
                places AS (SELECT criterion, position AS place FROM criteria WHERE suite = {name}),
                {query}""")
            for row in rows:
                texts[row[0]].append(render(row[1:]))
            yield from ((position, b"".join(found)) for position, found in texts.items())


def _open_cache(path: Path) -> IO[bytes]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("a+b", buffering=2**16)
    except OSError:
        return tempfile.TemporaryFile()


def _usable_lines(file: IO[bytes], wanted: set[bytes], seed: int) -> dict[bytes, int]:
    """Where each wanted case's line starts. A file that is mostly of no use is emptied."""
    offsets, offset, n_usable = {}, 0, 0
    file.seek(0)
    for line in file:
        case_hash = line[8 : line.find(b" ")]
        if case_hash in wanted and line[:8] == _checksum(line[8:], seed):
            offsets[case_hash] = offset
            n_usable += len(line)
        offset += len(line)
    if 2 * n_usable >= offset:
        return offsets
    file.seek(0)
    file.truncate()
    return {}


def _checksum(line: bytes, seed: int) -> bytes:
    return b"%08x" % zlib.crc32(line, seed)
