"""What the warehouse and the reports were built from, told without opening them."""

import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock

from tutorbench_pipeline import __version__
from tutorbench_pipeline.files.atomic import DRAFT_NAMES
from tutorbench_pipeline.files.cache import file_hash, read_cache, write_cache
from tutorbench_pipeline.workspace import Workspace, file_state

OutputName = Literal["warehouse", "reports"]

_ABANDONED_AFTER_S = 600


@dataclass(frozen=True)
class Output:
    results_hash: str | None = None
    """The `Study.results_hash` that it was built from. None if any of its files is gone or changed."""
    content_hash: str | None = None
    """Covers what it says, and not when it was built."""
    files: Sequence[Path] = ()


@contextmanager
def publishing(workspace: Workspace, name: OutputName) -> Iterator[None]:
    """One publisher at a time, so that an older result never lands on top of a newer one."""
    with FileLock(workspace.warehouse_dir / "locks" / "publish.lock"):
        # If this process is killed, the next run then comes here, and clears what was left.
        if saved := read_cache(_record_file(workspace, name), __version__):
            write_cache(_record_file(workspace, name), __version__, saved | {"results_hash": None})
        _clear_drafts(workspace)
        yield


def is_published(workspace: Workspace, results_hash: str) -> bool:
    return all(read_output(workspace, name).results_hash == results_hash for name in ("warehouse", "reports"))


def read_output(workspace: Workspace, name: OutputName) -> Output:
    saved = read_cache(_record_file(workspace, name), __version__)
    if not saved:
        return Output()
    files = {workspace.root / file: known for file, known in saved["files"].items()}
    # A copied workspace has other file times and the same bytes.
    if all(_state(path) == it["state"] or file_hash(path) == it["hash"] for path, it in files.items()):
        return Output(saved["results_hash"], saved["content_hash"], list(files))
    return Output(files=list(files))


def save_output(workspace: Workspace, name: OutputName, output: Output) -> Output:
    files = {
        path.relative_to(workspace.root).as_posix(): {"state": _state(path), "hash": file_hash(path)}
        for path in output.files
    }
    # Not keyed by `code_hash`, which differs between the machines of a cluster.
    write_cache(_record_file(workspace, name), __version__, vars(output) | {"files": files})
    return output


def _clear_drafts(workspace: Workspace) -> None:
    warehouse = workspace.warehouse_dir
    for folder in warehouse.glob(".rows-*"):
        shutil.rmtree(folder, ignore_errors=True)
    for path in [*warehouse.glob(DRAFT_NAMES), *workspace.reports_dir.glob(DRAFT_NAMES)]:
        with suppress(OSError):
            path.unlink()
    # These are written without the lock, so a recent one may be in use.
    for path in [*workspace.cache_dir.rglob(DRAFT_NAMES), *warehouse.glob(f"benchmark/*/{DRAFT_NAMES}")]:
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_S:
                path.unlink()


def _state(path: Path) -> list[Any]:
    return list(file_state(path) or ())


def _record_file(workspace: Workspace, name: OutputName) -> Path:
    return workspace.cache_dir / "outputs" / f"{name}.json"
