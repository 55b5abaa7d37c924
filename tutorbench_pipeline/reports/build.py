"""Builds every report from the published warehouse."""

from pathlib import Path

from tutorbench_pipeline.warehouse.reader import read_warehouse
from tutorbench_pipeline.warehouse.stamps import publishing, write_stamp
from tutorbench_pipeline.workspace import Workspace


def build_reports(workspace: Workspace) -> list[Path]:
    with publishing(workspace), read_warehouse(workspace) as reader:
        [publication] = reader.rows("SELECT fingerprint FROM publication")
        files: list[Path] = []
        write_stamp(workspace, "reports", publication["fingerprint"], files)
    return files
