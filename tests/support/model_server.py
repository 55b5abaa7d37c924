"""A loopback server that stands in for any model API, and records the calls that it gets.

with ModelServer(respond=lambda call: None if call.is_judge else "Try one small step.") as server:
    ...  # point a provider's base_url at server.url
    assert len(server.tutor_calls) == 17
"""

import contextlib
import itertools
import json
import socket
import sys
import threading
import time
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

VERSION = "0.0.1-test"


@dataclass
class Raw:
    """A reply sent as it is. The body is bytes, text or anything that JSON can hold."""

    status: int = 200
    body: Any = ""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Call:
    path: str
    body: dict
    headers: dict[str, str]
    """With lower-case names."""
    number: int
    """Counts from 1 over the server's life; `reset` doesn't restart it."""

    @property
    def model(self):
        return self.body.get("model")

    @cached_property
    def text(self):
        keys = ("system", "instructions", "systemInstruction", "messages", "input", "contents", "prompt")
        keys += ("cases", "conversation", "currentStudentMessage")
        return "\n".join(_texts([self.body.get(key) for key in keys]))

    @property
    def schema(self):
        body = self.body
        return (
            body.get("response_format", {}).get("json_schema", {}).get("schema")
            or body.get("format")
            or body.get("text", {}).get("format", {}).get("schema")
            or body.get("output_config", {}).get("format", {}).get("schema")
            or body.get("generationConfig", {}).get("responseJsonSchema")
        )

    @property
    def is_judge(self):
        return self.schema is not None


class ModelServer:
    """`respond(call)` returns the reply's text, a `Raw`, or None for the default. It may block."""

    def __init__(self, respond=None, latency_s=0, tls=None):
        self.respond = respond
        self.latency_s = latency_s
        self.models = {"test-model": "sha256:0001"}
        self.pages = {}
        """Replies to GET by path, as `Raw`, in place of the usual ones. GETs are not in `calls`."""
        self.calls = []
        self.max_in_flight = 0
        self._in_flight = 0
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._http = _Server(self)
        self._thread = threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True)
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.root_url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}"
        self.url = f"{self.root_url}/v1"

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def tutor_calls(self):
        return [call for call in list(self.calls) if not call.is_judge]

    @property
    def judge_calls(self):
        return [call for call in list(self.calls) if call.is_judge]

    def reset(self):
        with self._lock:
            self.calls.clear()
            self.max_in_flight = 0

    def stop(self):
        """Dies as a crashed server does: open connections break and new ones are refused."""
        if self._thread.is_alive():
            self._http.shutdown()
        self._http.server_close()
        for connection in list(self._http.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _post(self, path, body, headers):
        with self._lock:
            call = Call(path, body, headers, next(self._numbers))
            self.calls.append(call)
            self._in_flight += 1
            self.max_in_flight = max(self.max_in_flight, self._in_flight)
        try:
            if self.latency_s:
                time.sleep(self.latency_s)
            reply = self.respond(call) if self.respond else None
        finally:
            with self._lock:
                self._in_flight -= 1
        if isinstance(reply, Raw):
            return reply
        return wrap(call, default_reply(call) if reply is None else reply)

    def _get(self, path):
        if path in self.pages:
            return self.pages[path]
        if path == "/api/tags":
            return Raw(200, {"models": [{"name": name, "digest": d} for name, d in self.models.items()]})
        if path == "/api/version":
            return Raw(200, {"version": VERSION})
        if path == "/v1/models":
            return Raw(200, {"data": [{"id": name} for name in self.models]})
        return Raw(404, "404 page not found")


def default_reply(call):
    if call.is_judge:
        return json.dumps(example_of(call.schema))
    return f"Good start. What do you expect to happen at step {call.number}?"


def example_of(schema, pick=max):
    """A value that fits a schema. `pick` chooses among an enum's numbers."""
    if "enum" in schema:
        numbers = [value for value in schema["enum"] if isinstance(value, int | float)]
        return pick(numbers) if numbers else schema["enum"][0]
    if "anyOf" in schema:
        return example_of(schema["anyOf"][0], pick)
    kind = schema.get("type", "object")
    kind = kind[0] if isinstance(kind, list) else kind
    if kind == "object":
        return {name: example_of(part, pick) for name, part in schema.get("properties", {}).items()}
    return {"string": "Good start.", "integer": 1, "number": 1, "boolean": False, "array": []}.get(kind)


def wrap(call, text):
    """The text in the shape of the API that was called."""
    tokens_in, tokens_out = len(call.text) // 4 + 1, len(text) // 4 + 1
    chat_usage = {"prompt_tokens": tokens_in, "completion_tokens": tokens_out}
    usage = {"input_tokens": tokens_in, "output_tokens": tokens_out}
    ollama = {"done": True, "done_reason": "stop", "prompt_eval_count": tokens_in, "eval_count": tokens_out}
    message = {"role": "assistant", "content": text}
    path = call.path.partition("?")[0]
    if path.endswith("/chat/completions"):
        return Raw(200, {"choices": [{"message": message, "finish_reason": "stop"}], "usage": chat_usage})
    if path.endswith("/completions"):
        return Raw(200, {"choices": [{"text": text, "finish_reason": "stop"}], "usage": chat_usage})
    if path == "/api/chat":
        return Raw(200, {"message": message, **ollama})
    if path == "/api/generate":
        return Raw(200, {"response": text, **ollama})
    if path.endswith("/responses"):
        output = [{"type": "message", "content": [{"type": "output_text", "text": text}]}]
        return Raw(200, {"status": "completed", "output": output, "usage": usage})
    if path.endswith(("/messages", "/invoke", ":rawPredict")):
        content = [{"type": "text", "text": text}]
        return Raw(200, {"type": "message", "content": content, "stop_reason": "end_turn", "usage": usage})
    if path.endswith(":generateContent"):
        candidate = {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}
        counts = {"promptTokenCount": tokens_in, "candidatesTokenCount": tokens_out}
        return Raw(200, {"candidates": [candidate], "usageMetadata": counts})
    if path.endswith("/respond"):
        return Raw(200, {"text": text})
    if path.endswith("/generate"):
        controls = {"maxOutputTokens", "temperature", "reasoningEffort", "seed"} & set(
            call.body["generationSpec"]
        )
        return Raw(200, {"output": {"text": text}, "executionSupport": dict.fromkeys(controls, True)})
    return Raw(404, "404 page not found")


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        yield from _texts([value.get(key) for key in ("content", "text", "parts", "messages", "output")])


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, owner):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.owner = owner
        self.connections = set()

    def process_request(self, request, client_address):
        self.connections.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request):
        self.connections.discard(request)
        super().shutdown_request(request)

    def handle_error(self, request, client_address):
        # Tests kill clients on purpose.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self._send(self.server.owner._get(self.path.partition("?")[0]))

    def do_POST(self):
        length = int(self.headers["content-length"])
        data = self.rfile.read(length)
        if len(data) < length:
            raise ConnectionResetError
        headers = {name.lower(): value for name, value in self.headers.items()}
        self._send(self.server.owner._post(self.path, json.loads(data), headers))

    def _send(self, raw):
        body = raw.body if isinstance(raw.body, bytes | str) else json.dumps(raw.body)
        body = body.encode() if isinstance(body, str) else body
        headers = {"content-type": "application/json", "content-length": len(body)}
        headers.update({name.lower(): value for name, value in raw.headers.items()})
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.wfile.write(f"HTTP/1.1 {raw.status} Reply\r\n{lines}\r\n".encode() + body)

    def log_message(self, *_):
        pass
