"""Identity from content."""

import hashlib
import json
from functools import lru_cache

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False)


def canonical_json(value: object) -> str:
    return _ENCODER.encode(value)


def content_hash(value: object) -> str:
    """SHA-256 of canonical JSON. Stored keys depend on this, so it can never change."""
    return hashlib.sha256(canonical_json(value).encode("ascii")).hexdigest()


@lru_cache(maxsize=64)
def text_hash(text: str) -> str:
    """SHA-256 of the text itself. Cached, since thousands of requests in a row share a system prompt."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def short_hash(value: object) -> str:
    """A content hash short enough for people to compare and for a spreadsheet cell."""
    return content_hash(value)[:16]
