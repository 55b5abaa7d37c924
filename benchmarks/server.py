"""An OpenAI-style loopback server that costs the machine as little as it can.

    with running_server(latency_s=0.05) as url: ...      # url ends in /v1; calls_served(url) counts

Every tutor reply is distinct. A request with a JSON schema gets a verdict that fits it.
"""

import asyncio
import json
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

_REPLY = (
    "You noticed that the robot stops after one piece, and that is a useful clue. Follow your blocks from "
    "the top with your finger. What does the program tell it to do after step {number}?"
)
_TEXTS = {
    "evidence": "What does the program tell it to do",
    "explanation": "Reply {number} points to the right blocks and leaves the student one clear thing to try.",
}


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
    text = json.dumps(_fitting(schema, "", number)) if schema else _REPLY.format(number=number)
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


def _fitting(schema: dict[str, Any], name: str, number: int) -> Any:
    if "enum" in schema:
        return schema["enum"][number % len(schema["enum"])]
    if "properties" in schema:
        return {
            key: _fitting(part, key, number + at)
            for at, (key, part) in enumerate(schema["properties"].items())
        }
    return _TEXTS.get(name, "").format(number=number)


@contextmanager
def running_server(latency_s: float = 0.0) -> Iterator[str]:
    """Runs the server as a process of its own."""
    with subprocess.Popen(
        [sys.executable, __file__, str(latency_s)], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            yield f"http://127.0.0.1:{int(process.stdout.readline())}/v1"
        finally:
            process.terminate()


def calls_served(url: str) -> int:
    with urllib.request.urlopen(f"{url}/count") as response:
        return int(json.load(response)["served"])


async def _serve() -> None:
    server = await asyncio.get_running_loop().create_server(_Connection, "127.0.0.1", 0, backlog=1024)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    _Connection.latency_s = float(sys.argv[1])
    asyncio.run(_serve())
