"""Keeps paid replies that the ledger could not take, as when the disk fills, until it can."""

import json
import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import Problems
from tutorbench_pipeline.files.atomic import replacing

RESERVE_BYTES = 4 * 2**20

Entry = dict[str, Any]
"""One try, as plain data."""

_FORMAT_1_FIELDS = ["key", "role", "provider", "model", "reply", "error", "latency_ms", "input_tokens"]
_FORMAT_1_FIELDS += ["output_tokens", "cost_usd", "created_at"]
_LATER_FIELDS = {"is_estimate": 0, "sent": None, "owner": "", "overrun": None, "origin": None}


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

    def save(self, entry: Entry) -> None:
        with suppress(OSError):
            self._reserve.unlink()
        with replacing(self._folder / f"{uuid.uuid4().hex}.json") as draft:
            draft.write_text(json.dumps(entry, default=str), encoding="ascii")

    def waiting(self) -> list[Path]:
        return sorted(self._folder.glob("[!.]*.json"))

    def restore(self, insert: Callable[[Entry], None]) -> None:
        problems = Problems()
        for path in self.waiting():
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


def _read(content: bytes) -> Entry | None:
    try:
        saved = json.loads(content)
        entry = dict(zip(_FORMAT_1_FIELDS, saved, strict=True)) if isinstance(saved, list) else dict(saved)
        is_whole = entry.keys() >= set(_FORMAT_1_FIELDS) and isinstance(json.loads(entry["reply"]), dict)
    except (ValueError, TypeError):
        return None
    return _LATER_FIELDS | entry if is_whole else None
