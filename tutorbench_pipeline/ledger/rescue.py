"""Keeps paid replies that the ledger could not take, as when the disk fills, until it can."""

import json
import os
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tutorbench_pipeline.files.atomic import replacing

RESERVE_BYTES = 4 * 2**20


class Rescue:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._reserve = folder / "reserve"
        self._is_reserved = False

    def reserve(self) -> None:
        """Sets disk space aside before the first call, so that a full disk has room for those in flight."""
        if not self._is_reserved and not self._reserve.exists():
            with replacing(self._reserve) as draft:
                # Random, since a file system may store zeros in no space at all.
                draft.write_bytes(os.urandom(RESERVE_BYTES))
        self._is_reserved = True

    def save(self, row: Sequence[Any]) -> None:
        with suppress(OSError):
            self._reserve.unlink()
        with replacing(self._folder / f"{uuid.uuid4().hex}.json") as draft:
            draft.write_text(json.dumps(row), encoding="ascii")

    def restore(self, insert: Callable[[Sequence[Any]], None]) -> None:
        for path in self._folder.glob("[!.]*.json"):
            # Another process may be restoring the same file.
            with suppress(FileNotFoundError):
                insert(json.loads(path.read_text(encoding="ascii")))
                path.unlink()
