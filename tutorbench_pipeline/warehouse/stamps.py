"""Whether the published files are up to date, told without opening them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock

from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.workspace import Workspace

Output = Literal["warehouse", "reports"]


@contextmanager
def publishing(workspace: Workspace) -> Iterator[None]:
    """One publisher at a time, so that an older result never lands on top of a newer one."""
    with FileLock(workspace.warehouse_dir / "locks" / "publish.lock"):
        yield


def write_stamp(workspace: Workspace, output: Output, fingerprint: str, files: Sequence[Path]) -> None:
    names = [file.relative_to(workspace.root).as_posix() for file in files]
    write_text(_stamp_file(workspace, output), json.dumps({"fingerprint": fingerprint, "files": names}))


def stamped(workspace: Workspace, output: Output) -> tuple[str | None, list[Path]]:
    """The fingerprint that the output was built from, or None if any of its files is gone; and its files."""
    try:
        stamp = json.loads(_stamp_file(workspace, output).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None, []
    files = [workspace.root / name for name in stamp["files"]]
    return (stamp["fingerprint"] if all(file.exists() for file in files) else None), files


def is_published(workspace: Workspace, fingerprint: str) -> bool:
    return stamped(workspace, "warehouse")[0] == stamped(workspace, "reports")[0] == fingerprint


def _stamp_file(workspace: Workspace, output: Output) -> Path:
    return workspace.warehouse_dir / "stamps" / f"{output}.json"
