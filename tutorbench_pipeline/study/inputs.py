"""Tells whether a workspace's inputs have changed, without loading them."""

import hashlib
import os
from dataclasses import asdict
from pathlib import Path

from tutorbench_pipeline.hashing import short_hash
from tutorbench_pipeline.ledger import Records
from tutorbench_pipeline.suites.datasets import DATA_DIR_ENV
from tutorbench_pipeline.workspace import Workspace, file_states


def inputs_hash(workspace: Workspace, records: Records) -> str:
    """Changes with any file that people write or that is downloaded, an enrolment, or a model's weights."""
    return short_hash([files_hash(workspace), records_hash(records)])


def files_hash(workspace: Workspace) -> str:
    public_data = os.environ.get(DATA_DIR_ENV) or workspace.warehouse_dir / "data"
    return short_hash([*file_states(workspace.data_sources), *file_states(public_data)])


def records_hash(records: Records) -> str:
    return short_hash([[asdict(it) for it in records.enrolments()], sorted(records.digests().items())])


def data_sources_hash(workspace: Workspace) -> str:
    """The same on every machine that holds the same files."""
    root = workspace.data_sources
    paths = (Path(path) for path, *_ in file_states(root, skip=("Thumbs.db", "desktop.ini")))
    return short_hash(
        {path.relative_to(root).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}
    )
