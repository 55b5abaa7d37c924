"""The smallest tutoring product that tutorbench can test. It serves POST /respond, /generate and /chat.

    python examples/respond_server.py --port 8000

Then, in data_sources/models.yaml:

    providers:
      product: {api: respond, base_url: "http://127.0.0.1:8000/respond"}
    tutors:
      - {name: my-tutor, model: product/example, revision: build-1}

Replace `tutor_reply` with a call to your own tutor.
"""

import argparse
import contextlib
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


def tutor_reply(student_message: str, is_first_turn: bool) -> str:
    opening = " ".join(student_message.split()[:8])
    if is_first_turn:
        return f'You wrote "{opening}". What did you expect to happen, and what have you tried so far?'
    return f'You wrote "{opening}". Which single step could you check next?'


def respond(case: dict[str, Any]) -> dict[str, Any]:
    """The product brings its own prompt and settings."""
    return {"text": tutor_reply(case["currentStudentMessage"], not case["conversation"])}


def generate(packet: dict[str, Any]) -> dict[str, Any]:
    """The packet fixes the prompt and settings. Confirm only the controls that you really apply."""
    messages = packet["cases"][0]["messages"]
    is_first_turn = all(message["role"] != "assistant" for message in messages)
    words = tutor_reply(messages[-1]["content"], is_first_turn).split()
    text = " ".join(words[: packet["generationSpec"]["maxOutputTokens"]])
    return {"output": {"text": text}, "executionSupport": {"maxOutputTokens": True}}


def chat(body: dict[str, Any]) -> dict[str, Any]:
    """An API of the product's own, which docs/guide/your-own-tutor.md reaches with `api: http`."""
    is_first_turn = all(message["role"] != "assistant" for message in body["history"])
    return {"data": {"answer": {"text": tutor_reply(body["question"], is_first_turn)}}}


ROUTES = {"/respond": respond, "/generate": generate, "/chat": chat}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        try:
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            if self.path in ROUTES:
                self.send_json(200, ROUTES[self.path](body))
            else:
                self.send_json(404, {"error": "use /respond, /generate or /chat"})
        except (ValueError, LookupError, TypeError) as error:
            self.send_json(400, {"error": f"malformed request: {error!r}"})

    def send_json(self, status: int, body: dict[str, Any]) -> None:
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


class Server(ThreadingHTTPServer):
    request_queue_size = 128


def main() -> None:
    parser = argparse.ArgumentParser(description="An example tutor over HTTP.")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")
    with Server(("127.0.0.1", parser.parse_args().port), Handler) as server:
        print(f"Serving /respond, /generate and /chat at http://127.0.0.1:{server.server_port}", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    main()
