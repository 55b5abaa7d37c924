"""`benchmark.jsonl`: a suite's cases in one file, so that loading reads only the sources that changed.

An index under `warehouse/cache/` says which files each line was made from, and holds the hash of the
whole file. Without an index that fits, no line is used. Only `write` writes anything.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tutorbench_pipeline.files.atomic import replacing
from tutorbench_pipeline.files.cache import read_cache, write_cache
from tutorbench_pipeline.files.stamps import content_stamp, stat_stamp
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.suites.benchmark_rows import BenchmarkRows, Line
from tutorbench_pipeline.suites.case import Case
from tutorbench_pipeline.workspace import Workspace, code_hash


@dataclass(slots=True)
class Source:
    """A question's folder or a data set's files, and the cases that they give."""

    name: str
    paths: Sequence[Path]
    case_path: Path | None
    stat_stamp: str | None
    content_stamp: str | None = None
    """None if its lines must not stand in for it."""
    cases: Sequence[Case] = ()
    lines: list[Line] = field(default_factory=list)
    is_stored: bool = False
    """Whether its cases came from the file."""

    def set_cases(self, cases: Sequence[Case], *, is_all: bool = True) -> None:
        """Takes what was read from the paths. Without `is_all`, they hold more, and are read every time."""
        self.cases = cases
        if not is_all or content_stamp(self.paths) != self.content_stamp:
            self.content_stamp = None


class Benchmark:
    def __init__(self, workspace: Workspace, suite: str, rows: BenchmarkRows, shared_inputs: Any) -> None:
        """`shared_inputs` is everything but its own source that a case is made from."""
        self._path = workspace.benchmark_file(suite)
        self._index_path = workspace.cache_dir / "benchmark" / f"{suite}.json"
        self._key = short_hash([code_hash(), suite, shared_inputs])
        self._rows = rows
        self._sources: list[Source] = []

    @property
    def cases(self) -> list[Case]:
        return [case for source in self._sources for case in source.cases]

    @property
    def new_cases(self) -> list[Case]:
        """Those that were read from their sources."""
        return [case for source in self._sources if not source.is_stored for case in source.cases]

    def add(self, name: str, paths: Sequence[Path], case_path: Path | None = None) -> Source:
        """The suite's next source. Unless it `is_stored`, the caller reads it and calls `set_cases`."""
        source = Source(name, paths, case_path, stat_stamp(paths))
        self._sources.append(source)
        old_stat, old_content, hashes, lines = self._stored.get(name, (None, None, [], []))
        is_untouched = source.stat_stamp is not None and source.stat_stamp == old_stat
        source.content_stamp = old_content if is_untouched else content_stamp(paths)
        if old_content is not None and source.content_stamp == old_content:
            source.is_stored, source.lines = True, lines
            source.cases = [self._rows.case(line, case_path) for line in lines]
            for case, (view_hash, case_hash) in zip(source.cases, hashes, strict=True):
                # Hashing a case costs more than reading it.
                vars(case.tutor_view)["content_hash"], vars(case)["content_hash"] = view_hash, case_hash
        return source

    def is_current(self, suite_hash: str) -> bool:
        """Whether the file holds these cases and nothing else, and was built for this state of the suite."""
        index = read_cache(self._index_path, self._key)
        if index is None or index["suite_hash"] != suite_hash:
            return False
        try:
            with self._path.open("rb") as file:
                return all(file.read(len(part)) == part for part in self._parts()) and not file.read(1)
        except OSError:
            return False

    def write(self, suite_hash: str) -> None:
        digest = hashlib.sha256()
        with replacing(self._path) as draft, draft.open("wb", buffering=2**20) as file:
            for part in self._parts():
                digest.update(part)
                file.write(part)
        sources = [self._index_entry(source) for source in self._sources]
        index = {"file_hash": digest.hexdigest(), "suite_hash": suite_hash, "sources": sources}
        write_cache(self._index_path, self._key, index)

    def _parts(self) -> Iterator[bytes]:
        for source in self._sources:
            source.lines = source.lines or [self._rows.line(case) for case in source.cases]
            for line in source.lines:
                yield from line

    def _index_entry(self, source: Source) -> list[Any]:
        # A line leaves blanks out, so it can't tell `tutor_prompt: ""` from no such field.
        is_exact = source.is_stored or all(
            self._rows.case(line, source.case_path) == case
            for line, case in zip(source.lines, source.cases, strict=True)
        )
        stamps = (
            [source.stat_stamp, source.content_stamp] if is_exact and source.content_stamp else [None] * 2
        )
        hashes = [[case.tutor_view.content_hash, case.content_hash] for case in source.cases]
        return [source.name, *stamps, hashes, [[len(start), len(rest)] for start, rest in source.lines]]

    @cached_property
    def _stored(self) -> dict[str, tuple[str | None, str | None, list[list[str]], list[Line]]]:
        """By source, its two stamps, its cases' hashes and its lines."""
        index = read_cache(self._index_path, self._key)
        if index is None:
            return {}
        digest = hashlib.sha256()
        stored = {}
        shared: dict[bytes, bytes] = {}
        try:
            with self._path.open("rb", buffering=2**20) as file:
                for name, stat, content, hashes, sizes in index["sources"]:
                    lines = []
                    for start_size, rest_size in sizes:
                        start, rest = file.read(start_size), file.read(rest_size)
                        digest.update(start)
                        digest.update(rest)
                        lines.append((start, shared.setdefault(rest, rest)))
                    stored[name] = (stat, content, hashes, lines)
        except OSError:
            return {}
        return stored if digest.hexdigest() == index["file_hash"] else {}
