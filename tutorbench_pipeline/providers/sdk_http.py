"""The HTTP client that the Anthropic and Google SDKs are given. Both are built on httpx2."""

from collections.abc import AsyncIterator

import httpx2

from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.files.limits import MAX_REPLY_BYTES
from tutorbench_pipeline.providers import failures
from tutorbench_pipeline.providers.base import ProviderError


def sdk_http_client(settings: ProviderSettings) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        timeout=sdk_timeout(settings),
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=settings.concurrency),
        # A redirect would carry the key's header to another host.
        follow_redirects=False,
        # Uncompressed, the bytes that are counted are the bytes that are kept.
        headers={"accept-encoding": "identity"},
        event_hooks={"response": [_limit_size]},
    )


def sdk_timeout(settings: ProviderSettings) -> httpx2.Timeout:
    # Longer than the limit on the whole call, which therefore comes first and gives the message.
    return httpx2.Timeout(settings.timeout_s + 1, connect=failures.CONNECT_TIMEOUT_S)


def transport_failure(error: BaseException, url: str) -> ProviderError:
    if isinstance(error, ProviderError):
        return error
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return failures.unreachable(url, error, "Check the network and base_url.")
    return failures.connection_lost(error)


async def _limit_size(response: httpx2.Response) -> None:
    assert isinstance(response.stream, httpx2.AsyncByteStream)
    response.stream = _LimitedStream(response.stream)


class _LimitedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > MAX_REPLY_BYTES:
                raise failures.too_large()
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
