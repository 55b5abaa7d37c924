"""Keeps `erase` apart from everything else that writes to a workspace."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from tutorbench_pipeline.errors import InputError, StorageError, display_path
from tutorbench_pipeline.files.atomic import write_text
from tutorbench_pipeline.workspace import Workspace


class Unfinished(NamedTuple):
    """An erasure that has begun."""

    suite: str
    ids: list[str]
    files: list[str]
    """Its cases' own files, from the workspace's root."""


@contextmanager
def writing(workspace: Workspace) -> Iterator[None]:
    """Any number may write at once. Each waits for an erasure under way, and none follows one cut short."""
    own = FileLock(_locks(workspace) / f"writer-{uuid.uuid4().hex}.lock", thread_local=False)
    gate = _gate(workspace)
    is_the_eraser = gate.is_locked
    try:
        with gate:
            if not is_the_eraser:
                refuse_unfinished(workspace)
            own.acquire()
    except OSError as error:
        raise StorageError(
            f"Could not write in {display_path(workspace.warehouse_dir)}: {error.strerror}. "
            "Free some disk space or check the folder's permissions, then run again."
        ) from error
    try:
        yield
    finally:
        own.release()
        with suppress(OSError):
            Path(own.lock_file).unlink()


@contextmanager
def writing_alone(workspace: Workspace) -> Iterator[None]:
    with _gate(workspace):
        for path in [_locks(workspace) / "ui.lock", *_locks(workspace).glob("writer-*.lock")]:
            try:
                with FileLock(path, blocking=False):
                    pass
            except Timeout:
                who = "`tutorbench ui`" if path.name == "ui.lock" else "A run or an import"
                raise InputError.at(
                    f"{who} is using this workspace, and could write the text back. "
                    "Stop it or let it end, then erase again. Nothing was erased."
                ) from None
        yield


def begin_erasure(workspace: Workspace, erasure: Unfinished) -> None:
    write_text(_note(workspace), json.dumps(erasure))


def end_erasure(workspace: Workspace) -> None:
    _note(workspace).unlink()


def unfinished_erasure(workspace: Workspace) -> Unfinished | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return Unfinished(*json.loads(_note(workspace).read_text(encoding="utf-8")))
    return None


def refuse_unfinished(workspace: Workspace) -> None:
    """A run would send the half-erased questions out again."""
    if found := unfinished_erasure(workspace):
        command = f"tutorbench erase --suite {found.suite} --questions {','.join(found.ids)} --yes"
        raise InputError.at(f"An erasure was cut short. Finish it first, with `{command}`.")


def _gate(workspace: Workspace) -> FileLock:
    return FileLock(_locks(workspace) / "erase.lock", is_singleton=True)


def _locks(workspace: Workspace) -> Path:
    return workspace.warehouse_dir / "locks"


def _note(workspace: Workspace) -> Path:
    return workspace.warehouse_dir / "erasing.json"
