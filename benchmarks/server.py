"""An OpenAI-style loopback server that costs the machine as little as it can.

Every tutor reply is distinct. A request with a JSON schema gets a verdict that fits it.
"""

import asyncio
import json
import os
import random
import ssl
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

_REPLY = (
    "You noticed that the robot stops after one piece, and that is a useful clue. Follow your blocks from "
    "the top with your finger. What does the program tell it to do after step {number}?"
)
_TEXTS = {
    "evidence": "What does the program tell it to do",
    "explanation": "Reply {number} points to the right blocks and leaves the student one clear thing to try.",
}
_SENTENCES = "BENCHMARK_SENTENCES"
_prose: list[str] = []
"""If there are any, replies and explanations are drawn from these, and so compress as real ones do."""
_MAKE_CERTIFICATE = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=benchmark "
    "-addext subjectAltName=IP:127.0.0.1"
)


class _Connection(asyncio.Protocol):
    latency_s = 0.0
    served = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._buffer = b""

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        head, found, body = self._buffer.partition(b"\r\n\r\n")
        length = int(head.lower().partition(b"content-length:")[2].partition(b"\r")[0] or 0)
        if not found or len(body) < length:
            return
        self._buffer = b""
        if head.startswith(b"CONNECT"):
            # As a proxy it lets nothing through.
            self._transport.write(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n")
            return
        if head.startswith(b"GET"):
            self._send({"served": _Connection.served, "data": []})
            return
        _Connection.served += 1
        answer = _completion(json.loads(body), _Connection.served, length)
        asyncio.get_running_loop().call_later(self.latency_s, self._send, answer)

    def _send(self, answer: dict[str, Any]) -> None:
        body = json.dumps(answer).encode()
        head = f"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        self._transport.write(head.encode() + body)


def _completion(request: dict[str, Any], number: int, size: int) -> dict[str, Any]:
    schema = request.get("response_format", {}).get("json_schema", {}).get("schema")
    text = json.dumps(_fitting(schema, "", number)) if schema else _reply(number)
    message = {"role": "assistant", "content": text}
    tokens_in, tokens_out = size // 4, len(text) // 4
    return {
        "id": f"call-{number}",
        "object": "chat.completion",
        "created": 0,
        "model": request["model"],
        "choices": [{"index": 0, "message": message, "text": text, "finish_reason": "stop"}],
        "usage": {
            "prompt_tokens": tokens_in,
            "completion_tokens": tokens_out,
            "total_tokens": tokens_in + tokens_out,
        },
    }


def _reply(number: int) -> str:
    if _prose:
        return f"{' '.join(random.choices(_prose, k=4))} {_TEXTS['evidence']} after step {number}?"
    return _REPLY.format(number=number)


def _fitting(schema: dict[str, Any], name: str, number: int) -> Any:
    if "enum" in schema:
        return schema["enum"][number % len(schema["enum"])]
    if "properties" in schema:
        return {
            key: _fitting(part, key, number + at)
            for at, (key, part) in enumerate(schema["properties"].items())
        }
    if _prose and name == "explanation":
        return " ".join(random.choices(_prose, k=2))
    return _TEXTS.get(name, "").format(number=number)


@dataclass(frozen=True)
class Server:
    origin: str
    certificate: Path | None = None
    """The one that a client must trust, if it speaks TLS."""

    @property
    def url(self) -> str:
        return f"{self.origin}/v1"

    @property
    def client_env(self) -> dict[str, str]:
        names = ("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS") if self.certificate else ()
        return dict.fromkeys(names, str(self.certificate))

    def calls_served(self) -> int:
        context = ssl.create_default_context(cafile=self.certificate) if self.certificate else None
        with urllib.request.urlopen(f"{self.url}/count", context=context) as response:
            return int(json.load(response)["served"])


@contextmanager
def running_server(
    latency_s: float = 0.0, *, tls: bool = False, prose: Path | None = None
) -> Iterator[Server]:
    """Runs the server as a process of its own. With TLS it is its own certificate authority.

    `prose` is a file with a sentence on each line.
    """
    env = os.environ | {_SENTENCES: str(prose or "")}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, __file__, str(latency_s)]
        if tls:
            subprocess.run(_MAKE_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
            command += ["cert.pem", "key.pem"]
        with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                origin = f"{'https' if tls else 'http'}://127.0.0.1:{int(process.stdout.readline())}"
                yield Server(origin, Path(folder, "cert.pem") if tls else None)
            finally:
                process.terminate()


async def _serve(*certificate_and_key: str) -> None:
    context = None
    if certificate_and_key:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*certificate_and_key)
    loop = asyncio.get_running_loop()
    server = await loop.create_server(_Connection, "127.0.0.1", 0, backlog=1024, ssl=context)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    _Connection.latency_s = float(sys.argv[1])
    if file := os.environ.get(_SENTENCES):
        _prose += Path(file).read_text(encoding="utf-8").splitlines()
    asyncio.run(_serve(*sys.argv[2:]))
