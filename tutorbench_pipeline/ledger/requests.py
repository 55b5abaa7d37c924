"""Requests as they were sent. They are cut into pieces filed by hash, so what they share is stored once.

A request's JSON is its pieces joined, so where it is cut decides only how much is shared.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from tutorbench_pipeline.hashing import text_hash
from tutorbench_pipeline.ledger.database import Database, select_in

_MESSAGE_START, _LIST_END, _PARAGRAPH_END = '{"role":', "}],", r"\n\n"
_IMAGE_STARTS = ("iVBORw0KGgo", "/9j/", "UklGR")
"""How PNG, JPEG and WebP begin in base64."""
_IMAGE = re.compile(f"((?:{'|'.join(_IMAGE_STARTS)})[A-Za-z0-9+/]+=*)")
_SHORTEST_PIECE = 400
_HASH_LENGTH = 20
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=str)


class Requests:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, sent: Mapping[str, Any]) -> str:
        """Returns the hashes of its pieces, as one text. Use in a transaction."""
        rows = [(text_hash(it)[:_HASH_LENGTH], it) for it in _pieces(_ENCODER.encode(sent)) if it]
        self._database.execute_many("INSERT INTO request_pieces VALUES (?, ?) ON CONFLICT DO NOTHING", rows)
        return " ".join(piece_hash for piece_hash, _ in rows)

    def read(self, hashes: str) -> dict[str, Any]:
        sql = "SELECT hash, content FROM request_pieces WHERE hash IN ({})"
        pieces = dict(select_in(self._database, sql, hashes.split()))
        sent: dict[str, Any] = json.loads("".join(pieces[it] for it in hashes.split()))
        return sent


def _pieces(text: str) -> Iterator[str]:
    """An image is a piece of its own, whatever API or message it came in."""
    if not any(start in text for start in _IMAGE_STARTS):
        return _text_pieces(text)
    return (piece for part in _IMAGE.split(text) for piece in _text_pieces(part))


def _text_pieces(text: str) -> Iterator[str]:
    """Each message is a piece. The last is several, since a judge's holds a case and then one reply to it."""
    *earlier, last = _cut_before(_MESSAGE_START, text)
    yield from earlier
    message, end, settings = last.partition(_LIST_END)
    start = 0
    while (cut := message.find(_PARAGRAPH_END, start + _SHORTEST_PIECE)) > 0:
        yield message[start:cut]
        start = cut
    yield message[start:]
    yield end + settings


def _cut_before(mark: str, text: str) -> list[str]:
    first, *rest = text.split(mark)
    return [first, *(mark + part for part in rest)]
