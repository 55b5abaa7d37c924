"""JSON over HTTP for many calls at once."""

import asyncio
import json
import ssl
import urllib.request
from contextlib import suppress
from functools import cache
from typing import Any

import httpx

from tutorbench_pipeline import __version__
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.files.limits import MAX_REPLY_BYTES
from tutorbench_pipeline.providers import failures
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.plain_transport import PlainTransport

_VERSION_TIMEOUT_S = 2
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class JsonHttp:
    """Each call in flight has a transport of its own, with one connection that is kept alive.

    One shared httpx pool walks all its connections at every step of every call, which makes it
    several times slower at 64 in flight.
    """

    def __init__(self, settings: ProviderSettings, key: str | None, unreachable_fix: str = "") -> None:
        self._settings = settings
        self._unreachable_fix = unreachable_fix
        self._headers = {
            "accept": "application/json",
            "content-type": "application/json",
            "user-agent": f"tutorbench/{__version__}",
            **({"authorization": f"Bearer {key}"} if key else {}),
        }
        self._transports: list[httpx.AsyncBaseTransport] = []
        self._idle: list[httpx.AsyncBaseTransport] = []
        self._versions: dict[str, str | None] = {}
        self._version_lock = asyncio.Lock()
        self.server_header: str | None = None

    async def post(self, url: str, body: Any) -> Any:
        return await self._call("POST", url, json.dumps(body, separators=(",", ":")).encode())

    async def get(self, url: str) -> Any:
        return await self._call("GET", url, None)

    async def version(self, url: str) -> str | None:
        """The `version` at this address, asked for once. A server need not have one."""
        async with self._version_lock:
            if url not in self._versions:
                self._versions[url] = None
                with suppress(ProviderError, TimeoutError, KeyError, TypeError):
                    async with asyncio.timeout(_VERSION_TIMEOUT_S):
                        self._versions[url] = str((await self.get(url))["version"])
        return self._versions[url]

    async def close(self) -> None:
        while self._transports:
            await self._transports.pop().aclose()
        self._idle.clear()

    async def _call(self, method: str, url: str, content: bytes | None) -> Any:
        try:
            response, data = await self._exchange(method, _parsed(url), content)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise failures.unreachable(url, error, self._unreachable_fix) from None
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, OverflowError):
            raise ProviderError(f'"{url}" is not a usable address. Correct it.', "provider") from None
        except ImportError as error:  # A SOCKS proxy needs a package, which httpx's message names.
            raise ProviderError(failures.quote(str(error)), "provider") from None
        except (httpx.RequestError, OSError) as error:
            raise failures.connection_lost(error) from None
        self.server_header = response.headers.get("server")
        text = data.decode("utf-8-sig", "replace")
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            if response.is_success:
                message = f'the reply is not JSON: "{failures.quote(text)}". Check base_url.'
                raise ProviderError(message, "transient") from None
            body = text
        if not response.is_success:
            raise failures.http_failure(response.status_code, body, response.headers, self._settings)
        return body

    async def _exchange(
        self, method: str, url: httpx.URL, content: bytes | None
    ) -> tuple[httpx.Response, bytes]:
        timeout = {"timeout": {"connect": failures.CONNECT_TIMEOUT_S}}
        request = httpx.Request(method, url, headers=self._headers, content=content, extensions=timeout)
        transport = self._idle.pop() if self._idle else self._new_transport(url)
        try:
            response = await transport.handle_async_request(request)
            try:
                return response, await _read(response)
            finally:
                await response.aclose()
        finally:
            self._idle.append(transport)

    def _new_transport(self, url: httpx.URL) -> httpx.AsyncBaseTransport:
        transport: httpx.AsyncBaseTransport
        proxy = _proxy_for(url)
        if url.scheme == "http" and url.host and proxy is None:
            transport = PlainTransport()
        else:
            transport = httpx.AsyncHTTPTransport(verify=_ssl_context(), proxy=proxy)
        self._transports.append(transport)
        return transport


async def _read(response: httpx.Response) -> bytes:
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > MAX_REPLY_BYTES:
            raise failures.too_large()
    return bytes(data)


@cache
def _parsed(url: str) -> httpx.URL:
    return httpx.URL(url)


@cache
def _ssl_context() -> ssl.SSLContext:
    """Loading certificates is slow, so every connection shares one context."""
    return httpx.create_ssl_context()


def _proxy_for(url: httpx.URL) -> str | None:
    if url.host in _LOOPBACK or urllib.request.proxy_bypass(url.host):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy
