"""The ways in which a server may frame a reply and treat its connection."""

import asyncio
import gzip
import shutil

import pytest

from tests.support.certificates import self_signed
from tests.support.model_server import ModelServer
from tests.support.provider_calls import ask, failure, request, settings_for
from tutorbench_pipeline.config.providers import ProviderSettings
from tutorbench_pipeline.providers import http
from tutorbench_pipeline.providers.base import ProviderError
from tutorbench_pipeline.providers.registry import open_model

BODY = b'{"text": "Hi"}'
OK = b"HTTP/1.1 200 OK\r\n"


def sized(body, headers=b""):
    return OK + headers + b"content-length: %d\r\n\r\n%s" % (len(body), body)


def two_calls(raw_reply, hangs_up):
    """The replies' texts, and how many connections carried them."""
    connections = []

    async def serve(reader, writer):
        connections.append(writer)
        while await reader.read(65_536):
            writer.write(raw_reply)
            if hangs_up:
                break
        writer.close()

    async def run():
        async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
            url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/respond"
            model = open_model("lab", ProviderSettings(api="respond", base_url=url))
            try:
                first = await model.reply(request())
                await asyncio.sleep(0.02)
                return [first.text, (await model.reply(request())).text]
            finally:
                await model.close()

    return asyncio.run(run()), len(connections)


REPLIES = {
    "kept alive": (sized(BODY), False, 1),
    "closed while idle": (sized(BODY), True, 2),
    "closed by header": (sized(BODY, b"connection: close\r\n"), False, 2),
    "ended by closing": (b"HTTP/1.0 200 OK\r\n\r\n" + BODY, True, 2),
    "chunked": (OK + b'transfer-encoding: chunked\r\n\r\n8\r\n{"text":\r\n5\r\n"Hi"}\r\n0\r\n\r\n', False, 1),
    "after early hints": (b"HTTP/1.1 103 Early Hints\r\n\r\n" + sized(BODY), False, 1),
    "compressed": (sized(gzip.compress(BODY), b"content-encoding: gzip\r\n"), False, 1),
    "with a stray second reply": (sized(BODY) + sized(b'{"text": "Stray"}'), False, 2),
}


@pytest.mark.parametrize("kind", REPLIES)
def test_replies_are_read_and_only_sound_connections_are_reused(kind):
    raw_reply, hangs_up, connections = REPLIES[kind]
    assert two_calls(raw_reply, hangs_up) == (["Hi", "Hi"], connections)


@pytest.mark.parametrize("raw_reply", [b"", sized(BODY)[:-3], b"not HTTP\r\n\r\n"])
def test_a_broken_reply_is_transient(raw_reply):
    with pytest.raises(ProviderError, match="connection broke") as raised:
        two_calls(raw_reply, hangs_up=True)
    assert raised.value.kind == "transient"


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is needed to make a certificate")
@pytest.mark.parametrize("api", ["openai", "anthropic", "google"])
def test_https_works_only_with_a_trusted_certificate(api, tmp_path, monkeypatch):
    tls = self_signed(tmp_path)
    monkeypatch.setattr(http, "_ssl_context", http._ssl_context.__wrapped__)
    with ModelServer(tls=tls) as server:
        settings = settings_for(api, server)
        assert "SSL_CERT_FILE" in str(failure(settings))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        assert ask(settings).text
        assert len(server.calls) == 1


@pytest.fixture
def proxy(monkeypatch):
    """Loopback addresses never go through a proxy, so that rule is lifted."""
    monkeypatch.setattr(http, "_LOOPBACK", ())
    with ModelServer() as running:
        monkeypatch.setenv("http_proxy", running.root_url.replace("//", "//ann:pass-word@"))
        monkeypatch.setenv("no_proxy", "")
        yield running


@pytest.mark.parametrize("api", ["openai", "anthropic", "google"])
def test_plain_http_goes_through_the_users_proxy(api, server, proxy):
    ask(settings_for(api, server))
    [call] = proxy.calls
    assert call.path.startswith(server.url) and call.headers["proxy-authorization"].startswith("Basic ")


@pytest.mark.parametrize(
    ("entry", "is_direct"),
    [
        ("127.0.0.1", True),
        ("127.0.0.1:PORT", True),
        ("127.0.0.0/8", True),
        ("*", True),
        ("127.0.0.1:1", False),
    ],
)
def test_no_proxy_takes_hosts_ports_and_networks(entry, is_direct, server, proxy, monkeypatch):
    monkeypatch.setenv(
        "no_proxy", "lab.example, " + entry.replace("PORT", server.root_url.rpartition(":")[2])
    )
    ask(settings_for("openai", server))
    assert len((server if is_direct else proxy).calls) == 1


def test_a_dead_proxy_is_named_without_its_password(server, proxy):
    proxy.stop()
    error = failure(settings_for("openai", server))
    assert error.is_unreachable and "proxy" in str(error) and "pass-word" not in str(error)
