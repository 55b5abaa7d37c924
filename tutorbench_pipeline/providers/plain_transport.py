"""An httpx transport for one plain HTTP connection, as to a server on this machine or network.

Such a server can answer thousands of calls a second, and httpx's own transport spends most of
its time on locks and pool ui_sync that a single connection doesn't need.
"""

import asyncio
import time
from collections.abc import AsyncIterator

import h11
import httpx

from tutorbench_pipeline.providers.failures import CONNECT_TIMEOUT_S

# Servers commonly close an idle connection after five seconds, which could cross with a request.
_IDLE_LIMIT_S = 4
_READ_BYTES = 65_536


class PlainTransport(httpx.AsyncBaseTransport):
    """Carries one request at a time, always to the same server."""

    def __init__(self) -> None:
        self._connection: _Connection | None = None

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        try:
            if self._connection is None or not self._connection.is_reusable():
                await self.aclose()
                self._connection = await _connect(request.url)
            return await self._connection.exchange(request)
        except BaseException:
            # Closing also tells the server to stop work on a reply that nobody awaits.
            await self.aclose()
            raise

    async def aclose(self) -> None:
        if self._connection is not None:
            self._connection.drop()
            self._connection = None


class _Connection(httpx.AsyncByteStream):
    """Iterating it gives the body of the latest response."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._http = h11.Connection(h11.CLIENT)
        self._idle_since = 0.0

    def is_reusable(self) -> bool:
        is_open = not (self._reader.at_eof() or self._writer.is_closing())
        is_fresh = time.monotonic() - self._idle_since < _IDLE_LIMIT_S
        return is_open and is_fresh and self._http.our_state is h11.IDLE

    async def exchange(self, request: httpx.Request) -> httpx.Response:
        head = h11.Request(method=request.method, target=request.url.raw_path, headers=request.headers.raw)
        events = (head, h11.Data(request.content), h11.EndOfMessage())
        self._writer.write(b"".join([self._http.send(event) or b"" for event in events]))
        while not isinstance(event := await self._next_event(), h11.Response):
            pass
        return httpx.Response(event.status_code, headers=event.headers.raw_items(), stream=self)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while isinstance(event := await self._next_event(), h11.Data):
            yield bytes(event.data)

    async def aclose(self) -> None:
        """Ends the response. The connection stays open only if all of it was read."""
        if self._http.our_state is self._http.their_state is h11.DONE and not self._http.trailing_data[0]:
            self._http.start_next_cycle()
            self._idle_since = time.monotonic()
        else:
            self.drop()

    def drop(self) -> None:
        self._writer.transport.abort()

    async def _next_event(self) -> object:
        try:
            while (event := self._http.next_event()) is h11.NEED_DATA:
                data = await self._reader.read(_READ_BYTES)
                if not data and self._http.their_state is h11.SEND_RESPONSE:
                    raise httpx.RemoteProtocolError("the server hung up without a reply")
                self._http.receive_data(data)
        except h11.RemoteProtocolError as error:
            raise httpx.RemoteProtocolError(str(error)) from None
        return event


async def _connect(url: httpx.URL) -> _Connection:
    try:
        async with asyncio.timeout(CONNECT_TIMEOUT_S):
            return _Connection(*await asyncio.open_connection(url.raw_host.decode(), url.port or 80))
    except ConnectionRefusedError:
        raise httpx.ConnectError("nothing is listening there") from None
    except OSError as error:
        raise httpx.ConnectError(str(error) or "timed out") from None
