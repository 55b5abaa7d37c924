"""Data that is compressed inside an HTML page: gzip, then base64, in a script element."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

PACKED_TYPE = "application/gzip"
_ELEMENT = re.compile(rb'<script type="%b"[^>]*>([^<]*)<' % PACKED_TYPE.encode())
# The higher levels take twice as long for a tenth less.
_COMPRESSION = 4
_GZIP = 31


def packed(parts: Iterable[bytes]) -> bytes:
    gzip = zlib.compressobj(_COMPRESSION, wbits=_GZIP)
    return b64encode(b"".join([*map(gzip.compress, parts), gzip.flush()]))


def unpacked_from(path: Path) -> Iterator[bytes]:
    """What a search of a page's own bytes would miss. Other files hold nothing of the kind."""
    if path.suffix.lower() in (".html", ".htm"):
        for element in _ELEMENT.finditer(path.read_bytes()):
            with suppress(ValueError, zlib.error):
                yield zlib.decompress(b64decode(element[1]), _GZIP)
