"""Keeps paid replies that the ledger could not take, as when the disk fills, until it can."""

import json
import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any

from filelock import FileLock

from tutorbench_pipeline.errors import Problems, StorageError
from tutorbench_pipeline.files.atomic import replacing, writing_to

RESERVE_BYTES = 4 * 2**20

Entry = dict[str, Any]
"""One try, as plain data."""

_FORMAT_1_FIELDS = ["key", "role", "provider", "model", "reply", "error", "latency_ms", "input_tokens"]
_FORMAT_1_FIELDS += ["output_tokens", "cost_usd", "created_at"]
_LATER_FIELDS = {"is_estimate": 0, "sent": None, "owner": "", "overrun": None, "origin": None}


class Rescue:
    """Each reply gets a file. Where there is no room for one, it becomes a line of the reserve."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._reserve = folder / "reserve"
        self._is_reserved = False

    def reserve(self) -> None:
        """Sets disk space aside before the first call, so that a full disk has room for those in flight."""
        if not self._is_reserved:
            with self._locked():
                if not self._reserve.exists():
                    with replacing(self._reserve) as draft:
                        # Random, since a file system may store zeros in no space at all.
                        draft.write_bytes(os.urandom(RESERVE_BYTES))
        self._is_reserved = True

    def save(self, entry: Entry) -> None:
        try:
            with replacing(self._folder / f"{uuid.uuid4().hex}.json") as draft:
                draft.write_bytes(_line(entry))
        except StorageError:
            # Without its request, whose images alone could fill the reserve.
            self._write_in_reserve(_line(entry | {"sent": None}))

    def count(self) -> int:
        return len(self._files()) + len(self._lines_in_reserve())

    def restore(self, insert: Callable[[Entry], None]) -> None:
        if self._lines_in_reserve():
            with self._locked():
                for reserved in filter(None, map(_read, self._lines_in_reserve())):
                    insert(reserved)
                self._reserve.unlink(missing_ok=True)
        problems = Problems()
        for path in self._files():
            # Another process may be restoring the same file.
            with suppress(FileNotFoundError):
                if entry := _read(path.read_bytes()):
                    insert(entry)
                    path.unlink()
                else:
                    problems.add(
                        "this rescued reply is empty or damaged, so the ledger cannot take it. "
                        "Delete the file, and the next run will make that one call again.",
                        path,
                    )
        problems.raise_any()

    def _write_in_reserve(self, line: bytes) -> None:
        """In place, since whatever filled the disk would take any space that we freed."""
        with self._locked():
            end = sum(map(len, self._lines_in_reserve()))
            try:
                with self._reserve.open("r+b") as file:
                    file.seek(end)
                    file.write(line)
            except OSError:
                # Btrfs, ZFS and APFS never write in place, so there the space has to be freed after all.
                os.truncate(self._reserve, end)
                with self._reserve.open("ab") as file:
                    file.write(line)

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob("[!.]*.json"))

    def _lines_in_reserve(self) -> list[bytes]:
        with suppress(FileNotFoundError), self._reserve.open("rb") as file:
            return list(takewhile(_read, file))
        return []

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with writing_to(self._reserve), FileLock(self._reserve.with_suffix(".lock")):
            yield


def _line(entry: Entry) -> bytes:
    return json.dumps(entry, default=str).encode("ascii") + b"\n"


def _read(content: bytes) -> Entry | None:
    try:
        saved = json.loads(content)
        entry = dict(zip(_FORMAT_1_FIELDS, saved, strict=True)) if isinstance(saved, list) else dict(saved)
        is_whole = entry.keys() >= set(_FORMAT_1_FIELDS) and isinstance(json.loads(entry["reply"]), dict)
    except (ValueError, TypeError):
        return None
    return _LATER_FIELDS | entry if is_whole else None
