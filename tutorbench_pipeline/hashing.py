"""Identity from content."""

import hashlib
import json

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False)


def canonical_json(value: object) -> str:
    return _ENCODER.encode(value)


def content_hash(value: object) -> str:
    """SHA-256 of canonical JSON. Stored keys depend on this, so it can never change."""
    return hashlib.sha256(canonical_json(value).encode("ascii")).hexdigest()


def short_hash(value: object) -> str:
    """A content hash short enough for people to compare and for a spreadsheet cell."""
    return content_hash(value)[:16]
