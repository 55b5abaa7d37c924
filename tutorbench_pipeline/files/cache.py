"""Files under `warehouse/cache/`. One that is missing, damaged or kept under another key reads as None."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from tutorbench_pipeline.errors import StorageError
from tutorbench_pipeline.files.atomic import replacing


def read_cache(path: Path, key: str) -> Any:
    try:
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return json.loads(body) if seal == _seal(key, body) else None


def write_cache(path: Path, key: str, value: Any) -> None:
    """Keeps a JSON value under a key that holds `code_hash()`. A failure to write only costs time."""
    body = json.dumps(value, separators=(",", ":")).encode()
    with suppress(StorageError), replacing(path) as draft, draft.open("wb") as file:
        file.writelines([_seal(key, body), b"\n", body])


def file_hash(path: Path) -> str | None:
    """A hash of a file's bytes, or None if it can't be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _seal(key: str, body: bytes) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(body)
    return digest.hexdigest().encode()
