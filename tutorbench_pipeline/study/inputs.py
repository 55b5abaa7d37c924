"""Tells whether a workspace's inputs have changed, without loading them."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from tutorbench_pipeline.files.text import visible_entries
from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Records
from tutorbench_pipeline.suites.datasets import DATA_DIR_ENV
from tutorbench_pipeline.workspace import Workspace


def inputs_hash(workspace: Workspace, records: Records) -> str:
    """Changes with any file that people write or that is downloaded, an enrolment, or a model's weights."""
    public_data = Path(os.environ.get(DATA_DIR_ENV) or workspace.warehouse_dir / "data")
    files = []
    for path in [*_files(workspace.data_sources), *_files(public_data)]:
        # An editor that saves by renaming takes the file away for a moment.
        with suppress(OSError):
            status = path.stat()
            files.append([str(path), status.st_size, status.st_mtime_ns])
    enrolments = [asdict(enrolment) for enrolment in records.enrolments()]
    return short_hash([files, enrolments, sorted(records.digests().items())])


def data_sources_hash(workspace: Workspace) -> str:
    """The same on every machine that holds the same files."""
    root = workspace.data_sources
    return short_hash(
        {
            path.relative_to(root).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in _files(root)
        }
    )


def _files(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for entry in visible_entries(folder):
            if entry.is_dir():
                yield from _files(entry)
            elif entry.is_file():
                yield entry
