"""Keeps other web pages from using the server, and the page from loading anything from elsewhere."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from tutorbench_pipeline.files.limits import MAX_IMAGE_BYTES, MAX_SOURCE_BYTES

# Any port will do, for those who reach the builder through an SSH tunnel.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    # Blockly adds style elements and images of its own.
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


async def guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
    refusal = _refusal(request)
    response = JSONResponse({"message": refusal[1]}, refusal[0]) if refusal else await call_next(request)
    response.headers.update(_HEADERS)
    return response


def _refusal(request: Request) -> tuple[int, str] | None:
    headers = request.headers
    host = headers.get("host", "")
    # A page that points its own name at 127.0.0.1 still sends that name.
    if not _LOOPBACK.fullmatch(host):
        return 403, "Open the builder at the address that `tutorbench builder` printed."
    if request.method in ("GET", "HEAD"):
        return None
    if headers.get("origin") != f"http://{host}":
        return 403, "Only the builder's own page may do this."
    length = headers.get("content-length", "")
    if "transfer-encoding" in headers or not length.isdecimal():
        return 411, "Send a Content-Length."
    if request.url.path == "/api/images":
        message = f"this image is over the limit of {MAX_IMAGE_BYTES // 2**20} MB. Shrink it."
        return (413, message) if int(length) > MAX_IMAGE_BYTES else None
    if int(length) > MAX_SOURCE_BYTES:
        return 413, f"A question and its programs may take up to {MAX_SOURCE_BYTES // 2**20} MB."
    return None
