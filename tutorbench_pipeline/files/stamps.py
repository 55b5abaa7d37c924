"""Tells whether files are as they were, without reading them unless their times leave a doubt."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from tutorbench_pipeline.files.cache import file_hash
from tutorbench_pipeline.hashing import short_hash

_COARSEST_TICK_NS = 2 * 10**9


def stat_stamp(paths: Sequence[Path]) -> str | None:
    """Changes with any edit to these files or folders.

    None if one was edited so lately that another edit could fall in the same tick of the disk's clock.
    """
    settled_before = time.time_ns() - _COARSEST_TICK_NS
    parts = []
    try:
        for name, path in _files(paths):
            status = os.stat(path)  # noqa: PTH116 - making a Path costs more than the call
            if max(status.st_mtime_ns, status.st_ctime_ns) > settled_before:
                return None
            parts.append(f"{name} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}")
    except OSError:
        return None
    return "/".join(parts)


def content_stamp(paths: Sequence[Path]) -> str:
    """The same for the same names and bytes, wherever and whenever they were written."""
    return short_hash([[name, file_hash(Path(path))] for name, path in _files(paths)])


def _files(paths: Sequence[Path]) -> Iterator[tuple[str, str]]:
    """Each file's name, from the folder given, and its whole path."""
    for path in paths:
        yield from _below(str(path), "")


def _below(path: str, name: str) -> Iterator[tuple[str, str]]:
    try:
        with os.scandir(path) as found:
            entries = sorted(found, key=lambda entry: entry.name)
    except OSError:  # It is a file, or absent.
        yield name, path
        return
    for entry in entries:
        if entry.is_file():
            yield name + entry.name, entry.path
        elif entry.is_dir() and not entry.name.startswith("."):
            yield from _below(entry.path, f"{name}{entry.name}/")
