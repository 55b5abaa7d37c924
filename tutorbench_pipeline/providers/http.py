"""The one way out to the network: httpx2's API, which the SDKs need, on aiohttp's connections.

At 64 calls in flight over TLS, aiohttp takes little more than half the CPU time of httpx2's own transport.
"""

import asyncio
import ipaddress
import json
import re
import ssl
import urllib.request
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any

import httpx2

from tutorbench_pipeline import __version__
from tutorbench_pipeline.files.limits import MAX_REPLY_BYTES
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.failures import ErrorReply, quote
from tutorbench_pipeline.providers.streams import Event, read_events

# The client limits the whole call, so only connecting has a limit here.
TIMEOUT = httpx2.Timeout(None, connect=10)

# Servers commonly close an idle connection after five seconds, which could cross with a request.
_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=None, keepalive_expiry=4)
_VERSION_TIMEOUT_S = 2
_MOST_REDIRECTS = 3
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


_is_bulk = ContextVar("is_bulk", default=False)


@contextmanager
def bulk_transfer() -> Iterator[None]:
    """Within it, an SDK gets replies as streams of any length, as a batch's results need."""
    token = _is_bulk.set(True)
    try:
        yield
    finally:
        _is_bulk.reset(token)


class Transport(httpx2.AsyncBaseTransport):
    """Reads each reply whole, up to the size limit, and raises ProviderError if it can't.

    `join` makes one reply of the events of a stream. `headers` replace any of the same name.
    """

    def __init__(
        self,
        unreachable_fix: str,
        join: Callable[[list[Event]], Any] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._headers = headers
        self._unreachable_fix = unreachable_fix
        self._join = join
        self._routes: dict[tuple[str, str, int | None], httpx2.AsyncBaseTransport] = {}

    def client(self) -> httpx2.AsyncClient:
        """What an SDK is given. A redirect would carry the key's header to another host."""
        return httpx2.AsyncClient(transport=self, timeout=TIMEOUT, follow_redirects=False, trust_env=False)

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if _is_bulk.get():
            return await self.open(request)
        response, text = await self.exchange(request)
        # The text has been decoded, so the headers that describe its bytes are out of date.
        headers = {name: value for name, value in response.headers.items() if not name.startswith("content-")}
        headers["content-type"] = "application/json; charset=utf-8"
        return httpx2.Response(response.status_code, headers=headers, content=text.encode())

    async def exchange(self, request: httpx2.Request) -> tuple[httpx2.Response, str]:
        response, data = await self.open(request), bytearray()
        try:
            try:
                async for chunk in response.aiter_bytes():
                    data += chunk
                    if len(data) > MAX_REPLY_BYTES:
                        message = f"the reply is over {MAX_REPLY_BYTES:,} bytes. Lower max_tokens."
                        raise ProviderError(message, "request")
            finally:
                await response.aclose()
        except ProviderError:
            raise
        except Exception as error:  # The transport passes some of aiohttp's errors on as they are.
            raise self._failure(error, request.url) from None
        text = data.decode("utf-8-sig", "replace")
        if self._join and response.is_success and (events := read_events(text)):
            text = json.dumps(self._join(events) if len(events) > 1 else events[0])
        return response, text

    async def open(self, request: httpx2.Request) -> httpx2.Response:
        """The response, with its body still to be read."""
        response = await self._open(request)
        for _ in range(_MOST_REDIRECTS if _is_bulk.get() and request.method == "GET" else 0):
            # A file of results may be served from another path. Another host would be given the key.
            url = request.url.join(response.headers["location"]) if response.has_redirect_location else None
            if url is None or _origin(url) != _origin(request.url):
                break
            await response.aclose()
            request = httpx2.Request("GET", url, headers=request.headers, extensions=request.extensions)
            response = await self._open(request)
        return response

    async def _open(self, request: httpx2.Request) -> httpx2.Response:
        route = self._route(request.url)
        if self._headers:
            request.headers.update(self._headers)
        try:
            return await route.handle_async_request(request)
        except Exception as error:
            raise self._failure(error, request.url) from None

    async def aclose(self) -> None:
        while self._routes:
            await self._routes.popitem()[1].aclose()

    def _route(self, url: httpx2.URL) -> httpx2.AsyncBaseTransport:
        origin = _origin(url)
        if origin not in self._routes:
            try:
                self._routes[origin] = _connections_to(url)
            except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:
                raise _not_sent(f"{_reason(error)}. Check the proxy variables and SSL_CERT_FILE.") from None
        return self._routes[origin]

    def _failure(self, error: Exception, url: httpx2.URL) -> ProviderError:
        import aiohttp

        address = str(url).partition("?")[0]
        cause = error.__cause__ if isinstance(error.__cause__, aiohttp.ClientError) else error
        if isinstance(error, httpx2.UnsupportedProtocol):
            return _not_sent(f'"{address}" is not a usable address. Correct it.')
        if isinstance(cause, aiohttp.ClientConnectorCertificateError):
            return _not_sent(
                f"the certificate of {address} is not trusted: {_reason(cause.certificate_error)}. Add its "
                "authority to this system's certificates, or name a file that holds it in SSL_CERT_FILE."
            )
        # The transport calls a hang-up a ConnectError too, though the server may have done the work by then.
        is_unmade = isinstance(cause, aiohttp.ClientConnectorError | httpx2.ConnectError)
        is_proxy = isinstance(cause, aiohttp.ClientProxyConnectionError) or isinstance(
            error, httpx2.ProxyError
        )
        if is_unmade or is_proxy or isinstance(error, httpx2.ConnectTimeout):
            is_refused = isinstance(getattr(cause, "os_error", None), ConnectionRefusedError)
            reason = "nothing is listening there" if is_refused else _reason(cause)
            fix = "Check the proxy variables." if is_proxy else self._unreachable_fix
            message = f"cannot connect to {address}{' by the proxy' if is_proxy else ''}: {reason}. {fix}"
            return ProviderError(message, "transient", is_unreachable=True, may_have_billed=False)
        message = f"the connection broke: {_reason(cause)}. If it goes on, read the server's log."
        return ProviderError(message, "transient")


class JsonHttp:
    """JSON in and out, for APIs that need no SDK. An error status is raised as ErrorReply."""

    def __init__(
        self,
        key: str | None,
        join: Callable[[list[Event]], Any] | None = None,
        unreachable_fix: str = "Start the server, or correct base_url.",
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._transport = Transport(unreachable_fix, join, headers)
        self._headers = httpx2.Headers({"accept": "application/json", "content-type": "application/json"})
        self._headers["user-agent"] = f"tutorbench/{__version__}"
        self._key = key
        self._versions: dict[str, str | None] = {}
        self._version_lock = asyncio.Lock()
        self.server_header: str | None = None

    async def post(self, url: str, body: Any) -> Any:
        return await self._call("POST", url, json.dumps(body, separators=(",", ":")).encode())

    async def get(self, url: str) -> Any:
        return await self._call("GET", url, None)

    async def upload(self, url: str, name: str, content: bytes, purpose: str) -> Any:
        form = httpx2.Request("POST", url, data={"purpose": purpose}, files={"file": (name, content)})
        request = self._request("POST", url, form.read())
        request.headers["content-type"] = form.headers["content-type"]
        return await self._exchange(request)

    async def download(self, url: str) -> AsyncIterator[bytes]:
        response = await self._transport.open(self._request("GET", url, None))
        try:
            if not response.is_success:
                raise ErrorReply(response.status_code, (await response.aread()).decode(errors="replace"))
            async for chunk in response.aiter_bytes():
                yield chunk
        finally:
            await response.aclose()

    async def version(self, url: str) -> str | None:
        """The `version` at this address, asked for once. A server need not have one."""
        async with self._version_lock:
            if url not in self._versions:
                self._versions[url] = None
                with suppress(ProviderError, ErrorReply, TimeoutError, KeyError, TypeError):
                    async with asyncio.timeout(_VERSION_TIMEOUT_S):
                        self._versions[url] = str((await self.get(url))["version"])
        return self._versions[url]

    async def close(self) -> None:
        await self._transport.aclose()

    async def _call(self, method: str, url: str, content: bytes | None) -> Any:
        return await self._exchange(self._request(method, url, content))

    def _request(self, method: str, url: str, content: bytes | None) -> httpx2.Request:
        extensions = {"timeout": {"connect": TIMEOUT.connect}}
        request = httpx2.Request(
            method, _parsed(url), headers=self._headers, content=content, extensions=extensions
        )
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key}"
        return request

    async def _exchange(self, request: httpx2.Request) -> Any:
        response, text = await self._transport.exchange(request)
        self.server_header = response.headers.get("server")
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            if response.is_success:
                message = f'the reply is not JSON: "{quote(text)}". Check base_url.'
                raise ProviderError(message, "transient") from None
            body = text
        if not response.is_success:
            raise ErrorReply(response.status_code, body, response.headers)
        return body


def _origin(url: httpx2.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def _connections_to(url: httpx2.URL) -> httpx2.AsyncBaseTransport:
    # Importing aiohttp takes a fifth of a second, which a run without calls need not spend.
    from httpx_aiohttp.httpx2 import AiohttpTransport

    address = _proxy_for(url)
    proxy = httpx2.Proxy(address) if address else None
    # Loading certificates is slow too, and plain HTTP needs none.
    trusted = _ssl_context() if proxy or url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    is_socks = proxy and proxy.url.scheme.startswith("socks")
    transport = httpx2.AsyncHTTPTransport if is_socks else AiohttpTransport
    return transport(verify=trusted, limits=_LIMITS, proxy=proxy)


@cache
def _ssl_context() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _proxy_for(url: httpx2.URL) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or url.host in _LOOPBACK or _is_exempt(url, proxies.get("no", "")):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _is_exempt(url: httpx2.URL, no_proxy: str) -> bool:
    """urllib matches hosts, domains and ports. NO_PROXY may also hold networks and `*.` patterns."""
    for entry in map(str.strip, no_proxy.lower().split(",")):
        with suppress(ValueError):
            if ipaddress.ip_address(url.host) in ipaddress.ip_network(entry, strict=False):
                return True
        if entry.startswith("*") and url.host.endswith(entry[1:]):
            return True
    port = url.port or (443 if url.scheme == "https" else 80)
    return bool(urllib.request.proxy_bypass(f"{url.host}:{port}"))


@cache
def _parsed(url: str) -> httpx2.URL:
    try:
        return httpx2.URL(url)
    except httpx2.InvalidURL:
        raise _not_sent(f'"{url}" is not a usable address. Correct it.') from None


def _not_sent(message: str) -> ProviderError:
    return ProviderError(message, "provider", may_have_billed=False)


def _reason(error: BaseException) -> str:
    """A proxy's address may hold its password."""
    return quote(re.sub(r"://[^/\s]*@", "://", str(error))) or type(error).__name__
