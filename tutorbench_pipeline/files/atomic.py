"""Replacing a file so that readers see the old one or the new one, never a part."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tutorbench_pipeline.errors import StorageError, display_path

DRAFT_NAMES = f".*.{'[0-9a-f]' * 8}.tmp*"
"""Matches the names that `replacing` gives to unfinished files."""


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path beside `path`, which takes its place if the block succeeds."""
    draft = path.with_name(f".{path.stem}.{uuid.uuid4().hex[:8]}.tmp{path.suffix}")
    try:
        with writing_to(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns a failure of the disk into a message."""
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"Could not write {display_path(path)}: {error.strerror or error}. "
            "Free some disk space or close the program that has it open, then run again. "
            "Finished calls are in the ledger and will not be repeated."
        ) from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace", newline="\n")
